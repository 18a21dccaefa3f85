package io.github.inputformats.internal.layout.decode.struct;

import io.github.inputformats.internal.layout.decode.slot.Faults;
import io.github.inputformats.internal.layout.field.FieldType;
import io.github.inputformats.internal.layout.field.Group;
import io.github.inputformats.internal.message.Heap;

/**
 * Counts the memory that one task's decoders need for array elements, so that a huge array is
 * refused before it is allocated.
 */
final class ElementMemory {
  /** An element's start, and the slot that owns it. */
  private static final int BYTES_PER_ELEMENT = 8;

  /** A value's number or its range of bytes, and whether it is null. */
  private static final int BYTES_PER_VALUE = 9;

  private long held;

  /**
   * Counts more elements of an array, and fails if they and the block's bytes would take too much
   * of the heap.
   */
  void add(long elements, FieldType element, Faults.Site array, int blockBytes) {
    held += elements * (BYTES_PER_ELEMENT + BYTES_PER_VALUE * valuesIn(element));
    Heap.require(
        held + blockBytes,
        () -> "Decoding field " + array.name() + " of one record",
        "read the array as bytes, or in shorter records");
  }

  /** An inner array counts as one, since its own decoder adds its elements. */
  private static long valuesIn(FieldType type) {
    return type instanceof Group group
        ? group.fields().stream().mapToLong(field -> valuesIn(field.type())).sum()
        : 1;
  }
}
