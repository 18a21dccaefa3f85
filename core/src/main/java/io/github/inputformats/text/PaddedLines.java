package io.github.inputformats.text;

import io.github.inputformats.block.RecordBlock;
import io.github.inputformats.column.Column;
import io.github.inputformats.column.ColumnType;
import io.github.inputformats.column.Words;
import io.github.inputformats.decode.LaidRecords;
import io.github.inputformats.error.Messages;
import io.github.inputformats.option.Options;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Lines laid out for a layout whose widths count characters: each is padded to the layout's width,
 * with one byte a character. Outside ASCII that byte is a stand-in, and text is taken from the line
 * itself.
 */
final class PaddedLines extends LaidRecords {
  private static final byte NOT_ASCII = (byte) 0x80;

  private final LineText text;
  private final int width;
  private final boolean allowsExtraText;
  private final Column lines = new Column(ColumnType.Scalar.STRING);
  private int[] records = {};
  private boolean allAscii;

  /** Where each laid-out character starts in its line's UTF-8; padding is at the line's end. */
  private int[] positions = {};

  /** The lines as padded UTF-8, when some are not ASCII. */
  private byte[] utf8 = {};

  PaddedLines(Options options, int width) {
    this.text = new LineText(options);
    this.width = width;
    allowsExtraText = options.get(LineOptions.EXTRA_TEXT) == LineOptions.ExtraText.IGNORE;
  }

  @Override
  protected boolean inspectsRecords() {
    return true;
  }

  @Override
  protected void lay(RecordBlock block) {
    text.fill(block, lines);
    // A spare unit after each row gives its last field an end of its own.
    int stride = width + 1;
    bytes = Words.withRoom(bytes, (long) block.count * stride);
    starts = Words.withRoom(starts, block.count);
    records = Words.withRoom(records, block.count);
    allAscii =
        IntStream.range(0, block.count)
            .allMatch(line -> Words.isAscii(lines.bytes, lines.starts[line], lines.ends[line]));
    if (!allAscii) {
      positions = Words.withRoom(positions, block.count * stride);
    }
    count = 0;
    int written = 0;
    for (int line = 0; line < block.count; line++) {
      int from = lines.starts[line];
      int to = lines.ends[line];
      if (firstAbove(from, to, true) == to) {
        continue;
      }
      int start = count * stride;
      int used;
      if (allAscii) {
        used = Math.min(width, to - from);
        System.arraycopy(lines.bytes, from, bytes, start, used);
        Arrays.fill(bytes, start + used, start + width, (byte) ' ');
      } else {
        used = layCharacters(from, to, start, written);
        written = positions[start + width];
      }
      int extra = allowsExtraText ? to : firstAbove(from + used, to, false);
      if (extra < to) {
        reject(
            count,
            start + width + extra - from - used,
            to - extra,
            "are past the layout's " + width + " characters; to allow that, set extraText=ignore");
      }
      starts[count] = start;
      records[count++] = line;
    }
  }

  /**
   * The first byte that is not a space or, if asked, any control character such as a final 0x1A.
   */
  private int firstAbove(int from, int to, boolean controlsAreBlank) {
    int at = from;
    while (at < to
        && (lines.bytes[at] == ' ' || (controlsAreBlank && (lines.bytes[at] & 0xFF) < ' '))) {
      at++;
    }
    return at;
  }

  /** Lays out one line, and returns how many of its bytes the layout covers. */
  private int layCharacters(int from, int to, int start, int firstFree) {
    utf8 = Words.withRoom(utf8, firstFree + 4L * width);
    int at = from;
    int written = firstFree;
    for (int i = start; i < start + width; i++) {
      byte lead = at < to ? lines.bytes[at++] : (byte) ' ';
      positions[i] = written;
      bytes[i] = lead < 0 ? NOT_ASCII : lead;
      utf8[written++] = lead;
      while (at < to && isContinuation(lines.bytes[at])) {
        utf8[written++] = lines.bytes[at++];
      }
    }
    positions[start + width] = written;
    return at - from;
  }

  private static boolean isContinuation(byte value) {
    return (value & 0xC0) == 0x80;
  }

  @Override
  protected int recordOf(int row) {
    return records[row];
  }

  @Override
  protected byte[] locateText(Column column, int slots) {
    for (int slot = 0; slot < slots && !allAscii; slot++) {
      column.starts[slot] = positions[column.starts[slot]];
      column.ends[slot] = positions[column.ends[slot]];
    }
    return allAscii ? bytes : utf8;
  }

  @Override
  protected Excerpt excerpt(RecordBlock block, int row, int position, int units) {
    int record = records[row];
    int from = advance(block, record, block.starts[record], position - starts[row]);
    return new Excerpt(
        LineText.offsetOf(block, record, from),
        Messages.hex(block.bytes, from, advance(block, record, from, units)));
  }

  private int advance(RecordBlock block, int record, int from, int characters) {
    int at = from;
    for (int i = 0; i < characters && at < block.ends[record]; i++) {
      do {
        at++;
      } while (text.isUtf8() && at < block.ends[record] && isContinuation(block.bytes[at]));
    }
    return at;
  }
}
