package io.github.inputformats.spark.source;

import io.github.inputformats.option.Option;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;

/** How a format writes. */
public interface Output {
  /** The options of a write, beside those of the format's reads. */
  List<Option<?>> options();

  void write(Request request, Dataset<Row> rows, List<String> partitionColumns, SaveMode mode);
}
