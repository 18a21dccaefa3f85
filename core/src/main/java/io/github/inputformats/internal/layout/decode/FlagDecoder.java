package io.github.inputformats.internal.layout.decode;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.column.ColumnType;
import org.jspecify.annotations.Nullable;

/** A boolean. */
final class FlagDecoder extends DerivedDecoder {
  FlagDecoder(FieldDecoder number) {
    super(ColumnType.Scalar.BOOLEAN, number);
  }

  @Override
  @Nullable String derive(Column from, int slot) {
    column.numbers[slot] = from.numbers[slot];
    return from.numbers[slot] >>> 1 == 0 ? null : "are not a bool, which is 0 or 1";
  }
}
