package io.github.inputformats.internal.layout.encode.value;

import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.layout.field.BinaryInteger;
import io.github.inputformats.internal.layout.field.Endian;
import java.math.BigInteger;

/** Binary integers of any width. */
final class IntegerEncoder extends LeafEncoder {
  private final BinaryInteger type;
  private final int valueBits;
  private final boolean bigEndian;

  IntegerEncoder(BinaryInteger type) {
    this.type = type;
    valueBits = type.width() * Byte.SIZE - (type.signed() ? 1 : 0);
    bigEndian = type.order() == Endian.BIG;
  }

  @Override
  public void put(Value value, byte[] out, int at) throws Misfit {
    if (putIfSmall(value.unscaled(type.scale()), out, at)) {
      return;
    }
    BigInteger unscaled = value.exactlyUnscaled(type.scale());
    if (!holds(unscaled.bitLength(), unscaled.signum() < 0)) {
      throw new Misfit(
          "it overflows " + (type.signed() ? "int" : "uint") + type.width() * Byte.SIZE);
    }
    putBits(
        unscaled.longValue(),
        unscaled.shiftRight(Long.SIZE).longValue(),
        type.width(),
        bigEndian,
        out,
        at);
  }

  private boolean putIfSmall(long value, byte[] out, int at) {
    long sign = value >> (Long.SIZE - 1);
    boolean fits =
        value != Value.NOT_SMALL
            && holds(Long.SIZE - Long.numberOfLeadingZeros(value ^ sign), sign < 0);
    if (fits) {
      putBits(value, sign, type.width(), bigEndian, out, at);
    }
    return fits;
  }

  private boolean holds(int bits, boolean negative) {
    return bits <= valueBits && (!negative || type.signed());
  }

  /** Writes the lowest {@code width} bytes of a 128-bit number. */
  static void putBits(long low, long high, int width, boolean bigEndian, byte[] out, int at) {
    if (width == Long.BYTES) {
      Words.put(out, at, bigEndian ? Long.reverseBytes(low) : low);
    } else if (width == Integer.BYTES) {
      Words.putInt(out, at, bigEndian ? Integer.reverseBytes((int) low) : (int) low);
    } else {
      for (int i = 0; i < width; i++) {
        out[at + (bigEndian ? width - 1 - i : i)] =
            (byte)
                (i < Long.BYTES ? low >> (Byte.SIZE * i) : high >> (Byte.SIZE * (i - Long.BYTES)));
      }
    }
  }
}
