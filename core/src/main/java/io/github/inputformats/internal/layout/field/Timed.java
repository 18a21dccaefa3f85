package io.github.inputformats.internal.layout.field;

import io.github.inputformats.internal.column.ColumnType.Scalar;
import io.github.inputformats.internal.layout.field.FieldType.Trait;

/** A date, a timestamp or an interval, stored as text or as a number. */
public record Timed(FieldType stored, Scalar columnType, TimeForm form) implements Meaning {

  @Override
  public boolean isCount() {
    return false;
  }

  @Override
  public <R> R accept(Visitor<R> visitor) {
    return visitor.visit(this);
  }

  @Override
  public boolean has(Trait trait) {
    return switch (trait) {
      case MAY_BE_NULL -> stored.has(trait) || bare() instanceof Characters;
      case NEVER_BAD -> false;
      case TEXTUAL, UNBOUNDED, TAKES_REST, EXPECTS -> stored.has(trait);
    };
  }
}
