package io.github.inputformats.charset;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.inputformats.column.Column;
import io.github.inputformats.column.Words;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A single-byte charset, through tables made from the JDK's decoder. */
final class TableConverter implements Utf8Converter {
  private static final Map<Charset, Tables> TABLES = new ConcurrentHashMap<>();

  private final Tables tables;
  private final Trim trim;
  private byte[] out = {};

  TableConverter(Charset charset, Trim trim) {
    this.tables = TABLES.computeIfAbsent(charset, Tables::new);
    this.trim = trim;
  }

  @Override
  public void convert(byte[] raw, Column column, int count, Invalid invalid) {
    char[] pairs = tables.asciiPairs;
    int written = 0;
    for (int slot = 0; slot < count; slot++) {
      int start = column.starts[slot];
      int length = column.ends[slot] - start;
      if (out.length - written - Long.BYTES < length) {
        out = Words.withRoom(out, (long) written + length + Long.BYTES);
      }
      byte[] target = out;
      // The whole width is copied as if it were ASCII, padding too: every value then takes the
      // same steps, which costs less than a wrongly guessed branch.
      long seen = 0;
      int kept = 0;
      for (int at = 0; at < length; at += Long.BYTES) {
        long word =
            ascii(pairs, Words.load(raw, start + at))
                & Words.mask(Math.min(Long.BYTES, length - at));
        Words.put(target, written + at, word);
        seen |= word;
        kept = Trim.endWith(word, at, kept);
      }
      if ((seen & Words.HIGH_BITS) == 0) {
        trim.set(target, column, slot, written, length, kept);
      } else {
        column.starts[slot] = written;
        column.ends[slot] = expand(raw, start, start + length, written, slot, invalid);
        trim.apply(out, column, slot);
      }
      written = column.ends[slot];
    }
    column.bytes = out;
  }

  private static long ascii(char[] pairs, long word) {
    return pairs[(char) word]
        | (long) pairs[(char) (word >>> 16)] << 16
        | (long) pairs[(char) (word >>> 32)] << 32
        | (long) pairs[(char) (word >>> 48)] << 48;
  }

  private int expand(byte[] raw, int start, int end, int from, int slot, Invalid invalid) {
    int written = from;
    for (int at = start; at < end; at++) {
      byte[] character = tables.utf8[raw[at] & 0xFF];
      if (character.length == 0) {
        invalid.at(slot, at);
        return from;
      }
      out = Words.withRoom(out, (long) written + character.length);
      for (byte part : character) {
        out[written++] = part;
      }
    }
    return written;
  }

  private static final class Tables {
    private static final int NOT_ASCII = 0x80;

    /** For each two bytes, their two ASCII characters or {@link #NOT_ASCII}. */
    final char[] asciiPairs = new char[1 << Character.SIZE];

    /** The UTF-8 of each byte; empty if the charset leaves it undefined. */
    final byte[][] utf8 = new byte[256][];

    Tables(Charset charset) {
      int[] characters = Encodings.characters(charset);
      Arrays.setAll(
          utf8,
          value ->
              characters[value] == Encodings.NO_CHARACTER
                  ? new byte[0]
                  : Character.toString(characters[value]).getBytes(UTF_8));
      for (int pair = 0; pair < asciiPairs.length; pair++) {
        asciiPairs[pair] = (char) (ascii(pair & 0xFF) | ascii(pair >>> Byte.SIZE) << Byte.SIZE);
      }
    }

    private int ascii(int value) {
      return utf8[value].length == 1 ? utf8[value][0] : NOT_ASCII;
    }
  }
}
