package io.github.inputformats.internal.layout.parse;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.layout.field.Field;
import io.github.inputformats.internal.layout.field.FieldType;
import io.github.inputformats.internal.layout.field.Group;
import io.github.inputformats.internal.layout.field.Repeated;

/** Passes the {@code not null} of a struct on to each field inside it that has a column. */
final class NotNulls {
  private NotNulls() {}

  /** With {@code inherited}, the struct itself has the clause. */
  static Group spread(Group struct, boolean inherited) {
    return Group.of(struct.stored().stream().map(field -> spread(field, inherited)).toList());
  }

  private static Field spread(Field field, boolean inherited) {
    if (field.name().isEmpty()) {
      if (field.holdsNotNull()) {
        throw new InputException(
            "A skipped field has not null, or holds one that has. Only a column can be null, so remove the skip or the not null.");
      }
      return field;
    }
    Field marked = inherited ? field.with(Field.Mark.NOT_NULL, true) : field;
    return marked.holdsNotNull()
        ? marked.with(spread(field.type(), marked.has(Field.Mark.NOT_NULL)))
        : marked;
  }

  private static FieldType spread(FieldType type, boolean inherited) {
    if (type instanceof Repeated array) {
      return array.with(spread(array.element(), inherited));
    }
    return type instanceof Group struct ? spread(struct, inherited) : type;
  }
}
