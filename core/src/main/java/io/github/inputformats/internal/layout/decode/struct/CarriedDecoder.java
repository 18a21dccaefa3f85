package io.github.inputformats.internal.layout.decode.struct;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.layout.RecordTree.RecordType;
import io.github.inputformats.internal.layout.decode.slot.BadValue;
import io.github.inputformats.internal.layout.decode.slot.FieldDecoder;
import io.github.inputformats.internal.layout.decode.slot.Slots;

/**
 * Decodes a carried record type. Each parent record is decoded once, and the rows that inherit from
 * it share its value and its faults.
 */
final class CarriedDecoder extends FieldDecoder {
  private final FieldDecoder record;
  private final Carry carry;
  private final RecordType type;
  private int[] starts = {};
  private int[] rows = {};

  /** For each slot, its parent's place among those decoded. */
  private int[] parents = {};

  /** {@code record} decodes records for just this field, into {@code column}. */
  CarriedDecoder(FieldDecoder record, Column column, Carry carry, RecordType type) {
    super(column, record.site);
    this.record = record;
    this.carry = carry;
    this.type = type;
  }

  /** Only fills: the inner decoder resets the shared column and masks the short records. */
  @Override
  public void decode(Slots slots, int offset) {
    fill(slots, offset);
  }

  @Override
  public void fill(Slots slots, int offset) {
    starts = Words.scratch(starts, slots.count);
    rows = Words.scratch(rows, slots.count);
    parents = Words.scratch(parents, slots.count);
    int count = 0;
    int last = Carry.NONE;
    for (int slot = 0; slot < slots.count; slot++) {
      int source = carry.sourceOf(type, slots.row(slot));
      if (slot == 0 || source != last) {
        starts[count] = source == Carry.NONE ? Slots.ABSENT : slots.records.starts()[source];
        rows[count++] = Math.max(0, source);
        last = source;
      }
      parents[slot] = count - 1;
    }
    record.decode(Slots.of(slots.records).elements(starts, count, rows), 0);
    column.repeat(parents, slots.count);
    faults.reset(slots.records.listsFaults);
    for (int slot = 0; slot < slots.count && !record.faults.isEmpty(); slot++) {
      if (record.faults.has(parents[slot])) {
        faults.add(slot, record.faults, parents[slot], BadValue::asInherited);
      }
    }
  }
}
