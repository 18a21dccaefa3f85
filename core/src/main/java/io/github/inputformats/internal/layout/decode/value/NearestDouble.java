package io.github.inputformats.internal.layout.decode.value;

import java.math.BigInteger;

/**
 * The double nearest to a decimal number, by Eisel and Lemire's method, which needs no big numbers.
 */
final class NearestDouble {
  private static final int LEAST = -345;
  private static final int MOST = 308;
  private static final int FRACTION_BITS = 52;

  /** Each power as its first 128 bits, rounded down, times a power of two. */
  private static final long[] HIGH = new long[MOST - LEAST + 1];

  private static final long[] LOW = new long[HIGH.length];
  private static final int[] TWOS = new int[HIGH.length];

  static {
    int headroom = 1400;
    for (int power = LEAST; power <= MOST; power++) {
      BigInteger ten = BigInteger.TEN.pow(Math.abs(power));
      BigInteger scaled =
          power < 0 ? BigInteger.ONE.shiftLeft(headroom).divide(ten) : ten.shiftLeft(headroom);
      int dropped = scaled.bitLength() - 2 * Long.SIZE;
      HIGH[power - LEAST] = scaled.shiftRight(dropped + Long.SIZE).longValue();
      LOW[power - LEAST] = scaled.shiftRight(dropped).longValue();
      TWOS[power - LEAST] = dropped - headroom;
    }
  }

  private NearestDouble() {}

  /**
   * Returns the double nearest to digits times 10^power. Returns NaN if the product is too near
   * halfway between two doubles or outside the supported range, and the caller must then use a
   * slower method.
   */
  static double times(long digits, long power) {
    if (digits == 0 || power == 0) {
      return (double) digits;
    }
    if (power < LEAST || power > MOST) {
      return Double.NaN;
    }
    int index = (int) power - LEAST;
    int zeros = Long.numberOfLeadingZeros(digits);
    long factor = digits << zeros;
    long carried = multiplyHigh(factor, LOW[index]);
    long low = factor * HIGH[index] + carried;
    long high =
        multiplyHigh(factor, HIGH[index]) + (Long.compareUnsigned(low, carried) < 0 ? 1 : 0);
    int spare = Long.SIZE - Long.numberOfLeadingZeros(high) - (FRACTION_BITS + 1);
    long half = 1L << (spare - 1);
    long rest = high & (2 * half - 1);

    int twos = TWOS[index] + 2 * Long.SIZE + spare - zeros;
    int exponent = twos + FRACTION_BITS;
    if (isNearTie(rest - half, low)
        || exponent < Double.MIN_EXPONENT
        || exponent >= Double.MAX_EXPONENT) {
      return Double.NaN;
    }
    // The fraction's leading 1, and any carry from its rounding, add to the exponent's bits.
    return Double.longBitsToDouble(
        ((long) (exponent - Double.MIN_EXPONENT) << FRACTION_BITS)
            + (high >>> spare)
            + ((rest >>> (spare - 1)) & 1));
  }

  /** The upper half of the product of two unsigned numbers. */
  private static long multiplyHigh(long left, long right) {
    return Math.multiplyHigh(left, right) + ((left >> 63) & right) + ((right >> 63) & left);
  }

  /**
   * Whether the product may be exactly halfway between two doubles. Its 128 known bits are rounded
   * down, so the true value may be up to 2 higher.
   */
  private static boolean isNearTie(long pastHalf, long low) {
    return (pastHalf == 0 && low == 0) || (pastHalf == -1 && (low == -1 || low == -2));
  }
}
