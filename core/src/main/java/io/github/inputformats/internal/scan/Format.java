package io.github.inputformats.internal.scan;

import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.io.Storage;
import io.github.inputformats.internal.option.Option;
import io.github.inputformats.internal.option.Options;
import java.util.List;

/** A file format: the options that it takes, and what they resolve to. It has no state. */
public interface Format {
  /**
   * What a format may look at, beyond its options.
   *
   * @param declared the columns of a given schema, which a table with no files yet has nothing but
   */
  record Evidence(List<SourceFile> files, Storage storage, StructOf declared) {
    public Evidence(List<SourceFile> files, Storage storage) {
      this(files, storage, StructOf.of());
    }
  }

  List<Option<?>> options();

  /** Checks the options against each other. This is the last place that sees them. */
  ResolvedFormat resolve(Options options, Evidence evidence);

  /** Whether blocks carry each record's number in its file. */
  default boolean numbersRecords() {
    return false;
  }

  /** Whether a MapFile directory counts as one file. */
  default boolean readsMapFiles() {
    return false;
  }
}
