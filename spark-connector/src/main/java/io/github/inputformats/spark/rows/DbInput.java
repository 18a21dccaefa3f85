package io.github.inputformats.spark.rows;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.format.dbinput.Clause;
import io.github.inputformats.internal.format.dbinput.Database;
import io.github.inputformats.internal.format.dbinput.DbOptions;
import io.github.inputformats.internal.format.dbinput.DbSettings;
import io.github.inputformats.internal.format.dbinput.DbTable;
import io.github.inputformats.internal.format.dbinput.QueryInputFormat;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.spark.compat.HadoopPartition;
import io.github.inputformats.spark.compat.JdbcRows;
import io.github.inputformats.spark.compat.Sessions;
import io.github.inputformats.spark.table.Declared;
import io.github.inputformats.spark.table.Input;
import io.github.inputformats.spark.table.Lazy;
import io.github.inputformats.spark.table.Request;
import java.sql.ResultSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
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
  /**
   * Caps the default number of key ranges, since a large cluster has more processors than a
   * database allows connections.
   */
  private static final int MOST_DEFAULT_CONNECTIONS = 16;

  private final Request request;
  private final DbSettings settings;
  private final Database database;
  private final DbTable table;
  private final StructType schema;

  public DbInput(Request request, Declared declared) {
    this.request = request;
    if (!request.paths().isEmpty() && !declared.inCatalog()) {
      throw new InputException("Format dbinput takes no path. Name the table with dbtable.");
    }

    settings = DbSettings.of(request.options(), request.hadoopSettings());
    database = new Database(settings);
    table = new DbTable(settings, request.options());
    schema = jdbcSchema();
    declared.agreed(schema, request);
  }

  /** Gets the types from Spark's JDBC source, so that they match it in every dialect. */
  private StructType jdbcSchema() {
    DataFrameReader jdbc =
        request
            .spark()
            .read()
            .format("jdbc")
            .options(settings.properties())
            .option("url", settings.url())
            .option("dbtable", settings.from())
            .option("driver", database.driver().getClass().getName());

    try {
      return jdbc.load().schema();
    } catch (Exception e) {
      throw database.failure(
          "Spark cannot map the columns of " + settings.from() + " (cast them in a query)", e);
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
                .flatMap(filter -> new DbFilters(table, schema).translate(filter).stream())
                .map(DbFilters.Sql::clause)
                .toList());
    int partitions =
        options
            .find(DbOptions.PARTITIONS)
            .orElseGet(
                () -> Math.min(MOST_DEFAULT_CONNECTIONS, Sessions.parallelism(request.spark())));
    return new RowScan(
        request.spark(),
        this,
        database.hide("dbinput " + settings.from().replace("\n", "")),
        columns,
        pushed,
        new Lazy<>(
            () ->
                HadoopPartition.of(
                    request.spark(),
                    request.conf(settings),
                    false,
                    QueryInputFormat.class,
                    ResultSet.class,
                    table.splits(List.of(columns.fieldNames()), where, partitions))),
        new RowReaderFactory<>(converter(columns, settings), request.redact()));
  }

  private static RowReaderFactory.RowConverter<ResultSet> converter(
      StructType columns, DbSettings settings) {
    return cursors ->
        new Supplier<>() {
          private final TaskContext task = TaskContext.get();
          private @Nullable Supplier<@Nullable InternalRow> rows;

          @Override
          public @Nullable InternalRow get() {
            task.killTaskIfInterrupted();
            if (rows == null) {
              rows = JdbcRows.of(requireNonNull(cursors.get()), settings.url(), columns);
            }
            InternalRow row;
            try {
              row = rows.get();
            } catch (Exception e) {
              throw new Database(settings)
                  .failure("The read of " + settings.from() + " failed before its last row", e);
            }
            if (row == null && cursors.get() != null) {
              // The call to cursors.get() above is needed: NewHadoopRDD closes its reader, and so
              // the connection, only when asked for a record past the last.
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
          .filter(filter -> new DbFilters(table, schema).translate(filter).isPresent())
          .forEach(pushed::add);
      return filters;
    }

    @Override
    public Filter[] pushedFilters() {
      return pushed.toArray(Filter[]::new);
    }
  }
}
