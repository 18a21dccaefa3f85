package io.github.inputformats.internal.layout.encode;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.encode.value.TextEncoder;
import io.github.inputformats.internal.redact.StoredValues;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The record being written. Bytes that no field fills are spaces under a copybook or a layout of
 * text, and otherwise zeros.
 */
final class Draft {
  byte[] bytes = {};

  /** How many bytes have been reserved. */
  int length;

  /** How many bytes hold padding or values. It may be more than are reserved. */
  private int padded;

  private final @Nullable TextEncoder spaces;
  private final int most;

  Draft(RecordSchema schema, int most) {
    this.most = most;
    spaces = schema.padsWithSpaces() ? new TextEncoder(0, schema.charset()) : null;
  }

  /** Whether the record has only spaces from this place to its end. */
  boolean isBlank(int from, int end) {
    return spaces != null
        && IntStream.range(from, end).allMatch(at -> bytes[at] == spaces.spaceAt(at));
  }

  /** Starts the next record, padded to the last one's length: one fill is quicker than many. */
  void clear() {
    int last = length;
    length = 0;
    padded = 0;
    padTo(last);
  }

  /** Makes the record at least this long. */
  void reserve(long end) {
    if (end <= length) {
      return;
    }
    if (end > most) {
      throw new InputException(
          "Cannot write a row that takes at least %s bytes, since a record has at most %s. Shorten its values, or raise recordLength or maxRecordBytes."
              .formatted(StoredValues.mark(end), most));
    }
    if (end > padded) {
      bytes = Words.grown(bytes, end);
      padTo((int) end);
    }
    length = (int) end;
  }

  /** Puts padding in place of all that has been written from here on. */
  void blankFrom(int from) {
    padded = from;
    padTo(length);
  }

  private void padTo(int end) {
    if (spaces == null) {
      Arrays.fill(bytes, padded, end, (byte) 0);
    } else {
      spaces.pad(bytes, 0, padded, end);
    }
    padded = end;
  }
}
