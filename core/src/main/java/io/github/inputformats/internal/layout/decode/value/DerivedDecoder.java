package io.github.inputformats.internal.layout.decode.value;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.layout.decode.slot.FieldDecoder;
import io.github.inputformats.internal.layout.decode.slot.Slots;
import org.jspecify.annotations.Nullable;

/** Works out a value from another decoder's. Where that value is null or bad, so is the result. */
abstract class DerivedDecoder extends FieldDecoder {
  private final FieldDecoder stored;

  DerivedDecoder(ColumnType type, FieldDecoder stored) {
    super(new Column(type), stored.site);
    this.stored = stored;
  }

  /** Sets a slot from the stored value, which is not null. Returns the problem, or null. */
  abstract @Nullable String derive(Column from, int slot);

  @Override
  public final boolean isNullByClause(int slot) {
    return stored.isNullByClause(slot);
  }

  @Override
  public final void fill(Slots slots, int offset) {
    stored.decode(slots, offset);
    faults.addAll(stored.faults);
    Column from = stored.column;
    boolean isText = from.type() == ColumnType.Scalar.STRING;
    for (int slot = 0; slot < slots.count; slot++) {
      if (from.isNull(slot) || (isText && from.starts[slot] == from.ends[slot])) {
        column.setNull(slot);
      } else {
        String problem = derive(from, slot);
        if (problem != null) {
          reject(slot, slots.starts[slot] + offset, problem);
        }
      }
    }
  }
}
