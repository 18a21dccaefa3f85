package io.github.inputformats.internal.column.charset;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.message.Messages;
import io.github.inputformats.internal.option.Option;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** The {@code encoding} option, and what the readers need to know of a charset. */
public final class Encodings {
  public static final Option<Charset> OPTION =
      Option.of(
              "encoding",
              "the charset of the text: any that the JDK or ICU's icu4j-charset knows",
              Encodings::named)
          .orElse("UTF-8");

  /** In a byte's table entry: the byte is not a character by itself. */
  static final int NO_CHARACTER = -1;

  public static final String LIBRARY_ADVICE = CharsetLookup.LIBRARY_ADVICE;

  public static final int BYTE_ORDER_MARK_BYTES = 3;

  private static final Map<Charset, int[]> TABLES = new ConcurrentHashMap<>();

  private Encodings() {}

  static Charset named(String name) {
    try {
      String plain = name.strip().replaceFirst("(?i)" + DoubleByteCharset.SUFFIX + "$", "");
      Charset charset = CharsetLookup.named(plain);
      if (plain.equals(name.strip())) {
        return charset;
      }
      Option.require(DoubleByteCharset.isPartOf(charset), "a double-byte code page");
      return DoubleByteCharset.of(charset);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "a charset that the JDK knows, such as UTF-8, ISO-8859-1, UTF-16 or cp037 (EBCDIC). "
              + CharsetLookup.LIBRARY_ADVICE,
          e);
    }
  }

  public static boolean isSingleByte(Charset charset) {
    return charset.canEncode() && charset.newEncoder().maxBytesPerChar() == 1;
  }

  /**
   * Whether a charset is ASCII plus characters of several bytes, with no shifts, as Shift_JIS and
   * GBK are. No byte of such a character is a control or a blank.
   */
  public static boolean extendsAscii(Charset charset) {
    return DoubleByteCharset.isPartOf(charset)
        && charset.newEncoder().maxBytesPerChar() <= 4
        && IntStream.rangeClosed(0, ' ')
            .allMatch(
                value -> characters(charset)[value] == value || value == 0x1A || value == 0x1C);
  }

  /** The character that each byte decodes to by itself. The caller must not change the table. */
  public static int[] characters(Charset charset) {
    return TABLES.computeIfAbsent(
        charset,
        key -> IntStream.range(0, 256).map(value -> character(key, (byte) value)).toArray());
  }

  private static int character(Charset charset, byte value) {
    try {
      byte[] stored = {value};
      String decoded = charset.newDecoder().decode(ByteBuffer.wrap(stored)).toString();
      return decoded.length() == 1
          ? EbcdicLineEnds.tellApart(decoded, stored, 0, charset).charAt(0)
          : NO_CHARACTER;
    } catch (CharacterCodingException e) {
      return NO_CHARACTER;
    }
  }

  public static boolean isEbcdic(Charset charset) {
    return EbcdicLineEnds.of(charset).isPresent();
  }

  /** How many bytes at {@code from} are UTF-8's byte-order mark. */
  public static int byteOrderMarkLength(byte[] bytes, int from, int to) {
    boolean marked =
        to - from >= BYTE_ORDER_MARK_BYTES && (Words.load(bytes, from) & 0xFFFFFF) == 0xBFBBEF;
    return marked ? BYTE_ORDER_MARK_BYTES : 0;
  }

  /**
   * Encodes UTF-8 text in the charset. The result is empty if it would decode to different text, as
   * a yen sign does in Shift_JIS.
   */
  public static Optional<byte[]> encode(byte[] utf8, Charset charset) {
    String text = new String(utf8, UTF_8);
    byte[] encoded = EbcdicLineEnds.encode(text, charset);
    String decoded = EbcdicLineEnds.tellApart(new String(encoded, charset), encoded, 0, charset);
    return Arrays.equals(decoded.getBytes(UTF_8), utf8) ? Optional.of(encoded) : Optional.empty();
  }

  /**
   * How many bytes a space takes: 2 in UTF-16 and in a double-byte charset, 4 in UTF-32, and
   * otherwise 1.
   */
  public static int unitBytes(Charset charset) {
    return charset.canEncode() ? "  ".getBytes(charset).length - " ".getBytes(charset).length : 1;
  }

  public static byte[] space(Charset charset) {
    byte[] two = "  ".getBytes(unmarked(charset));
    return Arrays.copyOfRange(two, two.length - unitBytes(charset), two.length);
  }

  /** The charset that writes the same text with no byte-order mark. */
  public static Charset unmarked(Charset charset) {
    return charset.equals(StandardCharsets.UTF_16) ? StandardCharsets.UTF_16BE : charset;
  }

  /** The character of each byte, with both of EBCDIC's line ends as LF. */
  public static int[] lineCharacters(Charset charset) {
    boolean ebcdic = isEbcdic(charset);
    return Arrays.stream(characters(charset))
        .map(c -> ebcdic && c == EbcdicLineEnds.NEXT_LINE ? '\n' : c)
        .toArray();
  }

  /** The error for bytes, from {@code from} on, that are not text in the charset. */
  public static InputException invalid(
      String path, long offset, Charset charset, byte[] bytes, int from, int to) {
    return new InputException(
        "%s: the bytes %s at offset %s are not valid %s. Set encoding to the file's charset, such as ISO-8859-1, windows-1252, UTF-16 or cp037."
            .formatted(
                path, Messages.hex(bytes, from, (int) Math.min(to, from + 8L)), offset, charset));
  }
}
