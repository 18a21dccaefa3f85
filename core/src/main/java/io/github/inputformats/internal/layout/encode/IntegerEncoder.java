package io.github.inputformats.internal.layout.encode;

import io.github.inputformats.internal.layout.BinaryInteger;
import io.github.inputformats.internal.layout.Endian;
import java.math.BigInteger;

/** Binary integers of any width. */
final class IntegerEncoder implements LeafEncoder {
  private final BinaryInteger type;
  private final int valueBits;
  private final boolean bigEndian;

  IntegerEncoder(BinaryInteger type) {
    this.type = type;
    valueBits = type.width() * Byte.SIZE - (type.signed() ? 1 : 0);
    bigEndian = type.order() == Endian.BIG;
  }

  @Override
  public void put(Object value, byte[] out, int at) throws Misfit {
    long whole = SmallDecimal.unscaled(value, type.scale());
    if (whole != SmallDecimal.OTHER) {
      long sign = whole >> (Long.SIZE - 1);
      check(Long.SIZE - Long.numberOfLeadingZeros(whole ^ sign), sign < 0);
      putBits(whole, sign, type.width(), bigEndian, out, at);
    } else {
      BigInteger unscaled = LeafEncoder.unscaled(value, type.scale());
      check(unscaled.bitLength(), unscaled.signum() < 0);
      putBits(
          unscaled.longValue(),
          unscaled.shiftRight(Long.SIZE).longValue(),
          type.width(),
          bigEndian,
          out,
          at);
    }
  }

  private void check(int bits, boolean negative) throws Misfit {
    if (bits > valueBits || (negative && !type.signed())) {
      throw new Misfit(
          "it overflows " + (type.signed() ? "int" : "uint") + type.width() * Byte.SIZE);
    }
  }

  /** Writes the lowest {@code width} bytes of a 128-bit number. */
  static void putBits(long low, long high, int width, boolean bigEndian, byte[] out, int at) {
    for (int i = 0; i < width; i++) {
      out[at + (bigEndian ? width - 1 - i : i)] =
          (byte) (i < Long.BYTES ? low >> (Byte.SIZE * i) : high >> (Byte.SIZE * (i - Long.BYTES)));
    }
  }
}
