package io.github.inputformats.internal.layout.decode.struct;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.layout.decode.slot.Faults;
import io.github.inputformats.internal.layout.decode.slot.FieldDecoder;
import io.github.inputformats.internal.layout.decode.slot.Slots;
import io.github.inputformats.internal.layout.field.Repeated;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An array: the elements in use, of all slots, are decoded as one column. */
final class ArrayDecoder extends FieldDecoder {
  private final Repeated type;
  private final FieldDecoder element;
  private final @Nullable ReferenceDecoder limit;
  private final String badCount;
  private final ElementMemory memory;
  private int[] starts = {};
  private int[] owners = {};

  ArrayDecoder(
      Faults.Site site,
      Repeated type,
      FieldDecoder element,
      @Nullable ReferenceDecoder limit,
      ElementMemory memory) {
    super(new Column(new ColumnType.ArrayOf(element.column.type()), List.of(element.column)), site);
    this.type = type;
    this.element = element;
    this.limit = limit;
    this.memory = memory;
    badCount = "are not a count from 0 to " + type.length() + " for " + site.name();
  }

  @Override
  public boolean readsCutValues() {
    return true;
  }

  @Override
  public void fill(Slots slots, int offset) {
    if (limit != null) {
      limit.decode(slots);
    }
    if (slots.count * type.length() > starts.length) {
      memory.add(
          (long) slots.count * type.length() - starts.length,
          type.element(),
          site,
          slots.bytes.length);
    }
    starts = Words.scratch(starts, slots.count * type.length());
    owners = Words.scratch(owners, slots.count * type.length());
    int stride = type.element().width() + type.gap();
    int elements = 0;
    for (int slot = 0; slot < slots.count; slot++) {
      int length = length(slots, slot);
      if (length < 0) {
        column.setNull(slot);
      }
      column.starts[slot] = elements;
      for (int i = 0; i < length; i++, elements++) {
        starts[elements] = slots.starts[slot] + offset + i * stride;
        owners[elements] = slot;
      }
      column.ends[slot] = elements;
    }
    element.decode(slots.elements(starts, elements, owners), 0);
    faults.addElements(element.faults, owners, column);
  }

  /** The number of elements in use, or -1 for a null array. */
  private int length(Slots slots, int slot) {
    if (slots.starts[slot] == Slots.ABSENT) {
      return -1;
    }
    return limit == null
        ? type.length()
        : limit.count(slots, slot, type.length(), faults, badCount);
  }
}
