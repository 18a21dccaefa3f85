package io.github.inputformats.spark.rows;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.format.dbinput.Clause;
import io.github.inputformats.internal.format.dbinput.Cursor;
import io.github.inputformats.internal.format.dbinput.Database;
import io.github.inputformats.internal.format.dbinput.DbOptions;
import io.github.inputformats.internal.format.dbinput.DbTable;
import io.github.inputformats.internal.format.dbinput.QueryInputFormat;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.spark.compat.HadoopPartition;
import io.github.inputformats.spark.compat.JdbcRows;
import io.github.inputformats.spark.compat.Sessions;
import io.github.inputformats.spark.table.Declared;
import io.github.inputformats.spark.table.Input;
import io.github.inputformats.spark.table.Request;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.hadoop.io.LongWritable;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.connector.read.SupportsPushDownFilters;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** A SQL table or query, read in one transaction, or on request in parallel by key ranges. */
public final class DbInput implements Input {
  /** A large cluster has more processors than a database has connections. */
  private static final int MOST_DEFAULT_CONNECTIONS = 16;

  private final Request request;
  private final Database database;
  private final DbTable table;
  private final StructType schema;

  public DbInput(Request given, Declared declared) {
    // The keys with a dot are the driver's properties.
    request = given.with(given.options().withForeign(given.hadoopSettings()));
    if (!request.paths().isEmpty() && !declared.inCatalog()) {
      throw new InputException("Format dbinput takes no path. Name the table with dbtable.");
    }

    database = new Database(request.options());
    table = new DbTable(request.options());
    schema = jdbcSchema();
    declared.agreed(schema, request);
  }

  /** Spark's JDBC source says what the types are, so each dialect's are the same as there. */
  private StructType jdbcSchema() {
    Options options = request.options();
    DataFrameReader jdbc =
        request
            .spark()
            .read()
            .format("jdbc")
            .options(options.foreign())
            .option("url", options.get(DbOptions.URL))
            .option("dbtable", DbOptions.from(options))
            .option("driver", database.driver().getClass().getName());
    Stream.of(DbOptions.USER, DbOptions.PASSWORD)
        .forEach(login -> options.find(login).ifPresent(value -> jdbc.option(login.key(), value)));
    try {
      return jdbc.load().schema();
    } catch (Exception e) {
      throw database.failure(
          "Spark cannot map the columns of " + DbOptions.from(options) + " (cast them in a query)",
          e);
    }
  }

  @Override
  public StructType schema() {
    return schema;
  }

  @Override
  public List<String> inputPaths() {
    return List.of();
  }

  @Override
  public ScanBuilder newScanBuilder() {
    return new Builder(new ArrayList<>());
  }

  private Scan scan(StructType columns, List<Filter> pushed) {
    Options options = request.options();
    Clause where =
        Clause.join(
            "AND",
            pushed.stream()
                .flatMap(filter -> new DbFilters(table, schema).clause(filter).stream())
                .toList());
    int partitions =
        options
            .find(DbOptions.PARTITIONS)
            .orElseGet(
                () -> Math.min(MOST_DEFAULT_CONNECTIONS, Sessions.parallelism(request.spark())));
    return new RowScan(
        request.spark(),
        this,
        database.hide("dbinput " + DbOptions.from(options).replace("\n", "")),
        columns,
        pushed,
        RowScan.once(
            () ->
                HadoopPartition.ofSource(
                    request.spark(),
                    request.conf(options),
                    QueryInputFormat.class,
                    LongWritable.class,
                    Cursor.class,
                    table.splits(List.of(columns.fieldNames()), where, partitions))),
        new RowReaderFactory<>(converter(columns, options)));
  }

  private static RowReaderFactory.Converter<Cursor> converter(StructType columns, Options options) {
    return cursors ->
        new Supplier<>() {
          private final TaskContext task = TaskContext.get();
          private @Nullable Supplier<@Nullable InternalRow> rows;

          @Override
          public @Nullable InternalRow get() {
            task.killTaskIfInterrupted();
            if (rows == null) {
              rows =
                  JdbcRows.of(
                      requireNonNull(cursors.get()).rows(), options.get(DbOptions.URL), columns);
            }
            InternalRow row;
            try {
              row = rows.get();
            } catch (Exception e) {
              throw new Database(options)
                  .failure(
                      "The read of " + DbOptions.from(options) + " failed before its last row", e);
            }
            if (row == null && cursors.get() != null) {
              // Asking for more is what ends the RDD, and so closes the connection.
              throw new IllegalStateException("A key range has one cursor");
            }
            return row;
          }
        };
  }

  private final class Builder extends PruningScanBuilder implements SupportsPushDownFilters {
    private final List<Filter> pushed;

    Builder(List<Filter> pushed) {
      super(schema, (columns, ordinals) -> scan(columns, List.copyOf(pushed)));
      this.pushed = pushed;
    }

    @Override
    public Filter[] pushFilters(Filter[] filters) {
      Arrays.stream(filters)
          .filter(filter -> new DbFilters(table, schema).clause(filter).isPresent())
          .forEach(pushed::add);
      return filters;
    }

    @Override
    public Filter[] pushedFilters() {
      return pushed.toArray(Filter[]::new);
    }
  }
}
