package io.github.inputformats.internal.layout.encode;

import io.github.inputformats.internal.layout.FieldType.Packed;
import java.math.BigInteger;
import java.util.Arrays;

/** COMP-3, with the preferred signs: C, D, and F where the picture has none. */
record PackedEncoder(Packed type, boolean ebcdic) implements LeafEncoder {
  @Override
  public void put(Object value, byte[] out, int at) throws Misfit {
    BigInteger unscaled = LeafEncoder.unscaled(value, type.scale());
    String digits = DisplayEncoder.digitsOf(unscaled, type.digits(), type.signed());
    int last = at + type.width() - 1;
    Arrays.fill(out, at, last, (byte) 0);
    int plus = type.signed() ? 0xC : 0xF;
    out[last] = (byte) (unscaled.signum() < 0 ? 0xD : plus);
    for (int nibble = 1; nibble <= digits.length(); nibble++) {
      out[last - nibble / 2] |=
          (byte) ((digits.charAt(digits.length() - nibble) - '0') << (nibble % 2 * 4));
    }
  }

  @Override
  public boolean putNull(byte[] out, int at) {
    Arrays.fill(out, at, at + type.width(), (byte) (ebcdic ? 0x40 : ' '));
    return true;
  }
}
