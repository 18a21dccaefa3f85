package io.github.inputformats.spark.table;

import io.github.inputformats.internal.option.Option;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;

/** How a format writes. */
public interface Output {
  /**
   * Where the rows go, within the request's path.
   *
   * @param namedPartitions set if an INSERT OVERWRITE replaces only the partitions that it names;
   *     it lists their folders as they are when it is called
   */
  record Target(
      List<String> partitionColumns,
      SaveMode mode,
      Optional<Supplier<List<String>>> namedPartitions) {
    public Target(List<String> partitionColumns, SaveMode mode) {
      this(partitionColumns, mode, Optional.empty());
    }

    public boolean replacesAny() {
      return mode == SaveMode.Overwrite
          && namedPartitions.map(folders -> !folders.get().isEmpty()).orElse(true);
    }
  }

  /** The options of a write, beside those of the format's reads. */
  List<Option<?>> options();

  /** Whether an overwrite replaces only the partitions that get rows. */
  boolean overwritesDynamically(Request request);

  /** Refuses options and columns that cannot be written, and touches nothing. */
  void check(Request request, Dataset<Row> rows, List<String> partitionColumns);

  /** Returns the names of the new files, relative to the request's path. */
  Set<String> write(Request request, Dataset<Row> rows, Target target);
}
