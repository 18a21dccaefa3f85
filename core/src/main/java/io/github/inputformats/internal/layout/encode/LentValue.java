package io.github.inputformats.internal.layout.encode;

import io.github.inputformats.internal.column.ColumnType;

/**
 * A number's digits or a string's bytes, in one holder that is filled again and again. Boxing each
 * value would cost about as much as encoding it. The bytes are the row's own, and last only as long
 * as that.
 */
public final class LentValue {
  /** The type of the column that it is filled from. */
  public final ColumnType type;

  byte[] utf8 = {};
  int start;
  int end;
  private long digits;
  private int scale;

  LentValue(ColumnType type) {
    this.type = type;
  }

  public void setNumber(long unscaled, int places) {
    digits = unscaled;
    scale = places;
  }

  public void setText(byte[] bytes, int from, int length) {
    // Storing a reference makes work for the garbage collector, and the array is nearly always the
    // same.
    if (utf8 != bytes) {
      utf8 = bytes;
    }
    start = from;
    end = from + length;
  }

  /** The digits at a field's scale, or {@link SmallDecimal#OTHER}. */
  long unscaled(int fieldScale) {
    return SmallDecimal.shifted(digits, fieldScale - scale);
  }
}
