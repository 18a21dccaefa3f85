package io.github.inputformats.internal.layout.decode.locate;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.layout.RecordSchema.Reading;
import io.github.inputformats.internal.layout.decode.slot.FieldDecoder;
import io.github.inputformats.internal.layout.decode.slot.PreparedRecords;
import io.github.inputformats.internal.layout.decode.slot.Slots;
import io.github.inputformats.internal.layout.decode.value.ValueDecoders;
import io.github.inputformats.internal.layout.field.BinaryInteger;
import io.github.inputformats.internal.layout.field.Endian;
import io.github.inputformats.internal.layout.field.Field;
import org.jspecify.annotations.Nullable;

/** Reads one field of one record at a time, for code that needs its value to find what follows. */
public final class FieldReader {
  private final FieldDecoder decoder;
  private final int[] start = new int[1];

  /** Set for a plain binary integer, which needs no decoder. */
  private final @Nullable BinaryInteger integer;

  private final PreparedRecords plain = new PreparedRecords();
  private @Nullable Slots slot;
  private long number;

  public FieldReader(Field field, Reading reading) {

    decoder = ValueDecoders.of(field.type(), field.name(), reading);
    integer =
        field.type() instanceof BinaryInteger binary && binary.isCount() && binary.scale() == 0
            ? binary
            : null;
  }

  /** Reads a whole number into {@link #number}, or returns false if it is null or bad. */
  public boolean readNumber(byte[] bytes, int at) {
    plain.use(bytes);
    return readNumber(plain, at);
  }

  /** The column whose first slot is the value at a place. */
  public Column read(byte[] bytes, int at) {
    plain.use(bytes);
    decode(plain, at);
    return decoder.column;
  }

  boolean readNumber(PreparedRecords records, int at) {
    if (integer == null) {
      boolean read = decode(records, at);
      number = decoder.column.isWide(0) ? Long.MAX_VALUE : decoder.column.numbers[0];
      return read;
    }
    int unused = Long.SIZE - Byte.SIZE * integer.width();
    long word = Words.load(records.bytes(), at);
    word = integer.order() == Endian.BIG ? Long.reverseBytes(word) : word << unused;
    number = integer.signed() ? word >> unused : word >>> unused;
    // An unsigned value that overflows a long becomes Long.MAX_VALUE, which is too large for any
    // size or count.
    number = integer.signed() || number >= 0 ? number : Long.MAX_VALUE;
    return true;
  }

  public long number() {
    return number;
  }

  /** The column whose first slot {@link #decode} sets. */
  Column column() {
    return decoder.column;
  }

  /** What was wrong with the last value that could not be read; null if it was only blank. */
  public @Nullable String problem() {
    return decoder.faults.has(0) ? decoder.faults.problem(0) : null;
  }

  /** Decodes the value at a place, and tells whether it is neither null nor bad. */
  boolean decode(PreparedRecords records, int at) {
    if (slot == null || slot.records != records || slot.bytes != records.bytes()) {
      slot = Slots.single(records, start);
    }
    start[0] = at;
    decoder.decode(slot, 0);
    return !decoder.column.isNull(0);
  }
}
