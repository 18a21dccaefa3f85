package io.github.inputformats.internal.layout.field;

import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.ColumnType.Scalar;

/** A number of any type, as the double that is nearest to it. */
public record AsDouble(FieldType stored) implements Meaning {
  @Override
  public boolean isCount() {
    return false;
  }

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
    return stored.has(trait);
  }
}
