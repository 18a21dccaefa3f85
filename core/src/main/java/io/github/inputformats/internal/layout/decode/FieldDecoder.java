package io.github.inputformats.internal.layout.decode;

import io.github.inputformats.internal.column.Column;

/** Decodes one field of every slot into its column. A bad value is null there, and a fault. */
abstract class FieldDecoder {
  final Column column;
  final Faults faults = new Faults();
  final Faults.Site site;

  FieldDecoder(Column column, Faults.Site site) {
    this.column = column;
    this.site = site;
  }

  /** Decodes the field at {@code offset} from each slot's start. */
  void decode(Slots slots, int offset) {
    column.reset(slots.count);
    faults.clear();
    fill(slots, offset);
  }

  abstract void fill(Slots slots, int offset);

  final void reject(int slot, int position, String problem) {
    column.setNull(slot);
    faults.add(slot, site, position, problem);
  }
}
