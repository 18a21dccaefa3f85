package io.github.inputformats.internal.layout.encode;

import io.github.inputformats.internal.layout.Packed;
import java.math.BigInteger;
import java.util.Arrays;

/** COMP-6, or COMP-3 with the preferred signs: C, D, and F where the picture has none. */
record PackedEncoder(Packed type, boolean ebcdic) implements LeafEncoder {
  @Override
  public void put(Object value, byte[] out, int at) throws Misfit {
    BigInteger unscaled = LeafEncoder.unscaled(value, type.scale());
    String digits = DisplayEncoder.digitsOf(unscaled, type.digits(), type.signed());
    int last = at + type.width() - 1;
    Arrays.fill(out, at, last, (byte) 0);
    int plus = type.signed() ? 0xC : 0xF;
    int sign = unscaled.signum() < 0 ? 0xD : plus;
    out[last] = (byte) (type.signNibble() ? sign : 0);
    // Half bytes are counted from the end.
    int nibble = type.signNibble() ? 1 : 0;
    for (int digit = digits.length() - 1; digit >= 0; digit--, nibble++) {
      out[last - nibble / 2] |= (byte) ((digits.charAt(digit) - '0') << (nibble % 2 * 4));
    }
  }

  @Override
  public boolean putNull(byte[] out, int at) {
    Arrays.fill(out, at, at + type.width(), (byte) (ebcdic ? 0x40 : ' '));
    return type.signNibble();
  }
}
