package io.github.inputformats.internal.scan;

import io.github.inputformats.internal.column.Column;
import java.util.List;

/** Decodes blocks into the same columns, again and again. */
public interface BlockDecoder {
  /**
   * The selected columns, in the order selected. The list stays the same between blocks, unless a
   * new file needs another decoder.
   */
  List<Column> columns();

  /** Fills the columns, and returns the number of rows. */
  int decode(RecordBlock block);

  /** The record of the last block that a row came from. */
  int recordOf(int row);

  /** The records of the last block that were dropped, or given nulls, for a bad value. */
  int badRecords();
}
