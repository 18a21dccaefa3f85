package io.github.inputformats.spark.write;

import io.github.inputformats.internal.io.list.HiddenNames;
import io.github.inputformats.internal.option.Option;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;

/** The option that makes a write one file, under the name that the user gives. */
public final class NamedFile {
  public static final Option<String> OPTION =
      Option.of(
          "fileName",
          "writes exactly one file of this name, with the rows in their order",
          name -> {
            Option.require(
                name.matches("[^/\\\\:\\p{Cntrl}]+")
                    && !name.startsWith("_")
                    && !HiddenNames.DEFAULT.hides(name),
                "one name with no /, \\ or :, and not a hidden one that starts with . or _");
            return name;
          });

  private static final String POSITION = "__inputformats_position";

  private NamedFile() {}

  /**
   * Puts the rows into one partition, in their order. It shuffles, since coalesce would make the
   * earlier stages run in that one task too.
   */
  static Dataset<Row> inOnePartition(Dataset<Row> rows) {
    return rows.withColumn(POSITION, functions.monotonically_increasing_id())
        .repartition(1)
        .sortWithinPartitions(POSITION)
        .drop(POSITION);
  }
}
