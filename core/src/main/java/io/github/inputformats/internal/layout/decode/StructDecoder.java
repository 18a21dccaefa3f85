package io.github.inputformats.internal.layout.decode;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.layout.Field;
import io.github.inputformats.internal.layout.Group;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A struct, or the record itself. */
final class StructDecoder extends FieldDecoder {
  /** A member, and its decoder. */
  record Part(FieldDecoder decoder, Field field) {
    void decode(Slots slots) {
      decoder.decode(slots.from(field.after()), field.offset());
    }
  }

  private final Group type;
  private final List<Part> parts;

  private final int depth;
  private final Ruler ruler;

  /** Null if no field moves, or none is decoded. */
  private final int @Nullable [][] marks;

  private int[] starts = {};

  /** The column's children are those of the parts that are selected. */
  StructDecoder(
      Column column, Faults.Site site, Group type, List<Part> parts, int depth, Ruler ruler) {
    super(column, site);
    this.type = type;
    this.parts = parts;

    this.depth = depth;
    this.ruler = ruler;
    boolean anyMoves = type.stored().stream().anyMatch(field -> field.after() > 0);
    marks = anyMoves && !parts.isEmpty() ? new int[type.marks()][0] : null;
  }

  /** A count needs no field, and its blocks have no bytes. */
  @Override
  void decode(Slots slots, int offset) {
    if (depth > 0 || !parts.isEmpty()) {
      super.decode(slots, offset);
    }
  }

  @Override
  int leastHeld() {
    return depth == 0 ? 0 : Math.min(1, type.leastWidth());
  }

  @Override
  boolean readsCutValues() {
    return true;
  }

  @Override
  void fill(Slots slots, int offset) {
    // A whole record needs no offsets of its own: it starts where its slot does.
    int[] structStarts = depth == 0 ? slots.starts : ownStarts(slots, offset);
    if (marks != null) {
      findMarks(slots, structStarts, marks);
    }
    Slots own = slots.struct(structStarts, depth, marks);
    for (Part part : parts) {
      part.decode(own);
      faults.addAll(part.decoder().faults);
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

  private void findMarks(Slots slots, int[] structStarts, int[][] places) {
    Arrays.setAll(places, mark -> Words.scratch(places[mark], slots.count));
    for (int slot = 0; slot < slots.count; slot++) {
      boolean present = structStarts[slot] != Slots.ABSENT;
      if (present) {
        slots.align(ruler, slot);
        if (ruler.end(type, structStarts[slot], depth) == Ruler.UNKNOWN) {
          ruler.report(faults, slot);
        }
      }
      for (int mark = 1; mark < places.length; mark++) {
        places[mark][slot] = present ? ruler.mark(depth, mark) : Slots.ABSENT;
      }
    }
  }
}
