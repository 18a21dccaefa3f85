package io.github.inputformats.internal.layout.decode;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.message.Messages;
import io.github.inputformats.internal.scan.RecordBlock;

/**
 * A block's records as a layout needs them: each at least as wide as the layout, with one byte for
 * each unit of width. This class takes them as they lie; a format that must pad or skip some
 * overrides it.
 */
public class LaidRecords {
  protected byte[] bytes = {};
  protected int[] starts = {};
  protected int count;

  /** The records that are bad whichever columns are selected. */
  final Faults faults = new Faults();

  /** Sets the bytes, starts and count from the block. */
  protected void lay(RecordBlock block) {
    bytes = block.bytes;
    starts = block.starts;
    count = block.count;
  }

  /** Whether {@link #lay} must look at the bytes, to skip or reject records. */
  protected boolean inspectsRecords() {
    return false;
  }

  /** The block's record that a row holds. */
  protected int recordOf(int row) {
    return row;
  }

  /** Where a row's bytes start in the block; they end with its last span. */
  protected int rawStart(RecordBlock block, int row) {
    return block.starts[recordOf(row) * block.spans];
  }

  /** The buffer that holds the text of a column's ranges, which this may move. */
  protected byte[] locateText(Column column, int slots) {
    return bytes;
  }

  /** For a message: the offset and the hex of {@code width} units at {@code position} of a row. */
  protected Excerpt excerpt(RecordBlock block, int row, int position, int width) {
    return new Excerpt(
        block.offset(recordOf(row)) + position - starts[row],
        Messages.hex(bytes, position, position + width));
  }

  /** Some bytes of a file, and where they are. */
  public record Excerpt(long offset, String hex) {}

  /** Marks a row as bad, for the {@code width} units at {@code position}. */
  protected final void reject(int row, int position, int width, String problem) {
    faults.add(row, new Faults.Site("", width), position, problem);
  }

  /** Makes all of a row's fields null. */
  protected final void leaveOut(int row) {
    starts[row] = Slots.ABSENT;
  }
}
