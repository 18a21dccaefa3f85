package io.github.inputformats.internal.layout.field;

import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.ColumnType.Scalar;

/**
 * A floating-point number written in characters.
 *
 * @param implied the places of one that is written with no point
 */
public record Real(int width, int implied) implements FieldType {
  @Override
  public ColumnType columnType() {
    return Scalar.DOUBLE;
  }

  @Override
  public <R> R accept(Visitor<R> visitor) {
    return visitor.visit(this);
  }

  @Override
  public boolean has(Trait trait) {
    return trait == Trait.TEXTUAL || trait == Trait.MAY_BE_NULL;
  }
}
