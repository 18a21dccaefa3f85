package io.github.inputformats.internal.format.lines;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.charset.Encodings;
import io.github.inputformats.internal.column.charset.Trim;
import io.github.inputformats.internal.column.charset.Utf8Converter;
import io.github.inputformats.internal.format.common.SingleColumn;
import io.github.inputformats.internal.scan.RecordBlock;
import java.nio.charset.Charset;

/**
 * Turns a block's lines into a UTF-8 column. With no layout, a line that is not valid text is an
 * error.
 */
public final class LineText {
  private final Charset stored;
  private final Charset charset;
  private final Utf8Converter converter;
  private final Column checked = new Column(ColumnType.Scalar.STRING);

  public LineText(LineSettings settings) {
    stored = settings.encoding().charset();
    charset = settings.blockCharset();
    converter = Utf8Converter.of(charset, Trim.NONE);
  }

  public void fill(RecordBlock block, Column column) {
    SingleColumn.pointAtSpans(block, column);
    converter.convert(
        block.bytes(),
        column,
        block.count() * block.spans(),
        (line, position) -> {
          throw invalid(block, line, position);
        });
  }

  /**
   * Finds the lines of a block that are not valid, and converts none. {@code invalid} is told each
   * one's number, and where its first invalid byte lies.
   */
  void check(RecordBlock block, Utf8Converter.Invalid invalid) {
    // Only line ends lie between the lines, so one sweep checks them all.
    if (block.count() > 0
        && !converter.isSurelyValid(
            block.bytes(), block.starts()[0], block.ends()[block.count() - 1])) {
      SingleColumn.pointAtSpans(block, checked);
      converter.convert(block.bytes(), checked, block.count(), invalid);
    }
  }

  /** The error for a line whose bytes from this position on are not valid. */
  InputException invalid(RecordBlock block, int line, int position) {
    if (!stored.equals(charset)) {
      // The line has been turned into UTF-8, so its own bytes and offsets are gone.
      return new InputException(
          "%s: a line is not valid %s. Set encoding to the file's charset."
              .formatted(block.path(), stored));
    }
    return Encodings.invalid(
        block.path(),
        offsetOf(block, line / block.spans(), position),
        charset,
        block.bytes(),
        position,
        block.ends()[line]);
  }

  /** The file offset of a position in a record. */
  static long offsetOf(RecordBlock block, int record, int position) {
    int start = block.starts()[record * block.spans()];
    boolean behindMark =
        block.offset(record) == 0 && block.dataOffset(record) == Encodings.BYTE_ORDER_MARK_BYTES;
    return (behindMark ? block.dataOffset(record) : block.offset(record)) + position - start;
  }
}
