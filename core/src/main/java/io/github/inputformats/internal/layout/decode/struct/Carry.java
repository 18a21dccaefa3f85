package io.github.inputformats.internal.layout.decode.struct;

import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.layout.RecordSchema.Reading;
import io.github.inputformats.internal.layout.decode.slot.PreparedRecords;
import io.github.inputformats.internal.layout.decode.slot.Slots;
import io.github.inputformats.internal.layout.field.Field;
import io.github.inputformats.internal.layout.field.FieldPath;
import io.github.inputformats.internal.layout.field.Group;
import io.github.inputformats.internal.scan.RecordBlock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the record that each row takes each carried field from. A parent record from an earlier
 * block is kept, and is appended to each later block as a hidden row that can be decoded but is not
 * output.
 */
public final class Carry {
  static final int NONE = -1;

  /** A record's bytes, and the bounds of its spans in them. */
  @SuppressWarnings("ArrayRecordComponent") // Nothing calls its equals or hashCode.
  private record Kept(byte[] bytes, int[] starts, int[] ends, long offset, long dataOffset) {}

  final Group root;
  final List<FieldPath> paths;

  /** For each carried field and row, the row that the value is taken from. */
  final int[][] sources;

  private final PreparedRecords records;
  private final RecordKinds kinds;
  private final RecordBlock extended = new RecordBlock();
  private final @Nullable Kept[] kept;

  /** The bytes before a record's start that its fields read: those of a prefix. */
  private final int prefixBytes;

  /**
   * For each carried field, the indexes of the other carried fields whose records reset it to null.
   */
  private final int[][] enders;

  /** The kept records that follow the block's own in {@link #extended}. */
  private final List<Kept> earlier = new ArrayList<>();

  private int blockRecords;
  private int[] starts = {};
  private int[] ends = {};
  private long[] offsets = {};
  private long[] dataOffsets = {};
  private int slice = -1;

  public Carry(Layout layout, Reading reading, PreparedRecords records) {
    this.records = records;
    root = layout.root();
    paths = layout.carried();
    prefixBytes =
        -Math.min(
            0,
            Stream.concat(root.stored().stream(), root.fields().stream())
                .mapToInt(Field::offset)
                .min()
                .orElse(0));
    kinds = new RecordKinds(layout, reading, records);
    sources = new int[paths.size()][0];
    kept = new Kept[paths.size()];
    enders =
        layout.carryEnders().stream()
            .map(levels -> levels.stream().toArray())
            .toArray(int[][]::new);
  }

  int levelOf(String name) {
    return paths.stream().map(FieldPath::name).toList().indexOf(name);
  }

  /**
   * Prepares a block's records, and returns a copy of the block with the kept parent records
   * appended. The block's own records keep their numbers.
   */
  public RecordBlock lay(RecordBlock block) {
    if (slice != block.sliceNumber()) {
      Arrays.fill(kept, null);
    }
    slice = block.sliceNumber();
    earlier.clear();
    for (Kept record : kept) {
      if (record != null) {
        earlier.add(record);
      }
    }
    blockRecords = block.count();
    extend(block);
    kinds.find(extended);
    int ownRows = records.count() - earlier.size();
    int[] current = new int[kept.length];
    int hidden = ownRows;
    for (int level = 0; level < kept.length; level++) {
      current[level] = kept[level] == null ? NONE : hidden++;
    }
    follow(current, ownRows);
    Arrays.setAll(
        kept, level -> current[level] == NONE ? null : keep(records.recordOf(current[level])));
    return extended;
  }

  /**
   * Hides the kept records, and marks each row whose parent was rejected as a whole. Call it once
   * the laid records have been checked.
   */
  public void finish() {
    int ownRows = records.count() - earlier.size();
    BitSet rejected = new BitSet();
    records.faults.markIn(rejected);
    for (int row = 0; row < ownRows && !rejected.isEmpty(); row++) {
      for (int[] ofLevel : sources) {
        int parent = ofLevel[row];
        if (parent != NONE && parent != row && rejected.get(parent)) {
          records.faults.addInherited(row, parent);
        }
      }
    }
    records.hideLast(earlier.size());
  }

  private void follow(int[] current, int ownRows) {
    Arrays.setAll(sources, level -> Words.scratch(sources[level], ownRows));
    for (int row = 0; row < ownRows; row++) {

      for (int level = 0; level < current.length; level++) {
        if (kinds.holds(level, row)) {
          current[level] = row;
        } else if (ends(level, row)) {
          current[level] = NONE;
        }
        sources[level][row] = current[level];
      }
    }
  }

  private boolean ends(int level, int row) {
    // A record that is bad as a whole may have been any parent.
    if (records.starts()[row] == Slots.ABSENT) {
      return true;
    }
    for (int other : enders[level]) {
      if (kinds.holds(other, row)) {
        return true;
      }
    }
    return false;
  }

  /** The row whose bytes hold a position read for {@code row}: that row, or one of its parents. */
  public int rowAt(int position, int row) {
    int[] rowStarts = records.starts();
    if (rowStarts[row] == Slots.ABSENT) {
      // The record is bad as a whole, and has no start to compare.
      return row;
    }
    return IntStream.concat(
            IntStream.of(row), Arrays.stream(sources).mapToInt(ofLevel -> ofLevel[row]))
        .filter(source -> source != NONE && rowStarts[source] <= position + prefixBytes)
        .reduce((one, other) -> rowStarts[other] > rowStarts[one] ? other : one)
        .orElse(row);
  }

  private Kept keep(int record) {
    if (record >= blockRecords) {
      return earlier.get(record - blockRecords);
    }
    int first = record * extended.spans();
    int end = first + extended.spans();
    int from = extended.starts()[first] - prefixBytes;
    int[] ownStarts = Arrays.copyOfRange(starts, first, end);
    int[] ownEnds = Arrays.copyOfRange(ends, first, end);
    for (int span = 0; span < ownStarts.length; span++) {
      ownStarts[span] -= from;
      ownEnds[span] -= from;
    }
    return new Kept(
        Arrays.copyOfRange(extended.bytes(), from, ends[end - 1]),
        ownStarts,
        ownEnds,
        extended.offset(record),
        extended.dataOffset(record));
  }

  /**
   * Copies the block, and the kept records behind it. A decoder reads one buffer, and the block's
   * own has no room to spare.
   */
  private void extend(RecordBlock block) {
    int count = blockRecords + earlier.size();
    copyPlaces(block, count);
    int used = block.ends()[blockRecords * block.spans() - 1];
    long size = used;
    for (Kept record : earlier) {
      size += 1L + record.bytes().length;
    }
    byte[] bytes = Words.grown(extended.bytes(), size);
    System.arraycopy(block.bytes(), 0, bytes, 0, used);
    for (int i = 0; i < earlier.size(); i++) {
      // A zero between two records keeps a broken character at the end of one from joining the
      // next.
      bytes[used++] = 0;
      used = append(earlier.get(i), blockRecords + i, bytes, used);
    }
    extended.view(block, 0, blockRecords);
    extended.hold(bytes, starts, ends, count, block.spans());
    extended.locate(0, offsets);
    extended.locateData(dataOffsets);
  }

  /**
   * Copies the bounds and offsets of the block's own records, with room for {@code count} in all.
   */
  private void copyPlaces(RecordBlock block, int count) {
    starts = Words.scratch(starts, count * block.spans());
    ends = Words.scratch(ends, count * block.spans());
    if (offsets.length < count) {
      offsets = new long[starts.length];
      dataOffsets = new long[starts.length];
    }
    System.arraycopy(block.starts(), 0, starts, 0, blockRecords * block.spans());
    System.arraycopy(block.ends(), 0, ends, 0, blockRecords * block.spans());
    for (int record = 0; record < blockRecords; record++) {
      offsets[record] = block.offset(record);
      dataOffsets[record] = block.dataOffset(record);
    }
  }

  /** Copies a kept record to {@code at}, as the record of this index, and returns its end. */
  private int append(Kept record, int index, byte[] bytes, int at) {
    System.arraycopy(record.bytes(), 0, bytes, at, record.bytes().length);
    int spans = record.starts().length;
    for (int span = 0; span < spans; span++) {
      starts[index * spans + span] = at + record.starts()[span];
      ends[index * spans + span] = at + record.ends()[span];
    }
    offsets[index] = record.offset();
    dataOffsets[index] = record.dataOffset();
    return at + record.bytes().length;
  }
}
