package io.github.inputformats.internal.layout.encode;

import io.github.inputformats.internal.column.ColumnType;
import java.math.BigDecimal;
import java.util.stream.LongStream;

/** A decimal whose digits fit a long, which spares the encoders a BigDecimal. */
public record SmallDecimal(long unscaled, int scale) {
  /** From {@link #unscaled(Object, int)}: the value needs big numbers, or cannot be stored. */
  static final long OTHER = Long.MIN_VALUE;

  private static final long[] POWERS =
      LongStream.iterate(1, power -> power * 10).limit(ColumnType.LONG_DIGITS + 1).toArray();

  /** The least number with more than so many digits, or for 18 and more the least with 19. */
  static long bound(int digits) {
    return POWERS[Math.min(digits, ColumnType.LONG_DIGITS)];
  }

  /** The digits of a Long or a SmallDecimal at another scale, or {@link #OTHER}. */
  static long unscaled(Object value, int scale) {
    if (value instanceof SmallDecimal decimal) {
      return shifted(decimal.unscaled, scale - decimal.scale);
    }
    return value instanceof Long whole ? shifted(whole, scale) : OTHER;
  }

  static long shifted(long digits, int places) {
    if (places == 0) {
      return digits;
    }
    if (Math.abs(places) > ColumnType.LONG_DIGITS) {
      return OTHER;
    }
    if (places < 0) {
      return digits % POWERS[-places] == 0 ? digits / POWERS[-places] : OTHER;
    }
    long bound = POWERS[ColumnType.LONG_DIGITS - places];
    return digits < bound && digits > -bound ? digits * POWERS[places] : OTHER;
  }

  /** Any number that an encoder is given, as one of the JDK's. */
  static Number number(Object value) {
    return value instanceof SmallDecimal decimal
        ? BigDecimal.valueOf(decimal.unscaled, decimal.scale)
        : (Number) value;
  }

  @Override
  public String toString() {
    return number(this).toString();
  }
}
