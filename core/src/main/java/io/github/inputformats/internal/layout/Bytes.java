package io.github.inputformats.internal.layout;

import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.ColumnType.Scalar;

/** Bytes as they are. */
public record Bytes(int width) implements FieldType {
  @Override
  public ColumnType columnType() {
    return Scalar.BINARY;
  }

  @Override
  public <R> R accept(Visitor<R> visitor) {
    return visitor.visit(this);
  }

  @Override
  public boolean has(Trait trait) {
    return trait == Trait.NEVER_BAD;
  }
}
