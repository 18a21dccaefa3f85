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
    return new Slots(records, records.starts, records.count, null, null, NOT_A_STRUCT);
  }

  /** The same slots, as the starts of a struct at this depth. */
  Slots struct(int[] structStarts, int structDepth) {
    return new Slots(records, structStarts, count, this, null, structDepth);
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
