package io.github.inputformats.internal.layout.decode;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * The places in a buffer that one decoder reads: a record each, or an array element each. A start
 * of {@link #ABSENT} is a slot with no value.
 */
final class Slots {
  static final int ABSENT = -1;

  private static final int NOT_A_STRUCT = -1;

  final LaidRecords records;
  final byte[] bytes;
  final int[] starts;
  final int count;

  private final @Nullable Slots parent;
  private final int @Nullable [] parentSlots;
  private final int depth;

  /** Of a struct in which fields move: the place of each mark in each slot. */
  private int @Nullable [][] marks;

  /** Set on the records themselves, if a field may pass their ends. */
  private int @Nullable [] ends;

  private Slots(
      LaidRecords records,
      int[] starts,
      int count,
      @Nullable Slots parent,
      int @Nullable [] parentSlots,
      int depth) {
    this.records = records;
    this.bytes = records.bytes;
    this.starts = starts;
    this.count = count;
    this.parent = parent;
    this.parentSlots = parentSlots;
    this.depth = depth;
  }

  static Slots of(LaidRecords records) {
    Slots slots = new Slots(records, records.starts, records.count, null, null, NOT_A_STRUCT);
    slots.ends = records.ends;
    return slots;
  }

  /** One value, which is known to fit. */
  static Slots single(LaidRecords records, int[] start) {
    return new Slots(records, start, 1, null, null, NOT_A_STRUCT);
  }

  /** The row of the laid records that holds a slot. */
  int row(int slot) {
    if (parent == null) {
      return slot;
    }
    return parent.row(parentSlots == null ? slot : parentSlots[slot]);
  }

  /** Where a slot's record ends. */
  int end(int slot) {
    if (parent != null) {
      return parent.end(parentSlots == null ? slot : parentSlots[slot]);
    }
    return ends == null ? bytes.length : ends[slot];
  }

  /** Whether a field can pass its record's end. */
  boolean mayBeCut() {
    return parent == null ? ends != null && !records.isPadded() : parent.mayBeCut();
  }

  /** These slots of a struct, each starting at one of its marks. */
  Slots from(int mark) {
    return mark == 0 ? this : masked(requireNonNull(marks)[mark]);
  }

  /** Puts the ruler on a slot's record, inside all the structs around the slot. */
  void align(Ruler ruler, int slot) {
    if (parent == null) {
      ruler.lay(records, end(slot));
      return;
    }
    parent.align(ruler, parentSlots == null ? slot : parentSlots[slot]);
    if (depth != NOT_A_STRUCT) {
      int known = marks == null ? 1 : marks.length;
      long[] places = ruler.enter(depth, known, starts[slot]);
      for (int mark = 1; mark < known; mark++) {
        places[mark] = requireNonNull(marks)[mark][slot];
      }
    }
  }

  /** The same slots, as the starts of a struct at this depth. */
  Slots struct(int[] structStarts, int structDepth, int @Nullable [][] structMarks) {
    Slots struct = new Slots(records, structStarts, count, this, null, structDepth);
    struct.marks = structMarks;
    return struct;
  }

  /** The same slots, with some of them absent. */
  Slots masked(int[] maskedStarts) {
    return new Slots(records, maskedStarts, count, this, null, NOT_A_STRUCT);
  }

  /** Array elements, each belonging to the slot that {@code owners} gives. */
  Slots elements(int[] elementStarts, int elementCount, int[] owners) {
    return new Slots(records, elementStarts, elementCount, this, owners, NOT_A_STRUCT);
  }

  Slots enclosingStruct(int structDepth) {
    return depth == structDepth ? this : requireNonNull(parent).enclosingStruct(structDepth);
  }

  /** The slot of {@link #enclosingStruct} that holds this slot. */
  int enclosingSlot(int structDepth, int slot) {
    if (depth == structDepth) {
      return slot;
    }
    return requireNonNull(parent)
        .enclosingSlot(structDepth, parentSlots == null ? slot : parentSlots[slot]);
  }
}
