package io.github.inputformats.internal.layout.decode;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.column.Words;
import java.util.List;

/** A struct, or the record itself. */
final class StructDecoder extends FieldDecoder {
  /** A member's decoder, and the member's offset. */
  record Part(FieldDecoder decoder, int offset) {
    void decode(Slots slots) {
      decoder.decode(slots, offset);
    }
  }

  private final List<Part> parts;
  private final List<Overlay> overlays;
  private final int depth;
  private int[] starts = {};

  /** The column's children are those of the parts and overlays that are selected. */
  StructDecoder(
      Column column, Faults.Site site, List<Part> parts, List<Overlay> overlays, int depth) {
    super(column, site);
    this.parts = parts;
    this.overlays = overlays;
    this.depth = depth;
  }

  @Override
  void fill(Slots slots, int offset) {
    // A whole record needs no offsets of its own: it starts where its slot does.
    Slots own = slots.struct(depth == 0 ? slots.starts : ownStarts(slots, offset), depth);
    for (Part part : parts) {
      part.decode(own);
      faults.addAll(part.decoder().faults);
    }
    for (Overlay overlay : overlays) {
      overlay.decode(own, faults);
    }
  }

  private int[] ownStarts(Slots slots, int offset) {
    starts = Words.scratch(starts, slots.count);
    for (int slot = 0; slot < slots.count; slot++) {
      boolean absent = slots.starts[slot] == Slots.ABSENT;
      starts[slot] = absent ? Slots.ABSENT : slots.starts[slot] + offset;
      if (absent) {
        column.setNull(slot);
      }
    }
    return starts;
  }
}
