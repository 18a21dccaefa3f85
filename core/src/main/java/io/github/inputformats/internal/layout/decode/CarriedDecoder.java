package io.github.inputformats.internal.layout.decode;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.column.Words;

/**
 * A field with {@code carry}. Each row's value is decoded from the record that it stays from, with
 * that record's faults.
 */
final class CarriedDecoder extends FieldDecoder {
  private final FieldDecoder record;
  private final Carry carry;
  private final int level;
  private int[] starts = {};
  private int[] rows = {};

  /** {@code record} decodes records for just this field, into {@code column}. */
  CarriedDecoder(FieldDecoder record, Column column, Carry carry, int level) {
    super(column, record.site);
    this.record = record;
    this.carry = carry;
    this.level = level;
  }

  @Override
  void decode(Slots slots, int offset) {
    fill(slots, offset);
  }

  @Override
  void fill(Slots slots, int offset) {
    starts = Words.scratch(starts, slots.count);
    rows = Words.scratch(rows, slots.count);
    for (int slot = 0; slot < slots.count; slot++) {
      int source = carry.sources[level][slots.row(slot)];
      starts[slot] = source == Carry.NONE ? Slots.ABSENT : slots.records.starts[source];
      rows[slot] = Math.max(0, source);
    }
    record.decode(Slots.of(slots.records).elements(starts, slots.count, rows), 0);
    faults.clear();
    faults.addAll(record.faults);
  }
}
