package io.github.inputformats.internal.layout;

import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.ColumnType.Scalar;

/** An IEEE 754 float of 2, 4 or 8 bytes, or an IBM hexadecimal one of 4 or 8. */
public record BinaryFloat(int width, boolean ibm, Endian order) implements FieldType {
  @Override
  public ColumnType columnType() {
    return ibm || width == Double.BYTES ? Scalar.DOUBLE : Scalar.FLOAT;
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
