package io.github.inputformats.internal.format.dbinput;

import static java.util.stream.Collectors.joining;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.message.Messages;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.internal.plan.ValueSplit;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A table or query: its columns, the key to split it by, and the queries that read it. */
public final class DbTable {
  private final Database database;
  private final String from;
  private final List<DbColumn> columns = new ArrayList<>();
  private final Product product;
  private final Optional<DbColumn> key;

  /**
   * The least and greatest primary key, read together with the columns. The key's index makes that
   * quick, and planning then needs no second connection.
   */
  private final Optional<Bounds> knownBounds;

  /**
   * The least and the greatest key. A bound is null if the key has no values, or if it is NaN or
   * infinite.
   */
  private record Bounds(@Nullable BigDecimal low, @Nullable BigDecimal high) {}

  /** Asks the database about the table that the options name. */
  public DbTable(DbSettings settings, Options options) {
    database = new Database(settings);
    from = settings.from();
    Connection connection = database.connect();
    try (PreparedStatement statement =
            Clause.of("SELECT * FROM " + from + " WHERE 1 = 0").prepare(connection);
        ResultSet empty = statement.executeQuery()) {
      String quote = connection.getMetaData().getIdentifierQuoteString().strip();
      ResultSetMetaData shape = empty.getMetaData();
      for (int i = 1; i <= shape.getColumnCount(); i++) {
        String name = shape.getColumnLabel(i);
        if (column(name).isPresent()) {
          throw new InputException(
              "The query has two columns named " + name + ". Rename one with AS.");
        }
        columns.add(
            new DbColumn(
                name,
                quote + name.replace(quote, quote + quote) + quote,
                shape.getColumnType(i),
                shape.getColumnTypeName(i),
                shape.getPrecision(i),
                shape.getScale(i)));
      }
      product = Product.of(connection);
      Optional<String> named = options.find(DbOptions.SPLIT_COLUMN);
      if (named.isPresent()) {
        key = Optional.of(splitColumn(named.get()));
      } else if (DbOptions.asksForRanges(options)) {
        key =
            PrimaryKeys.firstColumn(connection, from)
                .flatMap(this::column)
                .filter(column -> KeyScale.of(column).isPresent());
      } else {
        key = Optional.empty();
      }
      knownBounds =
          named.isEmpty() && key.isPresent()
              ? Optional.of(bounds(connection, key.get(), Clause.TRUE))
              : Optional.empty();
    } catch (SQLException e) {
      throw database.failure("Could not read " + from, e);
    } finally {
      database.close(connection);
    }
  }

  public Product product() {
    return product;
  }

  public Optional<DbColumn> column(String name) {
    return columns.stream().filter(column -> column.name().equals(name)).findFirst();
  }

  private DbColumn splitColumn(String name) {
    List<String> names = columns.stream().map(DbColumn::name).toList();
    DbColumn column =
        column(name)
            .or(
                () ->
                    columns.stream()
                        .filter(
                            other ->
                                other.name().equalsIgnoreCase(name) || other.quoted().equals(name))
                        .findFirst())
            .orElseThrow(
                () ->
                    new InputException(
                        "Option splitColumn is %s, but there is no such column.%s"
                            .formatted(Messages.quote(name), Messages.didYouMean(name, names))));
    if (KeyScale.of(column).isEmpty()) {
      throw new InputException(
          "Option splitColumn names %s, which is %s and cannot be split safely. Name an integer, decimal, date or timestamp column."
              .formatted(column.name(), column.typeName()));
    }
    return column;
  }

  /** One query for each key range. Together they give every row that passes the filter, once. */
  public List<ValueSplit> splits(List<String> selected, Clause filter, int partitions) {
    String list =
        selected.isEmpty()
            ? "1"
            : selected.stream()
                .map(name -> column(name).orElseThrow().quoted())
                .collect(joining(", "));
    List<Clause> ranges =
        key.isEmpty() || partitions == 1
            ? List.of(Clause.TRUE)
            : ranges(key.get().quoted(), borders(key.get(), filter, partitions));
    return ranges.stream()
        .map(range -> Clause.join("AND", List.of(filter, range)))
        .map(
            where ->
                new Clause(
                    "SELECT " + list + " FROM " + from + " WHERE " + where.sql(), where.values()))
        .map(query -> new ValueSplit(query, 0))
        .toList();
  }

  /**
   * The first range has no lower limit and the last has no upper limit, so no row is lost if the
   * bounds are out of date.
   */
  private static List<Clause> ranges(String key, List<Serializable> borders) {
    if (borders.isEmpty()) {
      return List.of(Clause.TRUE);
    }
    List<Clause> ranges =
        new ArrayList<>(List.of(Clause.of(key + " < ? OR " + key + " IS NULL", borders.get(0))));
    for (int i = 1; i < borders.size(); i++) {
      ranges.add(Clause.of(key + " >= ? AND " + key + " < ?", borders.get(i - 1), borders.get(i)));
    }
    ranges.add(Clause.of(key + " >= ?", borders.get(borders.size() - 1)));
    return ranges;
  }

  private List<Serializable> borders(DbColumn column, Clause filter, int partitions) {
    KeyScale scale = KeyScale.of(column).orElseThrow();
    Bounds bounds =
        knownBounds
            .filter(known -> filter.equals(Clause.TRUE))
            .orElseGet(
                () -> {
                  Connection connection = database.connect();
                  try {
                    return bounds(connection, column, filter);
                  } finally {
                    database.close(connection);
                  }
                });
    BigDecimal low = bounds.low();
    BigDecimal high = bounds.high();
    if (low == null || high == null) {
      return List.of();
    }
    return IntStream.range(1, partitions)
        .mapToObj(
            i ->
                high.subtract(low)
                    .multiply(BigDecimal.valueOf(i))
                    .divide(BigDecimal.valueOf(partitions), scale.places(), RoundingMode.CEILING)
                    .add(low))
        .filter(border -> border.compareTo(low) > 0 && border.compareTo(high) <= 0)
        .distinct()
        .map(scale::value)
        .toList();
  }

  private Bounds bounds(Connection connection, DbColumn column, Clause filter) {
    KeyScale scale = KeyScale.of(column).orElseThrow();
    Clause query =
        new Clause(
            "SELECT MIN(%s), MAX(%s) FROM %s WHERE %s"
                .formatted(column.quoted(), column.quoted(), from, filter.sql()),
            filter.values());
    try (PreparedStatement statement = query.prepare(connection);
        ResultSet found = statement.executeQuery()) {
      found.next();
      return new Bounds(scale.read(found, 1), scale.read(found, 2));
    } catch (SQLException e) {
      throw database.failure("Could not find the range of " + column.name() + " in " + from, e);
    }
  }
}
