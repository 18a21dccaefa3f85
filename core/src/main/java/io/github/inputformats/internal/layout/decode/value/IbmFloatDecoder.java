package io.github.inputformats.internal.layout.decode.value;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.layout.decode.slot.Faults;
import io.github.inputformats.internal.layout.decode.slot.Slots;
import io.github.inputformats.internal.layout.field.Endian;

/** IBM's hexadecimal floats: a sign, a power of 16 in excess 64, and a fraction. */
final class IbmFloatDecoder extends WordDecoder {
  private static final int EXCESS = 64;

  IbmFloatDecoder(Column column, Faults.Site site, Endian order) {
    super(column, site, true, order);
  }

  @Override
  public void fill(Slots slots, int offset) {
    super.fill(slots, offset);
    int fractionBits = Byte.SIZE * (site.width() - 1);
    long[] numbers = column.numbers;
    for (int slot = 0; slot < slots.count; slot++) {
      long bits = numbers[slot];
      int exponent = (int) (bits >> fractionBits) & 0x7F;
      // Only the fraction is rounded, since a double holds these powers of 16 exactly.
      double fraction = (double) (bits & ((1L << fractionBits) - 1));
      double magnitude = Math.scalb(fraction, 4 * (exponent - EXCESS) - fractionBits);
      numbers[slot] = Double.doubleToRawLongBits(bits < 0 ? -magnitude : magnitude);
    }
  }
}
