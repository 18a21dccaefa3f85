package io.github.inputformats.internal.layout;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.ColumnType.ArrayOf;
import io.github.inputformats.internal.column.ColumnType.StructMember;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.layout.RecordTree.RecordType;
import io.github.inputformats.internal.layout.field.Field;
import io.github.inputformats.internal.layout.field.Group;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * The columns under {@code nest=true}, where each child is an element of an array in its parent.
 *
 * @param shared the columns that every record has
 */
public record Nesting(Group root, RecordTree tree, List<Field> shared) {
  private static final int DEEPEST = 30;

  public Nesting(Group root, RecordTree tree) {
    this(root, tree, root.fields().stream().filter(field -> field.when() == null).toList());
  }

  /** The columns of a row: those of the record, but for the types that have a parent. */
  public List<Field> ofRow() {
    Set<String> children =
        tree.types().stream()
            .filter(type -> type.parent() != RecordTree.NO_PARENT)
            .map(RecordType::name)
            .collect(Collectors.toSet());
    return root.fields().stream().filter(field -> !children.contains(field.name())).toList();
  }

  /** The type of a row's column, if it is one that has children. */
  public Optional<RecordType> parentNamed(String column) {
    return tree.types().stream()
        .filter(type -> tree.isParent(type.index()) && type.parent() == RecordTree.NO_PARENT)
        .filter(type -> type.name().equalsIgnoreCase(column))
        .findFirst();
  }

  /** Whether a type's members stand in its struct or element. Otherwise it is one member there. */
  public static boolean isSpread(RecordType type) {
    return type.path().field().type() instanceof Group;
  }

  public StructOf columns() {
    return new StructOf(
        ofRow().stream()
            .map(
                field ->
                    parentNamed(field.name())
                        .map(type -> new StructMember(field.name(), struct(type, List.of())))
                        .orElse(member(field)))
            .toList());
  }

  private static StructMember member(Field field) {
    return new StructMember(field.name(), field.type().columnType());
  }

  private StructOf struct(RecordType type, List<Field> leading) {
    Field own = type.path().field();
    List<StructMember> members = new ArrayList<>();
    leading.forEach(field -> members.add(member(field)));
    (isSpread(type) ? ((Group) own.type()).fields() : List.of(own))
        .forEach(field -> members.add(member(field)));
    for (RecordType child : tree.childrenOf(type)) {
      members.add(new StructMember(child.name(), new ArrayOf(struct(child, shared()))));
    }
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (StructMember member : members) {
      if (!names.add(member.name())) {
        throw new InputException(
            "Under nest, %s would have two members named %s, from its own fields, those that all records share, and its children. Rename one, or give it skip."
                .formatted(type.name(), member.name()));
      }
    }
    return new StructOf(members);
  }

  /**
   * Refuses a layout that cannot be nested, or in which nesting would seem to leave a child out.
   */
  public void check() {
    if (tree.types().stream().allMatch(type -> type.parent() == RecordTree.NO_PARENT)) {
      throw new InputException(
          "Option nest needs a record type that has a parent. Name it with under, as in \"PAY when KIND = 'P' under ACCOUNT\".");
    }
    boolean carries =
        tree.types().stream().anyMatch(type -> type.role().carry() && !type.isFirst());
    for (RecordType type : tree.types()) {
      if (!type.path().parents().isEmpty() || tree.depthOf(type.index()) > DEEPEST) {
        throw new InputException(
            "Under nest, each record type must be a top-level field, with at most %s types above it, and %s is not."
                .formatted(DEEPEST, type.name()));
      }
      if (carries && type.path().field().role() == null && !tree.isParent(type.index())) {
        throw new InputException(
            "Under nest, carry does not say whether %s is a child. Give each child under, and remove carry."
                .formatted(type.name()));
      }
    }
    columns();
  }
}
