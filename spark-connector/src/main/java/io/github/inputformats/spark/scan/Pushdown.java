package io.github.inputformats.spark.scan;

import io.github.inputformats.internal.scan.FileSlice;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.types.StructType;

/**
 * All that a query pushed into a scan.
 *
 * @param fileFilters decided here for whole files, and not by Spark again
 * @param rangeFilters on a record's place; they become seeks where arithmetic allows
 * @param limit {@link FileSlice#ALL} for none
 */
record Pushdown(
    StructType columns, List<Filter> fileFilters, List<Filter> rangeFilters, long limit) {
  @Override
  public String toString() {
    return "PushedFilters: "
        + Stream.concat(fileFilters.stream(), rangeFilters.stream()).toList()
        + (limit == FileSlice.ALL ? "" : ", PushedLimit: " + limit)
        + ", ReadSchema: "
        + columns.simpleString();
  }
}
