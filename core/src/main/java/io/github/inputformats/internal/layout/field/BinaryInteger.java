package io.github.inputformats.internal.layout.field;

import io.github.inputformats.internal.column.ColumnType;

/** A two's complement or unsigned integer, with {@code scale} implied decimal places. */
public record BinaryInteger(int width, boolean signed, Endian order, int scale)
    implements FieldType {
  @Override
  public ColumnType columnType() {
    return ColumnType.ofBits(width * Byte.SIZE - (signed ? 1 : 0), scale);
  }

  /** Whether its values may pass a long, or are multiplied by a negative scale. */
  public boolean isWide() {
    return scale < 0 || width > (signed ? Long.BYTES : Long.BYTES - 1);
  }

  @Override
  public <R> R accept(Visitor<R> visitor) {
    return visitor.visit(this);
  }

  @Override
  public boolean has(Trait trait) {
    return trait == Trait.NEVER_BAD && !isWide();
  }
}
