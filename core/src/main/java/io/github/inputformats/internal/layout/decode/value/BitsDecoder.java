package io.github.inputformats.internal.layout.decode.value;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.layout.decode.slot.Faults;
import io.github.inputformats.internal.layout.decode.slot.Slots;
import io.github.inputformats.internal.layout.field.Bits;

/** Some bits of an integer. */
final class BitsDecoder extends WordDecoder {
  private final Bits type;

  BitsDecoder(Column column, Faults.Site site, Bits type) {
    super(column, site, true, type.word().order());
    this.type = type;
  }

  @Override
  public void fill(Slots slots, int offset) {
    super.fill(slots, offset);
    int above = Long.SIZE - type.low() - type.count();
    int unused = Long.SIZE - type.count();
    long kept = type.word().signed() ? -1 : -1L >>> unused;
    long[] numbers = column.numbers;
    for (int slot = 0; slot < slots.count; slot++) {
      numbers[slot] = (numbers[slot] << above >> unused) & kept;
    }
  }
}
