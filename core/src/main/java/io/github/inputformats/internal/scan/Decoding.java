package io.github.inputformats.internal.scan;

import io.github.inputformats.internal.column.ColumnType.StructOf;
import java.util.Set;

/** How one format, with its options applied, turns records into columns. */
public interface Decoding {
  StructOf columns();

  /** The columns that a query gets only by naming them. */
  default StructOf hiddenColumns() {
    return StructOf.of();
  }

  /** A decoder of just these columns, and of just these members of their structs. */
  BlockDecoder decoder(StructOf selected);

  /** The same, which may leave out the rows that fail the filter. */
  default BlockDecoder decoder(StructOf selected, RowFilter filter) {
    return decoder(selected);
  }

  /** The columns that a filter can spare some work on. */
  default StructOf filterableColumns() {
    return StructOf.of();
  }

  /** Whether the records' bytes must be read to give these columns. */
  default boolean needsBytes(StructOf selected) {
    return !selected.members().isEmpty();
  }

  /** The columns that are never null, which spares Spark's generated loop its checks. */
  default Set<String> neverNull() {
    return Set.of();
  }

  /** The format's framing, with its cuts moved if rows depend on earlier records. */
  default Framing adapt(Framing framing) {
    return framing;
  }

  /** Whether every record becomes a row, whatever the records around it. */
  default boolean keepsEveryRecord() {
    return true;
  }

  /** The most records that may be decoded at once, so that memory stays bounded. */
  default int recordsPerBlock() {
    return Integer.MAX_VALUE;
  }
}
