package io.github.inputformats.spark.rows;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.internal.format.dbinput.Clause;
import io.github.inputformats.internal.format.dbinput.DbColumn;
import io.github.inputformats.internal.format.dbinput.DbTable;
import io.github.inputformats.internal.format.dbinput.Product;
import io.github.inputformats.spark.table.Comparison;
import io.github.inputformats.spark.table.Comparison.Operator;
import java.io.Serializable;
import java.sql.Date;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.sources.And;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.sources.Not;
import org.apache.spark.sql.sources.Or;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * The filters that a database can apply without losing a row that Spark would keep. Spark applies
 * them all again, so one that lets too much through, as a collation may, does no harm.
 */
record DbFilters(DbTable table, StructType schema) {
  /** Some databases refuse a longer IN list. */
  private static final int MOST_VALUES = 1000;

  private static final Map<Operator, String> SYMBOLS =
      Map.of(
          Operator.LESS,
          "<",
          Operator.AT_MOST,
          "<=",
          Operator.GREATER,
          ">",
          Operator.AT_LEAST,
          ">=");
  private static final List<DataType> INTEGERS =
      List.of(DataTypes.ByteType, DataTypes.ShortType, DataTypes.IntegerType, DataTypes.LongType);

  Optional<Clause> clause(Filter filter) {
    return clause(filter, false);
  }

  /** Under NOT, letting too much through would lose rows, so the clause must be {@code exact}. */
  private Optional<Clause> clause(Filter filter, boolean exact) {
    if (filter instanceof And and) {
      return both("AND", and.left(), and.right(), exact);
    }
    if (filter instanceof Or or) {
      return both("OR", or.left(), or.right(), exact);
    }
    if (filter instanceof Not not) {
      return clause(not.child(), true)
          .map(child -> new Clause("NOT (" + child.sql() + ")", child.values()));
    }
    return Comparison.of(filter)
        .filter(comparison -> comparison.path().size() == 1)
        .flatMap(
            comparison ->
                table
                    .column(comparison.path().get(0))
                    .flatMap(column -> clause(comparison, column, exact)));
  }

  private Optional<Clause> both(String operator, Filter left, Filter right, boolean exact) {
    return clause(left, exact)
        .flatMap(
            first ->
                clause(right, exact).map(second -> Clause.join(operator, List.of(first, second))));
  }

  private Optional<Clause> clause(Comparison comparison, DbColumn column, boolean exact) {
    Operator operator = comparison.operator();
    boolean ordered =
        comparesAlike(column, schema.fields()[schema.fieldIndex(column.name())].dataType());
    Product product = table.product();
    if ((!ordered && !column.isText())
        || !product.comparesValuesAsRead()
        || (column.isDate() && !product.comparesDatesAsRead())) {
      return Optional.empty();
    }
    if (operator == Operator.IS_NULL || operator == Operator.IS_NOT_NULL) {
      return Optional.of(
          Clause.of(
              column.quoted() + (operator == Operator.IS_NULL ? " IS NULL" : " IS NOT NULL")));
    }
    List<Serializable> values =
        comparison.values().stream().flatMap(value -> bound(value).stream()).toList();
    if (values.isEmpty()
        || values.size() < comparison.values().size()
        || values.size() > MOST_VALUES) {
      return Optional.empty();
    }
    if (operator == Operator.IN && (ordered || !exact)) {
      return Optional.of(
          new Clause(column.quoted() + " IN (?" + ", ?".repeat(values.size() - 1) + ")", values));
    }
    return Optional.ofNullable(ordered ? SYMBOLS.get(operator) : null)
        .map(symbol -> new Clause(column.quoted() + " " + symbol + " ?", values));
  }

  /**
   * Not a decimal that Spark rounds, nor a float, a boolean or a timestamp, which dialects bend.
   */
  private static boolean comparesAlike(DbColumn column, DataType type) {
    if (type instanceof DecimalType decimal) {
      return (column.isDecimal() || column.isInteger())
          && decimal.scale() == column.scale()
          && column.precision() > 0
          && column.precision() <= decimal.precision();
    }
    return (column.isInteger() && INTEGERS.contains(type))
        || (column.isDate() && type.equals(DataTypes.DateType));
  }

  private static Optional<Serializable> bound(@Nullable Object literal) {
    Object value = literal instanceof Date date ? date.toLocalDate() : literal;
    // Calendars differ before 1583. Other text may not exist in the database's charset, and '' is
    // NULL in some.
    boolean safe =
        value instanceof Number
            || (value instanceof LocalDate day && day.getYear() > 1583 && day.getYear() < 9999)
            || (value instanceof String text && text.matches("[ -~]+"));
    return safe ? Optional.of((Serializable) requireNonNull(value)) : Optional.empty();
  }
}
