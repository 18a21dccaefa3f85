package io.github.inputformats.spark.file;

import io.github.inputformats.block.FileSlice;
import io.github.inputformats.spark.source.SparkTypes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.expressions.aggregate.AggregateFunc;
import org.apache.spark.sql.connector.expressions.aggregate.Aggregation;
import org.apache.spark.sql.connector.expressions.aggregate.CountStar;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.SupportsPushDownAggregates;
import org.apache.spark.sql.connector.read.SupportsPushDownFilters;
import org.apache.spark.sql.connector.read.SupportsPushDownLimit;
import org.apache.spark.sql.connector.read.SupportsPushDownRequiredColumns;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** Collects what Spark pushes down. */
final class FileScanBuilder
    implements SupportsPushDownRequiredColumns,
        SupportsPushDownFilters,
        SupportsPushDownLimit,
        SupportsPushDownAggregates {
  private final FileInput input;
  private final FileInput.Snapshot snapshot;
  private final List<Filter> fileFilters = new ArrayList<>();
  private final List<Filter> rangeFilters = new ArrayList<>();
  private StructType columns;
  private long limit = FileSlice.ALL;
  private int counts;

  FileScanBuilder(FileInput input) {
    this.input = input;
    snapshot = input.snapshot();
    columns = input.schema();
  }

  @Override
  public void pruneColumns(StructType required) {
    columns = counts > 0 ? columns : required;
  }

  @Override
  public Filter[] pushFilters(Filter[] filters) {
    FileFilters decider = new FileFilters(input, snapshot.partitions());
    List<Filter> remaining = new ArrayList<>();
    for (Filter filter : filters) {
      if (decider.decides(filter)) {
        fileFilters.add(filter);
      } else {
        remaining.add(filter);
        if (RecordRanges.narrows(filter, input)) {
          rangeFilters.add(filter);
        }
      }
    }
    return remaining.toArray(Filter[]::new);
  }

  @Override
  public Filter[] pushedFilters() {
    return Stream.concat(fileFilters.stream(), rangeFilters.stream()).toArray(Filter[]::new);
  }

  @Override
  public boolean pushLimit(int rows) {
    // Beside a count, a limit is of the rows of the result.
    limit = counts > 0 ? limit : rows;
    return counts == 0;
  }

  /** Each task counts its own rows, and Spark adds them up. */
  @Override
  public boolean pushAggregation(Aggregation aggregation) {
    AggregateFunc[] functions = aggregation.aggregateExpressions();
    if (limit == FileSlice.ALL
        && aggregation.groupByExpressions().length == 0
        && Arrays.stream(functions).allMatch(CountStar.class::isInstance)) {
      counts = functions.length;
      columns =
          SparkTypes.struct(
              IntStream.range(0, counts)
                  .mapToObj(
                      i -> DataTypes.createStructField("count" + i, DataTypes.LongType, false)));
    }
    return counts > 0;
  }

  @Override
  public Scan build() {
    return new FileScan(
        input,
        snapshot,
        new Pushdown(
            columns, List.copyOf(fileFilters), List.copyOf(rangeFilters), limit, counts > 0));
  }
}
