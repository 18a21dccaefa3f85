package io.github.inputformats.internal.layout.decode.struct;

import io.github.inputformats.internal.layout.decode.locate.ShortRecords;
import io.github.inputformats.internal.layout.decode.slot.Faults;
import io.github.inputformats.internal.layout.decode.slot.FieldDecoder;
import io.github.inputformats.internal.layout.decode.slot.Slots;

/**
 * A field with {@code not null}, whose nulls are bad values. {@link ShortRecords} reports a field
 * that its record lacks, since the struct around it may be missing too.
 */
final class NotNullDecoder extends FieldDecoder {
  private final FieldDecoder field;
  private final boolean isCounted;

  NotNullDecoder(FieldDecoder field, boolean isCounted) {
    super(field.column, field.site);
    this.field = field;
    this.isCounted = isCounted;
  }

  @Override
  public int leastHeld() {
    return field.leastHeld();
  }

  @Override
  public boolean readsCutValues() {
    return true;
  }

  @Override
  public void fill(Slots slots, int offset) {
    field.decode(slots, offset);
    faults.addAll(field.faults);
    for (int slot = 0; slot < slots.count; slot++) {
      if (column.isNull(slot)
          && slots.starts[slot] != Slots.ABSENT
          && !faults.has(slot)
          && !field.isNullByClause(slot)) {
        faults.add(
            slot,
            isCounted ? new Faults.Site(site.name(), 0) : site,
            slots.starts[slot] + offset,
            isCounted
                ? "are missing: the field has not null, and its count is null or the record ends here"
                : "are no value, and the field has not null; if they stand for none, add a null clause");
      }
    }
  }
}
