package io.github.inputformats.internal.layout.encode;

import io.github.inputformats.internal.layout.RecordKind;
import io.github.inputformats.internal.layout.encode.value.Values;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Encodes each row as one record of a format.
 *
 * @param lastKind tells which types of the layout's tree the latest record is
 */
public record RowEncoder(Function<Values, byte[]> records, Supplier<RecordKind> lastKind) {
  public byte[] encode(Values row) {
    return records.apply(row);
  }

  /** An encoder that does more to the rows or the bytes, and calls this one for each row. */
  public RowEncoder inside(Function<Values, byte[]> outer) {
    return new RowEncoder(outer, lastKind);
  }
}
