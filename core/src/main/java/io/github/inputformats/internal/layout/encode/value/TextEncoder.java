package io.github.inputformats.internal.layout.encode.value;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.column.charset.Encodings;
import io.github.inputformats.internal.layout.field.Characters;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Text, padded with spaces or NULs. */
public final class TextEncoder extends LeafEncoder {
  private static final int ASCII_CHARACTERS = 128;

  private final Characters type;
  private final Charset written;
  private final boolean keepsAscii;
  private final byte[] space;
  private final @Nullable CharacterTable table;

  /**
   * The byte of each ASCII character, or a negative number if it has none. The table is null if
   * ASCII characters take several bytes.
   */
  private final short @Nullable [] asciiBytes;

  public TextEncoder(int width, Charset charset) {
    this(new Characters(width), charset);
  }

  TextEncoder(Characters type, Charset ofRecord) {
    this.type = type;
    Charset charset = type.charset(ofRecord);
    if (!charset.canEncode()) {
      throw new InputException(
          "Option encoding is " + charset + ", which can be read but not written.");
    }
    // Plain UTF-16 would start every field with a byte-order mark. With none, it is big-endian.
    written = Encodings.unmarked(charset);
    keepsAscii = List.of(UTF_8, US_ASCII, ISO_8859_1).contains(charset);
    space = type.hasNuls() ? new byte[Encodings.unitBytes(written)] : Encodings.space(written);
    table = CharacterTable.of(written).orElse(null);
    asciiBytes = table == null || keepsAscii || space.length > 1 ? null : asciiBytes(table);
  }

  private static short[] asciiBytes(CharacterTable table) {
    short[] bytes = new short[ASCII_CHARACTERS];
    for (int character = 0; character < bytes.length; character++) {
      long entry = table.entryOf(character);
      bytes[character] = (short) (entry >> CharacterTable.LENGTH_SHIFT == 1 ? entry & 0xFF : -1);
    }
    return bytes;
  }

  /** The byte at this place in a field of spaces. */
  public byte spaceAt(int index) {
    return space[index % space.length];
  }

  byte[] space() {
    return space.clone();
  }

  int spaceWidth() {
    return space.length;
  }

  public byte[] encode(Value value) throws Misfit {
    byte[] text = value.copyOfBytes();
    if (type.hasNuls() && IntStream.range(0, text.length).anyMatch(at -> text[at] == 0)) {
      throw new Misfit("it holds a NUL, which would end it");
    }
    return keepsAscii && Words.isAscii(text, 0, text.length)
        ? text
        : Encodings.encode(text, written)
            .orElseThrow(
                () ->
                    new Misfit("it has a character that is not in " + written + "; set encoding"));
  }

  @Override
  public void put(Value value, byte[] out, int at) throws Misfit {
    put(value, out, at, type.width());
  }

  void put(String text, byte[] out, int at) throws Misfit {
    put(Value.of(ColumnType.Scalar.STRING, text), out, at);
  }

  /**
   * Writes text that fits, is padded with spaces and needs no call to the charset, or returns
   * false.
   */
  private boolean putIfPlain(byte[] utf8, int start, int end, byte[] out, int at, int width) {
    if (type.hasNuls() || table == null) {
      return false;
    }
    int length = end - start;
    if (keepsAscii && length <= width && Words.isAscii(utf8, start, end)) {
      pad(out, at, 0, width);
      System.arraycopy(utf8, start, out, type.right() ? at + width - length : at, length);
      return true;
    }
    if (asciiBytes != null
        && !type.right()
        && translateAscii(utf8, start, end, asciiBytes, out, at, width)) {
      return true;
    }
    return translate(table, utf8, start, end, out, at, width);
  }

  private boolean translate(
      CharacterTable characters, byte[] utf8, int start, int end, byte[] out, int at, int width) {
    int used = characters.translate(utf8, start, end, out, at, at + width) - at;
    if (used < 0 || (width - used) % space.length != 0) {
      return false;
    }
    if (type.right()) {
      System.arraycopy(out, at, out, at + width - used, used);
    }
    pad(out, at, type.right() ? 0 : used, type.right() ? width - used : width);
    return true;
  }

  /** Writes text that fits and is all ASCII, or returns false. No branch depends on a character. */
  private boolean translateAscii(
      byte[] utf8, int start, int end, short[] bytes, byte[] out, int at, int width) {
    if (end - start > width) {
      return false;
    }
    // Padding the whole field first is faster than padding only the rest, since the length is then
    // the same for every value.
    pad(out, at, 0, width);
    int negativeIfOther = 0;
    for (int i = 0; i < end - start; i++) {
      byte character = utf8[start + i];
      short stored = bytes[character & Byte.MAX_VALUE];
      negativeIfOther |= character | stored;
      out[at + i] = (byte) stored;
    }
    return negativeIfOther >= 0;
  }

  void put(Value value, byte[] out, int at, int width) throws Misfit {
    if (putIfPlain(value.bytes, value.start, value.end, out, at, width)) {
      return;
    }
    byte[] encoded = encode(value);
    int length = encoded.length;
    if (length > width) {
      throw new Misfit(
          space.length == Integer.BYTES
              ? "it has %s characters, and the field %s"
                  .formatted(length / space.length, width / space.length)
              : "it takes %s bytes in %s, and the field has %s".formatted(length, written, width));
    }
    if ((width - length) % space.length != 0) {
      throw new Misfit("the field's " + width + " bytes are not whole characters in " + written);
    }
    boolean right = type.right();
    System.arraycopy(encoded, 0, out, right ? at + width - length : at, length);
    pad(out, at, right ? 0 : length, right ? width - length : width);
  }

  public void pad(byte[] out, int at, int used, int width) {
    if (space.length == 1) {
      Arrays.fill(out, at + used, at + width, space[0]);
      return;
    }
    // A space has 2 or 4 bytes here.
    for (int i = used; i < width; i++) {
      out[at + i] = space[(i - used) & (space.length - 1)];
    }
  }
}
