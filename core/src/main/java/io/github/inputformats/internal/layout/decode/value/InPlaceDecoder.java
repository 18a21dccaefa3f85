package io.github.inputformats.internal.layout.decode.value;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.layout.decode.slot.Faults;
import io.github.inputformats.internal.layout.decode.slot.FieldDecoder;
import io.github.inputformats.internal.layout.decode.slot.Slots;
import io.github.inputformats.internal.layout.field.BinaryFloat;
import io.github.inputformats.internal.layout.field.BinaryInteger;
import io.github.inputformats.internal.layout.field.Endian;
import io.github.inputformats.internal.layout.field.Field;
import io.github.inputformats.internal.layout.field.FieldType;
import java.util.Optional;

/**
 * Decodes a top-level int, long, float or double. Nothing is copied: the column reads the value
 * straight from the block.
 */
public final class InPlaceDecoder extends FieldDecoder {
  private final boolean bigEndian;

  private InPlaceDecoder(Field field, Endian order) {
    super(
        new Column(field.type().columnType()), new Faults.Site(field.name(), field.type().width()));
    bigEndian = order == Endian.BIG;
  }

  /** The decoder of a top-level field, if its bytes are those of a Java primitive. */
  public static Optional<FieldDecoder> of(Field field) {
    FieldType type = field.type();
    Endian order = null;
    if (type instanceof BinaryInteger integer && integer.signed() && integer.scale() == 0) {
      order = integer.order();
    } else if (type instanceof BinaryFloat real && real.form() == BinaryFloat.Form.IEEE) {
      order = real.order();
    }
    boolean primitive = type.width() == Integer.BYTES || type.width() == Long.BYTES;
    return order != null && primitive && field.when() == null && field.anchor() == 0
        ? Optional.of(new InPlaceDecoder(field, order))
        : Optional.empty();
  }

  @Override
  public void fill(Slots slots, int offset) {
    column.readInPlace(slots.bytes, slots.starts, offset, bigEndian);
    // A slot is absent only if the format rejected its record, or the record is short.
    boolean anyAbsent = !slots.records.faults.isEmpty() || slots.mayBeCut();
    for (int slot = 0; anyAbsent && slot < slots.count; slot++) {
      if (slots.starts[slot] == Slots.ABSENT) {
        column.setNull(slot);
      }
    }
  }
}
