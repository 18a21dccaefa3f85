package io.github.inputformats.internal.layout.decode;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.layout.BinaryFloat;
import io.github.inputformats.internal.layout.FieldType;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.function.IntPredicate;

/** Tests whether a column's values, which must not be null, equal a literal. */
final class Literals {
  private static final int HALF_FRACTION_BITS = 10;
  private static final int LEAST_HALF_EXPONENT = -14;
  private static final int IBM_FRACTION_BITS = 24;

  private Literals() {}

  static boolean any(IntPredicate[] tests, int slot) {
    for (IntPredicate test : tests) {
      if (test.test(slot)) {
        return true;
      }
    }
    return false;
  }

  static IntPredicate bytes(Column values, byte[] wanted) {
    return slot ->
        Arrays.equals(
            values.bytes, values.starts[slot], values.ends[slot], wanted, 0, wanted.length);
  }

  static IntPredicate exact(Column values, BigDecimal number) {
    int scale = values.type() instanceof ColumnType.DecimalOf decimal ? decimal.scale() : 0;
    BigDecimal unscaled = number.movePointRight(scale).stripTrailingZeros();
    if (unscaled.scale() > 0) {
      return slot -> false;
    }
    if (unscaled.toBigInteger().bitLength() >= Long.SIZE) {
      return slot -> values.isWide(slot) && values.decimal(slot).compareTo(number) == 0;
    }
    long wanted = unscaled.longValue();
    return slot -> values.numbers[slot] == wanted && !values.isWide(slot);
  }

  /** The literal stands for the nearest value that the field's type has. */
  static IntPredicate approximate(Column values, FieldType type, double literal) {
    double wanted = type instanceof BinaryFloat real ? nearest(real, literal) : literal;
    boolean single = values.type() == ColumnType.Scalar.FLOAT;
    return slot -> {
      double found =
          single
              ? Float.intBitsToFloat(values.int32(slot))
              : Double.longBitsToDouble(values.int64(slot));
      return found == wanted || (Double.isNaN(found) && Double.isNaN(wanted));
    };
  }

  private static double nearest(BinaryFloat type, double value) {
    if (type.width() == Double.BYTES) {
      return value;
    }
    if (type.width() == Float.BYTES && !type.ibm()) {
      return (float) value;
    }
    int exponent = Math.getExponent(value);
    int lastBit =
        type.ibm()
            ? 4 * (Math.floorDiv(exponent, 4) + 1) - IBM_FRACTION_BITS
            : Math.max(LEAST_HALF_EXPONENT, exponent) - HALF_FRACTION_BITS;
    return Math.scalb(Math.rint(Math.scalb(value, -lastBit)), lastBit);
  }
}
