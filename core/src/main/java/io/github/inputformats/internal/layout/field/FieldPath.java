package io.github.inputformats.internal.layout.field;

import static java.util.stream.Collectors.joining;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.ColumnType.StructMember;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * The path to a field: the structs and arrays of structs around it, outermost first, and then the
 * field itself.
 */
public record FieldPath(List<Field> steps) implements Serializable {
  /** The paths of all the named fields below a struct, in the order declared. */
  public static Stream<FieldPath> all(Group root) {
    return below(List.of(), root);
  }

  private static Stream<FieldPath> below(List<Field> outer, FieldType type) {
    return type.innermost() instanceof Group group
        ? group.fields().stream()
            .flatMap(
                field -> {
                  List<Field> steps = Stream.concat(outer.stream(), Stream.of(field)).toList();
                  return Stream.concat(Stream.of(new FieldPath(steps)), below(steps, field.type()));
                })
        : Stream.empty();
  }

  public Field field() {
    return steps.get(steps.size() - 1);
  }

  public List<Field> parents() {
    return steps.subList(0, steps.size() - 1);
  }

  public String name() {
    return steps.size() == 1
        ? field().name()
        : steps.stream().map(Field::name).collect(joining("."));
  }

  /** Whether the path ends with this dotted name, in any letter case. */
  public boolean endsWith(String dotted) {
    return ("." + name()).toLowerCase(Locale.ROOT).endsWith("." + dotted.toLowerCase(Locale.ROOT));
  }

  public boolean isInArray() {
    return parents().stream().anyMatch(parent -> parent.type() instanceof Repeated);
  }

  /** Whether another field of its struct, or a skipped one, shares its bytes. */
  public boolean isAlternative(Group root) {
    FieldType parent = parents().isEmpty() ? root : parents().get(parents().size() - 1).type();
    Group struct = (Group) parent.innermost();
    return struct.stored().stream().filter(field()::overlaps).limit(2).count() > 1;
  }

  /**
   * A copy of the record whose only columns are those on this path, with {@code last} in place of
   * the path's final field. The path must not pass through an array.
   */
  public Group alone(Group root, Field last) {
    Field inner = last;
    for (int i = steps.size() - 2; i >= 0; i--) {
      inner = steps.get(i).with(((Group) steps.get(i).type()).showing(List.of(inner)));
    }
    return root.showing(List.of(inner));
  }

  /** The selection of just this field, as that type. */
  public StructOf selecting(ColumnType type) {
    ColumnType selected = type;
    for (int i = steps.size() - 1; i >= 0; i--) {
      selected = StructOf.of(new StructMember(steps.get(i).name(), selected));
    }
    return (StructOf) selected;
  }

  /**
   * This field's column, given the top-level column that a decoder of {@link #selecting} produces.
   */
  public Column columnIn(Column top) {
    return columnsIn(top).get(steps.size() - 1);
  }

  /** The column of each step of the path, starting with {@code top}. */
  public List<Column> columnsIn(Column top) {
    return Stream.iterate(top, column -> column.children().get(0)).limit(steps.size()).toList();
  }
}
