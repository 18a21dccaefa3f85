package io.github.inputformats.internal.scan.slice;

/** The records of a file, each {@code length} bytes after the one before. */
public record RecordGrid(long firstOffset, int length, long records) {
  /** The number of the first record that starts at or after {@code offset}. */
  public long indexAt(long offset) {
    return offset <= firstOffset ? 0 : Math.min(records, (offset - firstOffset - 1) / length + 1);
  }

  public long offsetOf(long index) {
    return firstOffset + index * length;
  }
}
