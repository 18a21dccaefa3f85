package io.github.inputformats.internal.column.charset;

import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * EBCDIC has two line ends, 15 and 25, and most of the JDK's code pages decode both to LF. We must
 * tell them apart to write text back unchanged. So only the byte that the JDK writes for LF decodes
 * to LF, and the other decodes to U+0085, as in the JDK's cp1047.
 */
record EbcdicLineEnds(byte lineFeed, byte nextLine) {
  static final char NEXT_LINE = '\u0085';

  private static final Map<Charset, Optional<EbcdicLineEnds>> KNOWN = new ConcurrentHashMap<>();

  /** Empty unless the charset is EBCDIC. */
  static Optional<EbcdicLineEnds> of(Charset charset) {
    return KNOWN.computeIfAbsent(charset, EbcdicLineEnds::find);
  }

  private static Optional<EbcdicLineEnds> find(Charset charset) {
    if (!charset.canEncode() || !Arrays.equals("0".getBytes(charset), new byte[] {(byte) 0xF0})) {
      return Optional.empty();
    }
    byte lineFeed = "\n".getBytes(charset)[0];
    return Optional.of(new EbcdicLineEnds(lineFeed, (byte) (lineFeed == 0x15 ? 0x25 : 0x15)));
  }

  /** Corrects the line ends in what the JDK decoded from the bytes at {@code from}. */
  static String tellApart(String decoded, byte[] stored, int from, Charset charset) {
    EbcdicLineEnds ends = of(charset).orElse(null);
    if (ends == null) {
      return decoded;
    }
    char[] text = decoded.toCharArray();
    ends.tellApart(text, text.length, stored, from);
    return new String(text);
  }

  void tellApart(char[] text, int length, byte[] stored, int from) {
    for (int i = 0, at = from; i < length; i++) {
      if (text[i] == '\n' || text[i] == NEXT_LINE) {
        at = next(stored, at);
        text[i] = stored[at++] == lineFeed ? '\n' : NEXT_LINE;
      }
    }
  }

  static byte[] encode(String text, Charset charset) {
    EbcdicLineEnds ends = of(charset).orElse(null);
    if (ends == null || text.indexOf(NEXT_LINE) < 0) {
      return text.getBytes(charset);
    }
    byte[] stored = text.replace(NEXT_LINE, '\n').getBytes(charset);
    for (int i = 0, at = 0; i < text.length(); i++) {
      char character = text.charAt(i);
      if (character == '\n' || character == NEXT_LINE) {
        at = ends.next(stored, at);
        stored[at++] = character == '\n' ? ends.lineFeed : ends.nextLine;
      }
    }
    return stored;
  }

  /**
   * Finds the next line end. A search by bytes is safe, since neither line end is ever part of a
   * double-byte character.
   */
  private int next(byte[] stored, int from) {
    int at = from;
    while (stored[at] != lineFeed && stored[at] != nextLine) {
      at++;
    }
    return at;
  }
}
