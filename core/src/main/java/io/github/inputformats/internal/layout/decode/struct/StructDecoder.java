package io.github.inputformats.internal.layout.decode.struct;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.layout.decode.locate.FieldLocator;
import io.github.inputformats.internal.layout.decode.slot.Faults;
import io.github.inputformats.internal.layout.decode.slot.FieldDecoder;
import io.github.inputformats.internal.layout.decode.slot.Slots;
import io.github.inputformats.internal.layout.field.Field;
import io.github.inputformats.internal.layout.field.Group;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A struct, or the record itself. */
final class StructDecoder extends FieldDecoder {
  /** A member, and its decoder. The field's place is copied here to save a load for each block. */
  record Part(FieldDecoder decoder, Field field, int anchor, int offset) {
    Part(FieldDecoder decoder, Field field) {
      this(decoder, field, field.anchor(), field.offset());
    }

    void decode(Slots slots) {
      decoder.decode(slots.from(anchor), offset);
    }
  }

  private final Group type;
  private final Part[] parts;

  private final int depth;
  private final FieldLocator locator;

  /** Null if no field moves, or none is decoded. */
  private final int @Nullable [][] anchors;

  private int[] starts = {};

  /** The column's children are those of the parts that are selected. */
  StructDecoder(
      Column column,
      Faults.Site site,
      Group type,
      List<Part> parts,
      int depth,
      FieldLocator locator) {
    // If no field is needed, as in a count, the block has no bytes, so no slot can be masked.
    super(column, site, /* resetsAndMasks= */ depth > 0 || !parts.isEmpty());
    this.type = type;
    this.parts = parts.toArray(Part[]::new);

    this.depth = depth;
    this.locator = locator;
    boolean anyMoves = type.stored().stream().anyMatch(field -> field.anchor() > 0);
    anchors = anyMoves && !parts.isEmpty() ? new int[type.anchors()][0] : null;
  }

  @Override
  public int leastHeld() {
    return depth == 0 ? 0 : Math.min(1, type.leastWidth());
  }

  @Override
  public boolean readsCutValues() {
    return true;
  }

  @Override
  public void fill(Slots slots, int offset) {
    // A whole record needs no offsets of its own: it starts where its slot does.
    int[] structStarts = depth == 0 ? slots.starts : ownStarts(slots, offset);
    if (anchors != null) {
      findAnchors(slots, structStarts, anchors);
    }
    Slots own = slots.struct(structStarts, depth, anchors);
    for (Part part : parts) {
      part.decode(own);
      Faults found = part.decoder().faults;
      for (int slot = found.next(0); slot >= 0; slot = found.next(slot + 1)) {
        faults.add(slot, found, slot, value -> value.in(type, depth, part.field()));
      }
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

  private void findAnchors(Slots slots, int[] structStarts, int[][] places) {
    Arrays.setAll(places, anchor -> Words.scratch(places[anchor], slots.count));
    for (int slot = 0; slot < slots.count; slot++) {
      boolean present = structStarts[slot] != Slots.ABSENT;
      if (present) {
        slots.align(locator, slot);
        if (locator.end(type, structStarts[slot], depth) == FieldLocator.UNKNOWN) {
          locator.report(faults, slot);
        }
      }
      for (int anchor = 1; anchor < places.length; anchor++) {
        places[anchor][slot] = present ? locator.anchor(depth, anchor) : Slots.ABSENT;
      }
    }
  }
}
