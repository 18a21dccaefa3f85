package io.github.inputformats.internal.column.charset;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.column.Words;
import java.nio.charset.Charset;

/** Text that is UTF-8 already: it is checked and trimmed where it lies. */
final class InPlaceConverter implements Utf8Converter {

  private final boolean onlyAscii;
  private final Trim trim;
  private int[] others = {};

  InPlaceConverter(Charset charset, Trim trim) {
    onlyAscii = charset.equals(US_ASCII);
    this.trim = trim;
  }

  @Override
  public boolean keepsAscii() {
    return trim == Trim.NONE;
  }

  @Override
  public void convert(byte[] raw, Column column, int count, Invalid invalid) {
    column.bytes = raw;
    int[] starts = column.starts;
    int[] ends = column.ends;
    if (trim == Trim.NONE) {
      checkAll(raw, starts, ends, count, invalid);
    } else if (count > 0 && ends[0] - starts[0] <= Long.BYTES) {
      int left = trimShort(raw, starts, ends, count);
      for (int i = 0; i < left; i++) {
        checkAndTrim(raw, column, others[i], invalid);
      }
    } else {
      for (int slot = 0; slot < count; slot++) {
        checkAndTrim(raw, column, slot, invalid);
      }
    }
  }

  /**
   * Trims the values that are at most eight ASCII bytes and do not start with a blank. The rest go
   * into {@link #others}, which keeps slow calls out of this loop. Returns how many went there.
   */
  private int trimShort(byte[] raw, int[] starts, int[] ends, int count) {
    others = Words.scratch(others, count);
    int left = 0;
    for (int slot = 0; slot < count; slot++) {
      int start = starts[slot];
      int length = ends[slot] - start;
      long word = Words.load(raw, start) & Words.mask(length);
      if (length > 0
          && length <= Long.BYTES
          && (word & Words.HIGH_BITS) == 0
          && (byte) word > ' ') {
        ends[slot] = start + Trim.kept(word);
      } else {
        others[left++] = slot;
      }
    }
    return left;
  }

  private void checkAndTrim(byte[] raw, Column column, int slot, Invalid invalid) {
    int start = column.starts[slot];
    int length = column.ends[slot] - start;
    long seen = 0;
    int kept = 0;
    for (int at = 0; at < length; at += Long.BYTES) {
      long word = Words.load(raw, start + at) & Words.mask(Math.min(Long.BYTES, length - at));
      seen |= word;
      kept = Trim.endWith(word, at, kept);
    }
    if ((seen & Words.HIGH_BITS) != 0) {
      check(raw, slot, start, kept, invalid);
    }
    trim.set(raw, column, slot, start, length, kept);
  }

  private void checkAll(byte[] raw, int[] starts, int[] ends, int count, Invalid invalid) {
    boolean allAscii = isAllAscii(raw, starts, ends, count);
    for (int slot = 0; slot < count && !allAscii; slot++) {
      if (!Words.isAscii(raw, starts[slot], ends[slot])) {
        check(raw, slot, starts[slot], ends[slot] - starts[slot], invalid);
      }
    }
  }

  /** Values that lie end to end, as lines do, are checked in one sweep. */
  private static boolean isAllAscii(byte[] raw, int[] starts, int[] ends, int count) {
    int from = Integer.MAX_VALUE;
    int to = 0;
    long total = 0;
    for (int slot = 0; slot < count; slot++) {
      from = Math.min(from, starts[slot]);
      to = Math.max(to, ends[slot]);
      total += ends[slot] - starts[slot];
    }
    return total == 0 || (to - from < 2 * total && Words.isAscii(raw, from, to));
  }

  private void check(byte[] raw, int slot, int start, int length, Invalid invalid) {
    int first = firstInvalid(raw, start, start + length);
    if (first < start + length) {
      invalid.at(slot, first);
    }
  }

  private int firstInvalid(byte[] raw, int from, int to) {
    return onlyAscii ? Words.firstNotAscii(raw, from, to) : Utf8.firstInvalid(raw, from, to);
  }

  @Override
  public boolean isSurelyValid(byte[] raw, int from, int to) {
    return firstInvalid(raw, from, to) == to;
  }
}
