package io.github.inputformats.internal.scan;

import io.github.inputformats.internal.column.Words;
import java.util.Arrays;

/** Records that are copied out of their blocks, so that they outlive them and lie in one buffer. */
public final class RecordCopies {
  /** The bytes before a record's start that its fields read: those of a prefix. */
  private final int prefixBytes;

  private byte[] bytes = {};
  private int[] starts = {};
  private int[] ends = {};
  private long[] offsets = {};
  private long[] dataOffsets = {};
  private int used;
  private int count;
  private int spans = 1;
  private long firstIndex;

  public RecordCopies(int prefixBytes) {
    this.prefixBytes = prefixBytes;
  }

  public int count() {
    return count;
  }

  public int size() {
    return used;
  }

  public void clear() {
    used = 0;
    count = 0;
  }

  /** Appends the records from {@code from} up to {@code to}. */
  public void add(RecordBlock block, int from, int to) {
    if (from == to) {
      return;
    }
    spans = block.spans();
    firstIndex = count == 0 ? block.firstIndex() + from : firstIndex;
    int first = block.starts()[from * spans] - prefixBytes;
    int length = block.ends()[to * spans - 1] - first;
    reserve((long) used + length + 1, count + to - from);
    System.arraycopy(block.bytes(), first, bytes, used, length);
    int shift = used - first;
    for (int span = from * spans, own = count * spans; span < to * spans; span++, own++) {
      starts[own] = block.starts()[span] + shift;
      ends[own] = block.ends()[span] + shift;
    }
    for (int record = from; record < to; record++, count++) {
      offsets[count] = block.offset(record);
      dataOffsets[count] = block.dataOffset(record);
    }
    used += length;
    // A zero keeps a broken character at the end of one record from joining the next.
    bytes[used++] = 0;
  }

  private void reserve(long size, int records) {
    bytes = Words.grown(bytes, size);
    if (records > offsets.length) {
      int room = records + records / 2;
      starts = Arrays.copyOf(starts, room * spans);
      ends = Arrays.copyOf(ends, room * spans);
      offsets = Arrays.copyOf(offsets, room);
      dataOffsets = Arrays.copyOf(dataOffsets, room);
    }
  }

  /** Makes a block hold the copies, until they change. Its file stays as it is. */
  public RecordBlock showIn(RecordBlock block) {
    block.hold(bytes, starts, ends, count, spans);
    block.locate(0, offsets);
    block.locateData(dataOffsets);
    block.numberFrom(firstIndex);
    return block;
  }
}
