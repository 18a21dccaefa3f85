package io.github.inputformats.charset;

import io.github.inputformats.column.Column;
import io.github.inputformats.column.Words;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;

/** Text that is UTF-8 already: it is checked and trimmed where it lies. */
final class InPlaceConverter implements Utf8Converter {
  /** Added to an ASCII byte, this sets the high bit of exactly those above a space. */
  private static final long ABOVE_SPACE = Words.repeat((byte) (0x7F - ' '));

  private final CharsetDecoder decoder;
  private final CharBuffer discarded = CharBuffer.allocate(256);
  private final Trim trim;

  InPlaceConverter(Charset charset, Trim trim) {
    this.decoder = charset.newDecoder();
    this.trim = trim;
  }

  @Override
  public void convert(byte[] raw, Column column, int count, Invalid invalid) {
    column.bytes = raw;
    int[] starts = column.starts;
    int[] ends = column.ends;
    if (trim == Trim.NONE && isAllAscii(raw, starts, ends, count)) {
      return;
    }
    for (int slot = 0; slot < count; slot++) {
      int start = starts[slot];
      int length = ends[slot] - start;
      if (trim == Trim.BOTH && length > 0 && length <= Long.BYTES) {
        // A short field is checked and trimmed as one word, with no branch on its content's length.
        long word = Words.load(raw, start) & Words.mask(length);
        long kept = (word + ABOVE_SPACE) & Words.HIGH_BITS;
        if ((word & Words.HIGH_BITS) == 0) {
          int end = Long.BYTES - (Long.numberOfLeadingZeros(kept) >>> 3);
          starts[slot] = start + Math.min(end, Long.numberOfTrailingZeros(kept) >>> 3);
          ends[slot] = start + end;
          continue;
        }
      }
      if (!Words.isAscii(raw, start, start + length)) {
        check(raw, slot, start, length, invalid);
      }
      trim.apply(raw, column, slot);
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
    ByteBuffer in = ByteBuffer.wrap(raw, start, length);
    decoder.reset();
    CoderResult result;
    do {
      result = decoder.decode(in, discarded.clear(), true);
    } while (result.isOverflow());
    if (result.isError()) {
      invalid.at(slot, in.position());
    }
  }
}
