package io.github.inputformats.spark.table;

import io.github.inputformats.internal.option.Option;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;

/** How a format writes. */
public interface Output {
  /**
   * Where the rows go, within the request's path.
   *
   * @param replacedFolders folders whose old files are deleted though the mode is Append; this is
   *     how an INSERT OVERWRITE replaces only some partitions
   */
  record Target(List<String> partitionColumns, SaveMode mode, Set<String> replacedFolders) {
    public Target(List<String> partitionColumns, SaveMode mode) {
      this(partitionColumns, mode, Set.of());
    }
  }

  /** The options of a write, beside those of the format's reads. */
  List<Option<?>> options();

  /** Whether an overwrite replaces only the partitions that get rows. */
  boolean overwritesDynamically(Request request);

  /** Refuses options and columns that cannot be written, and touches nothing. */
  void check(Request request, Dataset<Row> rows, List<String> partitionColumns);

  void write(Request request, Dataset<Row> rows, Target target);
}
