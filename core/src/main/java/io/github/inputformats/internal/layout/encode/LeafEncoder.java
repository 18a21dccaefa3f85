package io.github.inputformats.internal.layout.encode;

import java.math.BigDecimal;
import java.math.BigInteger;

/** Writes one value that is neither a struct nor an array. */
interface LeafEncoder {
  /** Fills the field's whole width at {@code at}. */
  void put(Object value, byte[] out, int at) throws Misfit;

  /** Does the same in the usual cases, or returns false and leaves the value to {@link #put}. */
  default boolean putLent(LentValue value, byte[] out, int at) {
    return false;
  }

  /** Writes what reads back as null, and tells whether the type has such a thing. */
  default boolean putNull(byte[] out, int at) {
    return false;
  }

  /** The bits of one of its bytes that are the field's own. */
  default int mask(int index) {
    return 0xFF;
  }

  /** A number's digits at this scale, if it has no others. */
  static BigInteger unscaled(Object value, int scale) throws Misfit {
    if (value instanceof Long whole && scale == 0) {
      return BigInteger.valueOf(whole);
    }
    try {
      return decimal(SmallDecimal.number(value), scale).movePointRight(scale).toBigIntegerExact();
    } catch (NumberFormatException e) {
      throw new Misfit("it is not a finite number");
    } catch (ArithmeticException e) {
      throw new Misfit("it would be rounded to " + scale + " decimal places; round it first");
    }
  }

  /**
   * A float counts as its exact value if the scale holds that, and otherwise as the decimal that it
   * prints as.
   */
  private static BigDecimal decimal(Number value, int scale) {
    if (value instanceof BigDecimal exact) {
      return exact;
    }
    if (value instanceof Long whole) {
      return BigDecimal.valueOf(whole);
    }
    BigDecimal exact = new BigDecimal(value.doubleValue());
    return exact.stripTrailingZeros().scale() <= scale ? exact : new BigDecimal(value.toString());
  }
}
