package io.github.inputformats.spark.table;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.connector.expressions.Expressions;
import org.apache.spark.sql.sources.EqualNullSafe;
import org.apache.spark.sql.sources.EqualTo;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.sources.GreaterThan;
import org.apache.spark.sql.sources.GreaterThanOrEqual;
import org.apache.spark.sql.sources.In;
import org.apache.spark.sql.sources.IsNotNull;
import org.apache.spark.sql.sources.IsNull;
import org.apache.spark.sql.sources.LessThan;
import org.apache.spark.sql.sources.LessThanOrEqual;
import org.apache.spark.sql.sources.StringContains;
import org.apache.spark.sql.sources.StringEndsWith;
import org.apache.spark.sql.sources.StringStartsWith;
import org.jspecify.annotations.Nullable;

/**
 * A filter on one column, in one shape for all of Spark's classes. Equality is IN with one value.
 */
public record Comparison(String attribute, Operator operator, List<@Nullable Object> values) {
  /** What is asked of the column. */
  public enum Operator {
    IS_NULL,
    IS_NOT_NULL,
    IN,
    NULL_SAFE_EQUAL,
    LESS,
    AT_MOST,
    GREATER,
    AT_LEAST,
    STARTS_WITH,
    ENDS_WITH,
    CONTAINS
  }

  public static Optional<Comparison> of(Filter filter) {
    if (filter instanceof IsNull f) {
      return of(f.attribute(), Operator.IS_NULL);
    }
    if (filter instanceof IsNotNull f) {
      return of(f.attribute(), Operator.IS_NOT_NULL);
    }
    if (filter instanceof In f) {
      return of(f.attribute(), Operator.IN, f.values());
    }
    if (filter instanceof EqualTo f) {
      return of(f.attribute(), Operator.IN, f.value());
    }
    if (filter instanceof EqualNullSafe f) {
      return of(f.attribute(), Operator.NULL_SAFE_EQUAL, f.value());
    }
    if (filter instanceof LessThan f) {
      return of(f.attribute(), Operator.LESS, f.value());
    }
    if (filter instanceof LessThanOrEqual f) {
      return of(f.attribute(), Operator.AT_MOST, f.value());
    }
    if (filter instanceof GreaterThan f) {
      return of(f.attribute(), Operator.GREATER, f.value());
    }
    if (filter instanceof GreaterThanOrEqual f) {
      return of(f.attribute(), Operator.AT_LEAST, f.value());
    }
    if (filter instanceof StringStartsWith f) {
      return of(f.attribute(), Operator.STARTS_WITH, f.value());
    }
    if (filter instanceof StringEndsWith f) {
      return of(f.attribute(), Operator.ENDS_WITH, f.value());
    }
    return filter instanceof StringContains f
        ? of(f.attribute(), Operator.CONTAINS, f.value())
        : Optional.empty();
  }

  private static Optional<Comparison> of(
      String attribute, Operator operator, @Nullable Object... values) {
    return Optional.of(new Comparison(attribute, operator, Arrays.asList(values)));
  }

  /** The column's name and those of any nested fields, without Spark's back quotes. */
  public List<String> path() {
    return List.of(Expressions.column(attribute).fieldNames());
  }
}
