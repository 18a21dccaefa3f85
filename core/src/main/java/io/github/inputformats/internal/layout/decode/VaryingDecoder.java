package io.github.inputformats.internal.layout.decode;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.layout.FieldType;
import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.layout.Repeated;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Text, bytes or an array whose size differs from record to record. */
final class VaryingDecoder extends FieldDecoder {
  private final FieldType type;
  private final int depth;
  private final Ruler ruler;

  /** Null for text and bytes. */
  private final @Nullable FieldDecoder element;

  private final LongConsumer addElement = this::addElement;
  private int[] starts = {};
  private int[] owners = {};
  private int elements;
  private int owner;

  VaryingDecoder(
      Faults.Site site, FieldType type, @Nullable FieldDecoder element, int depth, Ruler ruler) {
    super(
        element == null
            ? new Column(type.columnType())
            : new Column(new ColumnType.ArrayOf(element.column.type()), List.of(element.column)),
        site);
    this.type = type;
    this.element = element;
    this.depth = depth;
    this.ruler = ruler;
  }

  @Override
  int leastHeld() {
    return Math.min(1, type.leastWidth());
  }

  @Override
  boolean readsCutValues() {
    return true;
  }

  @Override
  void fill(Slots slots, int offset) {
    elements = 0;
    for (int slot = 0; slot < slots.count; slot++) {
      if (slots.starts[slot] == Slots.ABSENT || !locate(slots, slot, slots.starts[slot] + offset)) {
        column.setNull(slot);
        column.starts[slot] = 0;
        column.ends[slot] = 0;
      }
    }
    if (element == null) {
      column.bytes = slots.bytes;
      return;
    }
    element.decode(slots.elements(starts, elements, owners), 0);
    for (int bad = element.faults.next(0); bad >= 0; bad = element.faults.next(bad + 1)) {
      faults.add(owners[bad], element.faults, bad);
    }
  }

  /** Sets a slot's range of bytes or of elements, or returns false if it is null. */
  private boolean locate(Slots slots, int slot, int at) {
    slots.align(ruler, slot);
    if (!ruler.hasValue(type, at)) {
      return false;
    }
    int first = elements;
    owner = slot;
    long end =
        type instanceof Repeated array
            ? ruler.arrayEnd(array, at, depth, addElement)
            : ruler.end(type, at, depth);
    if (end == Ruler.UNKNOWN) {
      elements = first;
      ruler.report(faults, slot);
      return false;
    }
    column.starts[slot] = element == null ? at : first;
    column.ends[slot] = element == null ? (int) end : elements;
    return true;
  }

  private void addElement(long start) {
    if (elements == starts.length) {
      if (elements > 2 * Layout.MOST_VALUES) {
        throw new InputException(
            "Field %s has over %s elements in a record, which is the limit. Read it as bytes."
                .formatted(site.name(), Layout.MOST_VALUES));
      }
      starts = Arrays.copyOf(starts, 2 * elements + 16);
      owners = Arrays.copyOf(owners, starts.length);
    }
    starts[elements] = (int) Math.min(start, Words.LARGEST_ARRAY);
    owners[elements++] = owner;
  }
}
