package io.github.inputformats.internal.format.lines;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.column.charset.Encodings;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.decode.LaidRecords;
import io.github.inputformats.internal.layout.decode.LayoutDecoding;
import io.github.inputformats.internal.message.Messages;
import io.github.inputformats.internal.scan.Decoding;
import io.github.inputformats.internal.scan.RecordBlock;

/** Lines laid out for a layout: blank ones are skipped, and the others padded to its width. */
abstract class PaddedLines extends LaidRecords {
  final LineText text;
  final int width;

  /** The block's lines as UTF-8, which is also what checks them. */
  final Column lines = new Column(ColumnType.Scalar.STRING);

  private final boolean allowsExtraText;
  private int[] records = {};

  PaddedLines(LineSettings settings) {
    LineSettings.FixedWidth fields = requireNonNull(settings.fixedWidth());
    text = new LineText(settings);
    width = fields.schema().layout().width();
    allowsExtraText = fields.allowsExtraText();
  }

  static Decoding decoding(LineSettings settings, RecordSchema schema) {
    return new LayoutDecoding(
        schema,
        laysBytes(settings) ? Encodings.unmarked(schema.charset()) : UTF_8,
        () -> of(settings));
  }

  static PaddedLines of(LineSettings settings) {
    return laysBytes(settings) ? new ByteLines(settings) : new CharacterLines(settings);
  }

  private static boolean laysBytes(LineSettings settings) {
    return requireNonNull(settings.fixedWidth()).widths() == LineOptions.Widths.BYTES
        || Encodings.isSingleByte(settings.encoding().charset());
  }

  /** Makes room for a block's lines, which are in {@link #lines} by now. */
  void prepare(RecordBlock block) {}

  /** Lays a line out from {@code start} on, and returns its length in the layout's units. */
  abstract int layLine(RecordBlock block, int line, int start);

  /** The place in the block that lies {@code units} after {@code from}, or else its line's end. */
  abstract int advance(RecordBlock block, int line, int from, int units);

  /** The first unit past the layout that is not a space, in the line just laid; else its length. */
  abstract int firstExtraUnit(int length);

  /** The length in the layout's units of a block's only line; 0 if it is blank. */
  final int lengthOf(RecordBlock block) {
    lay(block);
    return count == 0 ? 0 : layLine(block, 0, 0);
  }

  @Override
  protected final boolean inspectsRecords() {
    return true;
  }

  @Override
  protected final void lay(RecordBlock block) {
    text.fill(block, lines);
    // A spare unit after each row gives its last field an end of its own.
    int stride = width + 1;
    bytes = Words.grown(bytes, (long) block.count * stride);
    starts = Words.scratch(starts, block.count);
    records = Words.scratch(records, block.count);
    prepare(block);
    count = 0;
    for (int line = 0; line < block.count; line++) {
      if (isBlank(line)) {
        continue;
      }
      int start = count * stride;
      int length = layLine(block, line, start);
      int extra = length <= width || allowsExtraText ? length : firstExtraUnit(length);
      if (extra < length) {
        reject(
            count,
            start + extra,
            length - extra,
            "are past the layout's width of " + width + "; to allow that, set extraText=ignore");
      }
      starts[count] = start;
      records[count++] = line;
    }
  }

  private boolean isBlank(int line) {
    int at = lines.starts[line];
    while (at < lines.ends[line] && (lines.bytes[at] & 0xFF) <= ' ') {
      at++;
    }
    return at == lines.ends[line];
  }

  @Override
  protected final int recordOf(int row) {
    return records[row];
  }

  @Override
  protected final Excerpt excerpt(RecordBlock block, int row, int position, int units) {
    int record = records[row];
    int from = advance(block, record, block.starts[record], position - starts[row]);
    return new Excerpt(
        LineText.offsetOf(block, record, from),
        Messages.hex(block.bytes, from, advance(block, record, from, units)));
  }
}
