package io.github.inputformats.internal.layout.encode.value;

import io.github.inputformats.internal.layout.field.BinaryFloat;
import io.github.inputformats.internal.layout.field.Endian;

/**
 * IEEE and IBM floats. A value goes to the nearest that the format has, but never out of its range.
 */
final class FloatEncoder extends LeafEncoder {
  private static final int EXCESS = 64;
  private static final int HALF_SIGN = 0x8000;

  private final BinaryFloat type;

  FloatEncoder(BinaryFloat type) {
    this.type = type;
  }

  @Override
  public void put(Value number, byte[] out, int at) throws Misfit {
    long bits;
    if (type.form() == BinaryFloat.Form.IBM) {
      bits = ibm(number.doubleValue());
    } else if (type.width() == Double.BYTES) {
      bits = Double.doubleToRawLongBits(number.doubleValue());
    } else if (type.width() == Short.BYTES) {
      bits = half(number.doubleValue());
    } else if (Float.isInfinite(number.floatValue()) && Double.isFinite(number.doubleValue())) {
      throw new Misfit("it overflows float32");
    } else {
      bits = Float.floatToRawIntBits(number.floatValue());
    }
    IntegerEncoder.putBits(bits, 0, type.width(), type.order() == Endian.BIG, out, at);
  }

  private long half(double value) throws Misfit {
    int fractionBits = type.shortFractionBits();
    long infinity = HALF_SIGN - (1L << fractionBits);
    long sign = Double.doubleToRawLongBits(value) < 0 ? HALF_SIGN : 0;
    if (!Double.isFinite(value)) {
      return sign | infinity | (Double.isNaN(value) ? 1L << (fractionBits - 1) : 0);
    }
    int exponent = Math.max(type.leastShortExponent(), Math.getExponent(value));
    // The fraction's leading 1, and any carry from its rounding, add to the exponent's bits.
    long bits =
        ((long) (exponent - type.leastShortExponent()) << fractionBits)
            + (long) Math.rint(Math.scalb(Math.abs(value), fractionBits - exponent));
    if (bits >= infinity) {
      throw new Misfit("it overflows " + type.name());
    }
    return sign | bits;
  }

  private long ibm(double value) throws Misfit {
    if (!Double.isFinite(value)) {
      throw new Misfit("an IBM float has no infinity and no NaN");
    }
    int fractionBits = Byte.SIZE * (type.width() - 1);
    double magnitude = Math.abs(value);
    // The exponent is that of the smallest power of 16 above the value. For a value too small for
    // the format, it stays at its minimum and the fraction gets leading zeros.
    int exponent = Math.max(-EXCESS, Math.floorDiv(Math.getExponent(magnitude), 4) + 1);
    long fraction = (long) Math.rint(Math.scalb(magnitude, fractionBits - 4 * exponent));
    if (fraction >> fractionBits != 0) {
      fraction >>= 4;
      exponent++;
    }
    if (exponent >= EXCESS) {
      throw new Misfit("it overflows an IBM float");
    }
    long sign = Double.doubleToRawLongBits(value) < 0 ? 0x80 : 0;
    return (sign | (exponent + EXCESS)) << fractionBits | fraction;
  }
}
