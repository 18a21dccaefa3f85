package io.github.inputformats.internal.layout.decode.value;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.layout.decode.slot.Faults;
import io.github.inputformats.internal.layout.decode.slot.Slots;
import io.github.inputformats.internal.layout.field.BinaryFloat;

/**
 * Floats of 16 bits. IEEE's have a sign, 5 bits of exponent and 10 of fraction, and a bfloat16 is
 * the first half of a float.
 */
final class HalfFloatDecoder extends WordDecoder {
  private static final int SIGN = 0x8000;
  private static final int INFINITY = 0x7C00;
  private static final int FLOAT_INFINITY = 0x7F800000;
  private static final int EXTRA_FRACTION_BITS = 13;

  private final boolean isBrain;

  HalfFloatDecoder(Column column, Faults.Site site, BinaryFloat type) {
    super(column, site, false, type.order());
    isBrain = type.form() == BinaryFloat.Form.BRAIN;
  }

  @Override
  public void fill(Slots slots, int offset) {
    super.fill(slots, offset);
    for (int slot = 0; slot < slots.count; slot++) {
      int half = (int) column.numbers[slot];
      column.numbers[slot] = isBrain ? half << Short.SIZE : floatBits(half);
    }
  }

  private static int floatBits(int half) {
    int moved = (half & (SIGN - 1)) << EXTRA_FRACTION_BITS;
    // A float's exponent has a bias of 127 and a half's has 15, so the shifted bits must be
    // multiplied by 2^112.
    int magnitude =
        (half & INFINITY) == INFINITY
            ? moved | FLOAT_INFINITY
            : Float.floatToRawIntBits(Float.intBitsToFloat(moved) * 0x1p112f);
    return (half & SIGN) << Short.SIZE | magnitude;
  }
}
