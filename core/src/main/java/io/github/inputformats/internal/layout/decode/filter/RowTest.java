package io.github.inputformats.internal.layout.decode.filter;

import io.github.inputformats.internal.layout.decode.slot.Slots;
import java.util.BitSet;
import java.util.List;

/** One part of a filter, on a block whose tested fields have been decoded. */
interface RowTest {
  /**
   * Copies the {@code rows} that may pass into {@code kept}, and returns their number. The rows are
   * in ascending order, and {@code kept} may be the same array.
   */
  int keep(Slots records, int[] rows, int count, int[] kept);

  static RowTest all(List<RowTest> parts) {
    return (records, rows, count, kept) -> {
      int left = count;
      int[] from = rows;
      for (RowTest part : parts) {
        left = part.keep(records, from, left, kept);
        from = kept;
      }
      return left;
    };
  }

  static RowTest any(List<RowTest> parts) {
    BitSet passed = new BitSet();
    return (records, rows, count, kept) -> {
      int[] ofPart = new int[count];
      passed.clear();
      for (RowTest part : parts) {
        for (int i = part.keep(records, rows, count, ofPart) - 1; i >= 0; i--) {
          passed.set(ofPart[i]);
        }
      }
      return copy(passed, kept);
    };
  }

  static int copy(BitSet rows, int[] to) {
    int count = 0;
    for (int row = rows.nextSetBit(0); row >= 0; row = rows.nextSetBit(row + 1)) {
      to[count++] = row;
    }
    return count;
  }
}
