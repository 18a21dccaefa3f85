package io.github.inputformats.spark.scan;

import io.github.inputformats.internal.scan.slice.FileSlice;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.types.StructType;

/**
 * All that a query pushed into a scan.
 *
 * @param fileFilters decided here for whole files, and not by Spark again
 * @param entryFilters on an archive entry's name, path or length; a zip's entries that fail them
 *     are not read
 * @param rangeFilters on a record's index or offset; they become seeks if the records have a fixed
 *     length
 * @param fieldFilters on a layout's fields; the decoder leaves out rows that fail them
 * @param limit {@link FileSlice#ALL} for none
 */
record Pushdown(
    StructType columns,
    List<Filter> fileFilters,
    List<Filter> entryFilters,
    List<Filter> rangeFilters,
    List<Filter> fieldFilters,
    long limit) {
  List<Filter> filters() {
    return Stream.of(fileFilters, entryFilters, rangeFilters, fieldFilters)
        .flatMap(List::stream)
        .distinct()
        .toList();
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
