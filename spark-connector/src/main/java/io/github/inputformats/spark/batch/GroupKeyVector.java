package io.github.inputformats.spark.batch;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.column.Words;
import java.util.Arrays;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * A text column that the query groups by. Spark's hash map copies every key that points into a
 * larger array, so we copy each short value once and reuse it. Other columns skip this, since the
 * lookup would only slow them.
 */
final class GroupKeyVector extends DecodedVector {
  /** Two words hold a value of this length, and the length itself. */
  private static final int LONGEST = 2 * Long.BYTES - 1;

  private static final int MOST_VALUES = 4096;
  private static final int SLOT_BITS = 14;
  private static final int NOT_SHARED = 0;

  /** An odd number with well-mixed bits: 2^64 over the golden ratio. */
  private static final long MIXER = 0x9E3779B97F4A7C15L;

  private final Column column;

  /** A hash table of the values' numbers, which start at 1. */
  private final short[] slots = new short[1 << SLOT_BITS];

  private final UTF8String[] values = new UTF8String[MOST_VALUES + 1];
  private final long[] words = new long[2 * values.length];
  private int valueCount;
  private int[] numberOfRow = {};

  GroupKeyVector(Column column, DataType type) {
    super(column, type);
    this.column = column;
  }

  /**
   * Looks up all of a new block's values in one loop, so that the processor can overlap the
   * lookups.
   */
  void lookUp(int rows) {
    numberOfRow = Words.scratch(numberOfRow, rows);
    for (int row = 0; row < rows; row++) {
      int length = column.ends[row] - column.starts[row];
      // With MOST_VALUES different values, a column repeats too little for sharing to pay.
      boolean shares =
          !column.isNull(row) && length > 0 && length <= LONGEST && valueCount < MOST_VALUES;
      numberOfRow[row] = shares ? numberOf(column.starts[row], length) : NOT_SHARED;
    }
  }

  private int numberOf(int start, int length) {
    long first = Words.load(column.bytes, start) & Words.mask(Math.min(length, Long.BYTES));
    long rest =
        length > Long.BYTES
            ? Words.load(column.bytes, start + Long.BYTES) & Words.mask(length - Long.BYTES)
            : 0;
    long second = rest << Byte.SIZE | length;
    int slot = (int) (((first * MIXER + second) * MIXER) >>> (Long.SIZE - SLOT_BITS));
    for (int number = slots[slot]; number != NOT_SHARED; number = slots[slot]) {
      if (words[2 * number] == first && words[2 * number + 1] == second) {
        return number;
      }
      slot = (slot + 1) & (slots.length - 1);
    }
    int added = ++valueCount;
    slots[slot] = (short) added;
    words[2 * added] = first;
    words[2 * added + 1] = second;
    values[added] = UTF8String.fromBytes(Arrays.copyOfRange(column.bytes, start, start + length));
    return added;
  }

  @Override
  public @Nullable UTF8String getUTF8String(int row) {
    int number = numberOfRow[row];
    return number == NOT_SHARED ? super.getUTF8String(row) : values[number];
  }
}
