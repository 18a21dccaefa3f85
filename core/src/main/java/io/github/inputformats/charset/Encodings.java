package io.github.inputformats.charset;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.inputformats.column.Words;
import io.github.inputformats.error.InputException;
import io.github.inputformats.error.Messages;
import io.github.inputformats.option.Option;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** The {@code encoding} option, and what the readers need to know of a charset. */
public final class Encodings {
  public static final Option<Charset> OPTION =
      Option.of("encoding", "the charset of the text: any that the JDK knows", Encodings::named)
          .orElse("UTF-8");

  /** In a byte's table entry: the byte is not a character by itself. */
  public static final int NO_CHARACTER = -1;

  public static final int BYTE_ORDER_MARK_BYTES = 3;

  private static final Map<Charset, int[]> TABLES = new ConcurrentHashMap<>();

  private Encodings() {}

  private static Charset named(String name) {
    try {
      return Charset.forName(name.strip());
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "a charset that the JDK knows, such as UTF-8, ISO-8859-1, UTF-16 or cp037 (EBCDIC)", e);
    }
  }

  public static boolean isSingleByte(Charset charset) {
    return charset.canEncode() && charset.newEncoder().maxBytesPerChar() == 1;
  }

  /** The character that each byte decodes to by itself. The caller must not change the table. */
  public static int[] characters(Charset charset) {
    return TABLES.computeIfAbsent(
        charset,
        key -> IntStream.range(0, 256).map(value -> character(key, (byte) value)).toArray());
  }

  private static int character(Charset charset, byte value) {
    try {
      CharBuffer decoded = charset.newDecoder().decode(ByteBuffer.wrap(new byte[] {value}));
      return decoded.length() == 1 ? decoded.get() : NO_CHARACTER;
    } catch (CharacterCodingException e) {
      return NO_CHARACTER;
    }
  }

  public static boolean isEbcdic(Charset charset) {
    return characters(charset)[0xF0] == '0';
  }

  /** Whether UTF-8's byte-order mark is at {@code from}. */
  public static boolean hasByteOrderMark(byte[] bytes, int from, int to) {
    return to - from >= BYTE_ORDER_MARK_BYTES && (Words.load(bytes, from) & 0xFFFFFF) == 0xBFBBEF;
  }

  /**
   * How many bytes at the start of a file are UTF-8's byte-order mark. Under a charset in which the
   * rest of such a file would be misread, the mark is an error.
   */
  public static int byteOrderMarkLength(
      String path, Charset charset, byte[] bytes, int from, int to) {
    if (!hasByteOrderMark(bytes, from, to)) {
      return 0;
    }
    if (!charset.equals(UTF_8) && !charset.equals(US_ASCII)) {
      throw new InputException(
          path
              + " starts with a UTF-8 byte-order mark (EF BB BF), but encoding is "
              + charset
              + ". Set encoding to UTF-8.");
    }
    return BYTE_ORDER_MARK_BYTES;
  }

  /**
   * UTF-8 text in the charset, unless it would not read back, as a yen sign in Shift_JIS would not.
   */
  public static Optional<byte[]> encode(byte[] utf8, Charset charset) {
    String text = new String(utf8, UTF_8);
    byte[] encoded = text.getBytes(charset);
    return Arrays.equals(new String(encoded, charset).getBytes(UTF_8), utf8)
        ? Optional.of(encoded)
        : Optional.empty();
  }

  /** The error for bytes, from {@code from} on, that are not text in the charset. */
  public static InputException invalid(
      String path, long offset, Charset charset, byte[] bytes, int from, int to) {
    return new InputException(
        path
            + ": the bytes "
            + Messages.hex(bytes, from, (int) Math.min(to, from + 8L))
            + " at offset "
            + offset
            + " are not valid "
            + charset
            + ". Set encoding to the file's charset, such as ISO-8859-1, windows-1252, UTF-16 or cp037.");
  }
}
