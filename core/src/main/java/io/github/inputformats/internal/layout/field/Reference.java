package io.github.inputformats.internal.layout.field;

import java.io.Serializable;
import java.util.List;
import java.util.Optional;

/**
 * An earlier field that another depends on.
 *
 * @param depth of the struct that encloses both, 0 for the record
 * @param field with its offset counted in that struct
 */
public record Reference(int depth, Field field) implements Serializable {
  /** The field's dotted name in the enclosing struct. A skipped field has only its own name. */
  public String pathIn(Group struct) {
    return findIn(struct).map(FieldPath::name).orElse(ownName());
  }

  /** The field's path in the enclosing struct; empty if it has no column. */
  public Optional<FieldPath> findIn(Group struct) {
    return FieldPath.all(struct).filter(path -> isReachedBy(path.steps())).findFirst();
  }

  /**
   * Whether a path from the record's start ends at this field, if it passes the enclosing struct.
   */
  public boolean isAt(List<Field> steps) {
    return steps.size() > depth && isReachedBy(steps.subList(depth, steps.size()));
  }

  private boolean isReachedBy(List<Field> stepsInStruct) {
    FieldPath path = new FieldPath(stepsInStruct);
    String last = path.field().name();
    return (last.equalsIgnoreCase(ownName()) || last.equalsIgnoreCase(field.name()))
        && !path.isInArray()
        && stepsInStruct.get(0).anchor() == field.anchor()
        && stepsInStruct.stream().mapToInt(Field::offset).sum() == field.offset();
  }

  private String ownName() {
    return field.name().substring(field.name().lastIndexOf('.') + 1);
  }
}
