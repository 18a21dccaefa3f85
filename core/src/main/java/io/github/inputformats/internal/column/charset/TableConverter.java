package io.github.inputformats.internal.column.charset;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.column.Words;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A single-byte charset, through tables made from the JDK's decoder. */
final class TableConverter implements Utf8Converter {
  private static final Map<Charset, Tables> TABLES = new ConcurrentHashMap<>();

  private final Tables tables;
  private final Trim trim;
  private final boolean ebcdic;
  private byte[] out = {};
  private int[] notAscii = {};

  TableConverter(Charset charset, Trim trim) {
    this.tables = TABLES.computeIfAbsent(charset, Tables::new);
    this.trim = trim;
    ebcdic = Encodings.isEbcdic(charset);
  }

  @Override
  public void convert(byte[] raw, Column column, int count, Invalid invalid) {
    long total = 0;
    for (int slot = 0; slot < count; slot++) {
      total += column.ends[slot] - column.starts[slot];
    }
    out = Words.grown(out, total + Long.BYTES);
    // Values with non-ASCII text are left for a second loop, since a method call would slow this
    // one.
    int others = copyAscii(raw, column, count);
    int written = (int) total;
    for (int i = 0; i < others; i++) {
      int slot = notAscii[i];
      int start = column.starts[slot];
      column.starts[slot] = written;
      written = expand(raw, start, column.ends[slot], written, slot, invalid);
      column.ends[slot] = written;
      trim.apply(out, column, slot, ebcdic);
    }
    column.bytes = out;
  }

  /**
   * Copies each value's whole width as if it were ASCII, padding too: every value then takes the
   * same steps, which costs less than a wrongly guessed branch. Returns how many were not ASCII.
   */
  private int copyAscii(byte[] raw, Column column, int count) {
    notAscii = Words.scratch(notAscii, count);
    char[] pairs = tables.asciiPairs;
    byte[] target = out;
    int others = 0;
    for (int slot = 0, written = 0; slot < count; slot++) {
      int start = column.starts[slot];
      int length = column.ends[slot] - start;
      long seen = 0;
      int kept = 0;
      int at = 0;
      for (; at < length - Long.BYTES; at += Long.BYTES) {
        long word = ascii(pairs, Words.get(raw, start + at));
        Words.put(target, written + at, word);
        seen |= word;
        kept = Trim.endWith(word, at, kept);
      }
      long last =
          length == 0 ? 0 : ascii(pairs, Words.load(raw, start + at)) & Words.mask(length - at);
      Words.put(target, written + at, last);
      if (((seen | last) & Words.HIGH_BITS) == 0) {
        trim.set(target, column, slot, written, length, Trim.endWith(last, at, kept));
      } else {
        notAscii[others++] = slot;
      }
      written += length;
    }
    return others;
  }

  private static long ascii(char[] pairs, long word) {
    // Masking by the length lets the compiler drop its bounds checks.
    int mask = pairs.length - 1;
    return pairs[(int) word & mask]
        | (long) pairs[(int) (word >>> 16) & mask] << 16
        | (long) pairs[(int) (word >>> 32) & mask] << 32
        | (long) pairs[(int) (word >>> 48) & mask] << 48;
  }

  private int expand(byte[] raw, int start, int end, int from, int slot, Invalid invalid) {
    int written = from;
    for (int at = start; at < end; at++) {
      byte[] character = tables.utf8[raw[at] & 0xFF];
      if (character.length == 0) {
        invalid.at(slot, at);
        return from;
      }
      out = Words.grown(out, (long) written + character.length);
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
