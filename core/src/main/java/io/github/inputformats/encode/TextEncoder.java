package io.github.inputformats.encode;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.inputformats.column.Words;
import io.github.inputformats.error.InputException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/** Text, padded on the right with spaces. */
final class TextEncoder implements LeafEncoder {
  private final int width;
  private final CharsetDecoder utf8 = UTF_8.newDecoder();
  private final CharsetEncoder encoder;
  private final boolean keepsAscii;
  private final byte[] space;

  TextEncoder(int width, Charset charset) {
    this.width = width;
    if (!charset.canEncode()) {
      throw new InputException(
          "Option encoding is " + charset + ", which can be read but not written.");
    }
    // Plain UTF-16 would start every field with a byte-order mark; with none it reads as
    // big-endian.
    Charset written = charset.equals(StandardCharsets.UTF_16) ? StandardCharsets.UTF_16BE : charset;
    encoder = written.newEncoder();
    keepsAscii = List.of(UTF_8, US_ASCII, ISO_8859_1).contains(charset);
    byte[] two = "  ".getBytes(written);
    space = Arrays.copyOfRange(two, " ".getBytes(written).length, two.length);
  }

  int spaceWidth() {
    return space.length;
  }

  @Override
  public void put(Object value, byte[] out, int at) throws Misfit {
    byte[] text = (byte[]) value;
    ByteBuffer encoded = ByteBuffer.wrap(text);
    if (!keepsAscii || !Words.isAscii(text, 0, text.length)) {
      try {
        encoded = encoder.encode(utf8.decode(encoded));
      } catch (CharacterCodingException e) {
        throw new Misfit(
            "it has a character that is not in " + encoder.charset() + "; set encoding");
      }
    }
    int length = encoded.remaining();
    if (length > width) {
      throw new Misfit(
          "it takes " + length + " bytes in " + encoder.charset() + ", and the field has " + width);
    }
    if ((width - length) % space.length != 0) {
      throw new Misfit(
          "the field's " + width + " bytes are not whole characters in " + encoder.charset());
    }
    encoded.get(out, at, length);
    pad(out, at, length);
  }

  void pad(byte[] out, int at, int used) {
    if (space.length == 1) {
      Arrays.fill(out, at + used, at + width, space[0]);
      return;
    }
    for (int i = used; i < width; i++) {
      out[at + i] = space[(i - used) % space.length];
    }
  }
}
