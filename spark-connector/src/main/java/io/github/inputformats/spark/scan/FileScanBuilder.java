package io.github.inputformats.spark.scan;

import io.github.inputformats.internal.scan.FileSlice;
import io.github.inputformats.internal.scan.RowFilter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.expressions.aggregate.Aggregation;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.SupportsPushDownAggregates;
import org.apache.spark.sql.connector.read.SupportsPushDownFilters;
import org.apache.spark.sql.connector.read.SupportsPushDownLimit;
import org.apache.spark.sql.connector.read.SupportsPushDownRequiredColumns;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.types.StructType;

/** Collects what Spark pushes down. */
final class FileScanBuilder
    implements SupportsPushDownRequiredColumns,
        SupportsPushDownFilters,
        SupportsPushDownLimit,
        SupportsPushDownAggregates {
  private final FileInput input;
  private final Snapshot snapshot;
  private final List<Filter> fileFilters = new ArrayList<>();
  private final List<Filter> rangeFilters = new ArrayList<>();
  private final List<Filter> entryFilters = new ArrayList<>();
  private final List<Filter> fieldFilters = new ArrayList<>();
  private StructType columns;
  private Set<String> groupKeys = Set.of();
  private long limit = FileSlice.ALL;

  FileScanBuilder(FileInput input) {
    this.input = input;
    snapshot = input.snapshot();
    columns = input.schema();
  }

  @Override
  public void pruneColumns(StructType required) {
    columns = required;
  }

  @Override
  public Filter[] pushFilters(Filter[] filters) {
    FileFilters decider = input.listedFilters(snapshot);
    FileFilters ofEntries = new FileFilters(input, snapshot.partitions(), true);
    List<Filter> remaining = new ArrayList<>();
    for (Filter filter : filters) {
      if (decider.decides(filter)) {
        fileFilters.add(filter);
      } else {
        remaining.add(filter);
        if (new RecordRanges(input).translate(filter).isPresent()) {
          rangeFilters.add(filter);
        } else if (ofEntries.decides(filter)) {
          entryFilters.add(filter);
        }
        if (!new FieldFilters(input).of(List.of(filter)).equals(RowFilter.ALWAYS)) {
          fieldFilters.add(filter);
        }
      }
    }
    return remaining.toArray(Filter[]::new);
  }

  @Override
  public Filter[] pushedFilters() {
    return pushdown().filters().toArray(Filter[]::new);
  }

  @Override
  public boolean pushLimit(int rows) {
    limit = rows;
    return true;
  }

  /**
   * Notes the keys, but takes no aggregate: Spark offers {@code count(DISTINCT 1)} as a plain
   * count, and sums the counts of no tasks to NULL.
   */
  @Override
  public boolean pushAggregation(Aggregation aggregation) {
    groupKeys =
        Arrays.stream(aggregation.groupByExpressions())
            .flatMap(
                key ->
                    key instanceof NamedReference column
                        ? Stream.of(column.fieldNames()[0])
                        : Stream.empty())
            .collect(Collectors.toUnmodifiableSet());
    return false;
  }

  @Override
  public Scan build() {
    return new FileScan(input, snapshot, pushdown(), groupKeys);
  }

  private Pushdown pushdown() {
    return new Pushdown(
        columns,
        List.copyOf(fileFilters),
        List.copyOf(entryFilters),
        List.copyOf(rangeFilters),
        List.copyOf(fieldFilters),
        limit);
  }
}
