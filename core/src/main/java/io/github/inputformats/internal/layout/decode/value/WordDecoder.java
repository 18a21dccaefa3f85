package io.github.inputformats.internal.layout.decode.value;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.layout.decode.slot.Faults;
import io.github.inputformats.internal.layout.decode.slot.FieldDecoder;
import io.github.inputformats.internal.layout.decode.slot.Slots;
import io.github.inputformats.internal.layout.field.Endian;

/** Integers of up to eight bytes, and the bits of IEEE floats: one load and two shifts each. */
class WordDecoder extends FieldDecoder {
  private final int unusedBits;
  private final long mask;
  private final boolean bigEndian;

  WordDecoder(Column column, Faults.Site site, boolean signed, Endian order) {
    super(column, site);
    unusedBits = Long.SIZE - Byte.SIZE * site.width();
    mask = signed ? -1 : Words.mask(site.width());
    bigEndian = order == Endian.BIG;
  }

  @Override
  public void fill(Slots slots, int offset) {
    byte[] bytes = slots.bytes;
    int[] starts = slots.starts;
    long[] numbers = column.numbers;
    int count = slots.count;
    int shift = unusedBits;
    long kept = mask;
    boolean reversed = bigEndian;
    for (int slot = 0; slot < count; slot++) {
      int start = starts[slot];
      if (start == Slots.ABSENT) {
        column.setNull(slot);
      } else {
        long word = Words.load(bytes, start + offset);
        numbers[slot] = ((reversed ? Long.reverseBytes(word) : word << shift) >> shift) & kept;
      }
    }
  }
}
