package io.github.inputformats.internal.layout.encode;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.column.charset.Encodings;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;

/** Text, padded with spaces. */
final class TextEncoder implements LeafEncoder {
  private final int fieldWidth;
  private final Charset written;
  private final boolean keepsAscii;
  private final byte[] space;

  private final boolean right;

  TextEncoder(int width, Charset charset) {
    this(width, charset, false);
  }

  TextEncoder(int width, Charset charset, boolean right) {
    this.right = right;
    fieldWidth = width;
    if (!charset.canEncode()) {
      throw new InputException(
          "Option encoding is " + charset + ", which can be read but not written.");
    }
    // Plain UTF-16 would start every field with a byte-order mark; with none it reads as
    // big-endian.
    written = Encodings.unmarked(charset);

    keepsAscii = List.of(UTF_8, US_ASCII, ISO_8859_1).contains(charset);
    space = Encodings.space(written);
  }

  /** The byte at this place in a field of spaces. */
  byte spaceAt(int index) {
    return space[index % space.length];
  }

  int spaceWidth() {
    return space.length;
  }

  byte[] encode(Object value) throws Misfit {
    byte[] text = (byte[]) value;
    return keepsAscii && Words.isAscii(text, 0, text.length)
        ? text
        : Encodings.encode(text, written)
            .orElseThrow(
                () ->
                    new Misfit("it has a character that is not in " + written + "; set encoding"));
  }

  @Override
  public void put(Object value, byte[] out, int at) throws Misfit {
    put(value, out, at, fieldWidth);
  }

  void put(Object value, byte[] out, int at, int width) throws Misfit {
    byte[] encoded = encode(value);
    int length = encoded.length;
    if (length > width) {
      throw new Misfit(
          "it takes " + length + " bytes in " + written + ", and the field has " + width);
    }
    if ((width - length) % space.length != 0) {
      throw new Misfit("the field's " + width + " bytes are not whole characters in " + written);
    }
    System.arraycopy(encoded, 0, out, right ? at + width - length : at, length);
    pad(out, at, right ? 0 : length, right ? width - length : width);
  }

  void pad(byte[] out, int at, int used, int width) {
    if (space.length == 1) {
      Arrays.fill(out, at + used, at + width, space[0]);
      return;
    }
    for (int i = used; i < width; i++) {
      out[at + i] = space[(i - used) % space.length];
    }
  }
}
