package io.github.inputformats.internal.layout.encode.value;

import io.github.inputformats.internal.layout.field.Packed;
import java.math.BigInteger;
import java.util.Arrays;

/** COMP-6, or COMP-3 with the preferred signs: C, D, and F where the picture has none. */
final class PackedEncoder extends LeafEncoder {

  /** The byte of each number up to 99. */
  private static final byte[] PAIRS = new byte[100];

  static {
    for (int pair = 0; pair < PAIRS.length; pair++) {
      PAIRS[pair] = (byte) ((pair / 10) << 4 | (pair % 10));
    }
  }

  private final Packed type;
  private final boolean ebcdic;

  PackedEncoder(Packed type, boolean ebcdic) {
    this.type = type;
    this.ebcdic = ebcdic;
  }

  @Override
  public void put(Value value, byte[] out, int at) throws Misfit {
    if (!putIfSmall(value.unscaled(type.scale()), out, at)) {
      putAny(value, out, at);
    }
  }

  private boolean putIfSmall(long value, byte[] out, int at) {
    boolean fits =
        value != Value.NOT_SMALL
            && Math.abs(value) < Value.bound(type.digits())
            && (value >= 0 || type.signed())
            && type.signNibble();
    if (fits) {
      putSmall(value, out, at);
    }
    return fits;
  }

  private void putSmall(long value, byte[] out, int at) {
    int last = at + type.width() - 1;
    long left = Math.abs(value);
    out[last] = (byte) ((left % 10) << 4 | sign(value < 0));
    left /= 10;
    for (int i = last - 1; i >= at; i--, left /= 100) {
      out[i] = PAIRS[(int) (left % 100)];
    }
  }

  private int sign(boolean negative) {
    int plus = type.signed() ? 0xC : 0xF;
    return negative ? 0xD : plus;
  }

  private void putAny(Value value, byte[] out, int at) throws Misfit {
    BigInteger unscaled = value.exactlyUnscaled(type.scale());
    String digits = DisplayEncoder.digitsOf(unscaled, type.digits(), type.signed());
    int last = at + type.width() - 1;
    Arrays.fill(out, at, last, (byte) 0);
    out[last] = (byte) (type.signNibble() ? sign(unscaled.signum() < 0) : 0);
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
