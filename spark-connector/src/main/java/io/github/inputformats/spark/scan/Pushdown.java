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
 * @param entryFilters on what is known of an archive's entry; they prune a zip's
 * @param rangeFilters on a record's place; they become seeks where arithmetic allows
 * @param limit {@link FileSlice#ALL} for none
 */
record Pushdown(
    StructType columns,
    List<Filter> fileFilters,
    List<Filter> entryFilters,
    List<Filter> rangeFilters,
    long limit) {
  List<Filter> filters() {
    return Stream.of(fileFilters, entryFilters, rangeFilters).flatMap(List::stream).toList();
  }

  @Override
  public String toString() {
    return "PushedFilters: "
        + filters()
        + (limit == FileSlice.ALL ? "" : ", PushedLimit: " + limit)
        + ", ReadSchema: "
        + columns.simpleString();
  }
}
