package io.github.inputformats.internal.format.frame;

import io.github.inputformats.internal.column.charset.Encodings;
import java.nio.charset.Charset;
import java.util.stream.IntStream;

/** The class of a byte, judged without knowing whether the charset is ASCII or EBCDIC. */
public enum ByteKind {
  ZERO(1),
  DIGIT(2),
  TEXT(4),
  OTHER(8);

  /** Each kind has a bit of its own. */
  final byte bit;

  ByteKind(int bit) {
    this.bit = (byte) bit;
  }

  private static final ByteKind[] KINDS =
      IntStream.range(0, 256).mapToObj(ByteKind::find).toArray(ByteKind[]::new);

  /** A number from 0 that no other kind has. */
  public int index() {
    return Integer.numberOfTrailingZeros(bit);
  }

  public static ByteKind of(byte value) {
    return KINDS[value & 0xFF];
  }

  private static ByteKind find(int value) {
    int inEbcdic = Encodings.characters(Charset.forName("IBM037"))[value];
    if (value == 0) {
      return ZERO;
    }
    if ((value >= '0' && value <= '9') || (inEbcdic >= '0' && inEbcdic <= '9')) {
      return DIGIT;
    }
    return (value >= ' ' && value <= '~') || (inEbcdic <= '~' && Character.isLetter(inEbcdic))
        ? TEXT
        : OTHER;
  }
}
