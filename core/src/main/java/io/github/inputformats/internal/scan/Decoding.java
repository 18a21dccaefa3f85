package io.github.inputformats.internal.scan;

import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.column.match.Condition;
import java.util.Optional;

/**
 * How one format, with its options applied, turns records into columns. The default methods only
 * call the abstract ones, so a wrapper need not override them.
 */
public interface Decoding {
  RowShape shape();

  /**
   * A decoder of just these columns, and of just these members of their structs. It may leave out
   * the rows that fail the filter.
   */
  BlockDecoder decoder(StructOf selected, Condition<ColumnTest> filter);

  /** A finder for one reader's use; empty unless the records form a tree. */
  Optional<TreeFinder> treeFinder();

  default BlockDecoder decoder(StructOf selected) {
    return decoder(selected, Condition.always());
  }

  default StructOf columns() {
    return shape().columns();
  }
}
