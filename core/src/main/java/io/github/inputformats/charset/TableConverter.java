package io.github.inputformats.charset;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.inputformats.column.Column;
import io.github.inputformats.column.Words;
import java.nio.charset.Charset;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A single-byte charset, through a table of each byte's UTF-8 form. */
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
    byte[] ascii = tables.ascii;
    int written = 0;
    for (int slot = 0; slot < count; slot++) {
      int start = column.starts[slot];
      int end = trim == Trim.NONE ? column.ends[slot] : trimmedEnd(raw, start, column.ends[slot]);
      while (trim == Trim.BOTH && start < end && isBlank(raw[start])) {
        start++;
      }
      int length = end - start;
      out = Words.withRoom(out, (long) written + length);
      byte[] target = out;
      // Copy as if all were ASCII, and look afterwards: the loop then has no branch.
      int seen = 0;
      for (int i = 0; i < length; i++) {
        byte character = ascii[raw[start + i] & 0xFF];
        target[written + i] = character;
        seen |= character;
      }
      column.starts[slot] = written;
      written = seen >= 0 ? written + length : expand(raw, start, end, written, slot, invalid);
      column.ends[slot] = written;
    }
    column.bytes = out;
  }

  private int trimmedEnd(byte[] raw, int start, int paddedEnd) {
    int end = paddedEnd;
    // Padding is nearly always spaces, so those go a word at a time.
    while (end - start >= Long.BYTES) {
      long differs = Words.get(raw, end - Long.BYTES) ^ tables.spaces;
      end -= Long.numberOfLeadingZeros(differs) >>> 3;
      if (differs != 0) {
        break;
      }
    }
    while (end > start && isBlank(raw[end - 1])) {
      end--;
    }
    return end;
  }

  private boolean isBlank(byte value) {
    return (tables.ascii[value & 0xFF] & 0xFF) <= ' ';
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
    /** The ASCII character of each byte, or a negative value. */
    final byte[] ascii = new byte[256];

    /** The UTF-8 of each byte; empty if the charset leaves it undefined. */
    final byte[][] utf8 = new byte[256][];

    final long spaces;

    Tables(Charset charset) {
      int[] characters = Encodings.characters(charset);
      for (int value = 0; value < characters.length; value++) {
        int character = characters[value];
        utf8[value] =
            character == Encodings.NO_CHARACTER
                ? new byte[0]
                : Character.toString(character).getBytes(UTF_8);
        ascii[value] = utf8[value].length == 1 ? utf8[value][0] : -1;
      }
      spaces = Words.repeat(" ".getBytes(charset)[0]);
    }
  }
}
