package io.github.inputformats.internal.layout.decode.slot;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.scan.RecordBlock;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A block's records as a layout needs them: with one byte for each unit of width. This class uses
 * the block's bytes unchanged. A format that must pad or skip records extends it.
 */
public class PreparedRecords {
  protected byte[] bytes = {};
  protected int[] starts = {};
  protected int count;

  /** Where each record ends; null if every field is known to fit. */
  protected int @Nullable [] ends;

  /** The records that are bad whichever columns are selected. */
  public final Faults faults = new Faults();

  /** Whether decoders list every bad value of a record, and do not just note the first. */
  public boolean listsFaults;

  /** Forgets the last block's faults, and takes the records of the next. */
  public final void load(RecordBlock block) {
    faults.reset(listsFaults);
    lay(block);
  }

  public final byte[] bytes() {
    return bytes;
  }

  public final int[] starts() {
    return starts;
  }

  public final int count() {
    return count;
  }

  /**
   * Where a row ends. Call it only if {@link #ends} is set, which means that a field may run past
   * the end.
   */
  public final int end(int row) {
    return requireNonNull(ends)[row];
  }

  /** Where a row ends, or if every field is known to fit, where the buffer does. */
  public final int limit(int row) {
    return ends == null ? bytes.length : ends[row];
  }

  /** Where the first row ends. Unlike {@link #end}, this also works if {@link #ends} is null. */
  public final int endOfFirst(RecordBlock block, int layoutWidth) {
    if (ends != null) {
      return ends[0];
    }
    return isPadded() ? starts[0] + layoutWidth : block.ends()[0];
  }

  /** Makes this the buffer of one record that lies in no block. */
  public final void use(byte[] record) {
    bytes = record;
  }

  /** Keeps the last rows from being output. They can still be decoded by their number. */
  public final void hideLast(int rows) {
    count -= rows;
    faults.clearFrom(count);
  }

  /** Sets the bytes, starts and count from the block. */
  public void lay(RecordBlock block) {
    bytes = block.bytes();
    starts = block.starts();
    count = block.count();
  }

  /** Whether a record can end before a fixed layout does. */
  public boolean mayBeShort() {
    return false;
  }

  /**
   * Whether each record is followed by a layout's width of spaces, so that no field is cut short.
   */
  public boolean isPadded() {
    return false;
  }

  /** Whether a byte outside ASCII may stand for any of several characters. */
  public boolean hasStandIns() {
    return false;
  }

  /** Where each row ends, if the records have lengths of their own. Otherwise it is null. */
  public int @Nullable [] ownEnds() {
    return ends;
  }

  /** Whether bytes past the end of a record's type make it bad. */
  public boolean refusesExtra() {
    return false;
  }

  /**
   * Rejects the lines that go on past their last field. {@code layoutEnd} gives that field's end,
   * or -1 if it is unknown.
   */
  public void rejectExtra(IntToLongFunction layoutEnd) {}

  /** Whether {@link #lay} must look at the bytes, to skip or reject records. */
  public boolean inspectsRecords() {
    return false;
  }

  /** The block's record that a row holds. */
  public int recordOf(int row) {
    return row;
  }

  /** Where a row's bytes start in the block; they end with its last span. */
  public int rawStart(RecordBlock block, int row) {
    return block.starts()[recordOf(row) * block.spans()];
  }

  /**
   * Returns the buffer that holds the text of a column's ranges. If that is not {@link #bytes}, the
   * ranges are changed to point into it.
   */
  public byte[] locateText(Column column, int slots) {
    return bytes;
  }

  /**
   * For a message: the offset and the bytes of {@code width} units at {@code position} of a row.
   */
  public Excerpt excerpt(RecordBlock block, int row, int position, int width) {
    return new Excerpt(
        block.offset(recordOf(row)) + position - starts[row], bytes, position, position + width);
  }

  /** The charset of an excerpt's bytes, given that of the prepared records. */
  public Charset excerptCharset(Charset prepared) {
    return prepared;
  }

  /** Some bytes of a file, and where they are. */
  @SuppressWarnings("ArrayRecordComponent") // Nothing calls its equals or hashCode.
  public record Excerpt(long offset, byte[] bytes, int from, int to) {
    public byte[] copy() {
      int end = Math.min(to, bytes.length);
      return Arrays.copyOfRange(bytes, Math.min(from, end), end);
    }
  }

  /** Marks a row as bad, for the {@code width} units at {@code position}. */
  public final void reject(int row, int position, int width, String problem) {
    faults.add(row, new Faults.Site("", width), position, problem);
  }

  /** Records as they lie, which may be of any length. */
  public static final class WithEnds extends PreparedRecords {
    @Override
    public void lay(RecordBlock block) {
      super.lay(block);
      ends = block.ends();
    }

    @Override
    public boolean mayBeShort() {
      return true;
    }
  }

  /** Makes all of a row's fields null. */
  public final void leaveOut(int row) {
    starts[row] = Slots.ABSENT;
  }
}
