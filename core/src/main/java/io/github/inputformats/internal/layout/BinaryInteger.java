package io.github.inputformats.internal.layout;

import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.ColumnType.Scalar;
import java.math.BigInteger;

/** A two's complement or unsigned integer, with {@code scale} implied decimal places. */
public record BinaryInteger(int width, boolean signed, Endian order, int scale)
    implements FieldType {
  @Override
  public ColumnType columnType() {
    int valueBits = width * Byte.SIZE - (signed ? 1 : 0);
    BigInteger largest =
        BigInteger.ONE
            .shiftLeft(valueBits)
            .subtract(BigInteger.ONE)
            .multiply(BigInteger.TEN.pow(Math.max(0, -scale)));
    int bits = largest.bitLength();
    if (scale > 0 || bits >= Long.SIZE) {
      return ColumnType.decimal(largest.toString().length(), scale);
    }
    if (bits < Short.SIZE) {
      return bits < Byte.SIZE ? Scalar.TINYINT : Scalar.SMALLINT;
    }
    return bits < Integer.SIZE ? Scalar.INT : Scalar.BIGINT;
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
