package io.github.inputformats.internal.layout.decode.struct;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.layout.decode.slot.Faults;
import io.github.inputformats.internal.layout.decode.slot.FieldDecoder;
import io.github.inputformats.internal.layout.decode.slot.Slots;
import io.github.inputformats.internal.layout.field.Reference;

/** The value, for each slot, of the earlier field that a {@code when} or {@code limit} names. */
final class ReferenceDecoder {
  private final Reference reference;
  private final FieldDecoder decoder;

  ReferenceDecoder(Reference reference, FieldDecoder decoder) {
    this.reference = reference;
    this.decoder = decoder;
  }

  Column column() {
    return decoder.column;
  }

  void decode(Slots slots) {
    decoder.decode(places(slots), reference.field().offset());
  }

  private Slots places(Slots slots) {
    return slots.enclosingStruct(reference.depth()).from(reference.field().anchor());
  }

  /**
   * The slot of {@link #column} for this slot, or -1 if it is null. A fault passes to {@code
   * faults}.
   */
  int find(Slots slots, int slot, Faults faults) {
    int own = slots.enclosingSlot(reference.depth(), slot);
    if (!decoder.column.isNull(own)) {
      return own;
    }
    if (decoder.faults.has(own)) {
      faults.add(slot, decoder.faults, own, value -> value.of(reference));
    }
    return -1;
  }

  /** The field's value as a count of at most {@code most}, or -1 if it is null or bad. */
  int count(Slots slots, int slot, int most, Faults faults, String outOfRange) {
    int own = find(slots, slot, faults);
    if (own < 0) {
      return -1;
    }
    long count = decoder.column.numbers[own];
    if (decoder.column.isWide(own) || count < 0 || count > most) {
      reject(slots, slot, faults, outOfRange);
      return -1;
    }
    return (int) count;
  }

  /**
   * Reports a fault in a slot whose counter decoded correctly but cannot be used, such as a count
   * that is out of range.
   */
  void reject(Slots slots, int slot, Faults faults, String problem) {
    int start = places(slots).starts[slots.enclosingSlot(reference.depth(), slot)];
    faults.add(slot, decoder.site, start + reference.field().offset(), problem, "", reference);
  }
}
