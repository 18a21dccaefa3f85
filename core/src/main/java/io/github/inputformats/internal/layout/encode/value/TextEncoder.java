package io.github.inputformats.internal.layout.encode.value;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.column.charset.Encodings;
import io.github.inputformats.internal.layout.Characters;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Text, padded with spaces or NULs. */
public final class TextEncoder implements LeafEncoder {
  /** The characters that take one or two bytes in UTF-8. */
  private static final int TABLE_SIZE = 0x800;

  private static final short MISSING = -1;
  private static final Map<Charset, short[]> TABLES = new ConcurrentHashMap<>();

  private final Characters type;
  private final Charset written;
  private final boolean keepsAscii;
  private final byte[] space;

  /** In a single-byte charset, the byte of each of those characters. */
  private final short @Nullable [] table;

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
    table =
        Encodings.isSingleByte(written)
            ? TABLES.computeIfAbsent(written, TextEncoder::table)
            : null;
  }

  private static short[] table(Charset charset) {
    short[] bytes = new short[TABLE_SIZE];
    Arrays.fill(bytes, MISSING);
    for (int character : Encodings.characters(charset)) {
      if (character >= 0 && character < TABLE_SIZE) {
        Encodings.encode(Character.toString(character).getBytes(UTF_8), charset)
            .ifPresent(stored -> bytes[character] = (short) (stored[0] & 0xFF));
      }
    }
    return bytes;
  }

  /** The byte at this place in a field of spaces. */
  public byte spaceAt(int index) {
    return space[index % space.length];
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
    if (type.padding() != Characters.Padding.SPACES) {
      return false;
    }
    if (keepsAscii && end - start <= width && Words.isAscii(utf8, start, end)) {
      System.arraycopy(utf8, start, out, at, end - start);
      pad(out, at, end - start, width);
      return true;
    }
    return table != null
        && (translateAscii(utf8, start, end, table, out, at, width)
            || translate(utf8, start, end, table, out, at, width));
  }

  /** The same as {@link #translate} for ASCII alone, with no branch that depends on a character. */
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

  /** Writes text that fits and is all in the table, or returns false. */
  private boolean translate(
      byte[] utf8, int start, int end, short[] bytes, byte[] out, int at, int width) {
    int used = 0;
    int next = start;
    while (next < end && used < width) {
      int character = utf8[next++];
      if (character < 0) {
        boolean twoBytes =
            character >= (byte) 0xC2
                && character < (byte) 0xE0
                && next < end
                && (utf8[next] & 0xC0) == 0x80;
        if (!twoBytes) {
          return false;
        }
        character = (character & 0x1F) << 6 | (utf8[next++] & 0x3F);
      }
      short stored = bytes[character];
      if (stored == MISSING) {
        return false;
      }
      out[at + used++] = (byte) stored;
    }
    pad(out, at, used, width);
    return next == end;
  }

  public void pad(byte[] out, int at, int used, int width) {
    if (space.length == 1) {
      Arrays.fill(out, at + used, at + width, space[0]);
      return;
    }
    for (int i = used; i < width; i++) {
      out[at + i] = space[(i - used) % space.length];
    }
  }
}
