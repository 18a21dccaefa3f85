package io.github.inputformats.internal.layout.decode.value;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.layout.decode.slot.Faults;
import io.github.inputformats.internal.layout.decode.slot.FieldDecoder;
import io.github.inputformats.internal.layout.decode.slot.Slots;
import io.github.inputformats.internal.layout.field.BinaryInteger;
import io.github.inputformats.internal.layout.field.Endian;
import java.math.BigInteger;
import java.util.Arrays;

/** Integers that may not fit a long, and those that a negative scale multiplies. */
final class WideIntegerDecoder extends FieldDecoder {
  private final BinaryInteger type;
  private final Unscaled unscaled;

  /** The value, big-endian, in two words. */
  private final byte[] value = new byte[2 * Long.BYTES];

  WideIntegerDecoder(Column column, Faults.Site site, BinaryInteger type) {
    super(column, site);
    this.type = type;
    unscaled = new Unscaled(ColumnType.MOST_DIGITS, type.scale());
  }

  @Override
  public void fill(Slots slots, int offset) {
    int width = type.width();
    int first = value.length - width;
    boolean bigEndian = type.order() == Endian.BIG;
    for (int slot = 0; slot < slots.count; slot++) {
      if (slots.starts[slot] == Slots.ABSENT) {
        column.setNull(slot);
        continue;
      }
      int at = slots.starts[slot] + offset;
      for (int i = 0; i < width; i++) {
        value[first + i] = slots.bytes[at + (bigEndian ? i : width - 1 - i)];
      }
      long sign = type.signed() && value[first] < 0 ? -1 : 0;
      Arrays.fill(value, 0, first, (byte) sign);
      long low = Long.reverseBytes(Words.get(value, Long.BYTES));
      boolean fitsLong = Words.get(value, 0) == sign && low >> (Long.SIZE - 1) == sign;
      boolean stored;
      if (fitsLong) {
        stored = unscaled.store(column, slot, low);
      } else {
        stored =
            unscaled.store(
                column, slot, sign < 0 ? new BigInteger(value) : new BigInteger(1, value));
      }
      if (!stored) {
        reject(
            slot,
            at,
            "have more than the " + ColumnType.MOST_DIGITS + " digits that a Spark decimal holds");
      }
    }
  }
}
