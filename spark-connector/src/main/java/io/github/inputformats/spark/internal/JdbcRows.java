package io.github.inputformats.spark.internal;

import java.lang.reflect.Method;
import java.sql.ResultSet;
import java.util.Arrays;
import java.util.function.Supplier;
import org.apache.spark.executor.InputMetrics;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.jdbc.JdbcUtils$;
import org.apache.spark.sql.jdbc.JdbcDialects;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Rows from a ResultSet by the code of Spark's JDBC source, so every dialect's values are the same.
 */
public final class JdbcRows {
  private JdbcRows() {}

  /** The rows, then null. The supplier throws SQLException though it does not declare it. */
  public static Supplier<@Nullable InternalRow> of(
      ResultSet results, String url, StructType schema) {
    Method convert =
        Arrays.stream(JdbcUtils$.class.getMethods())
            .filter(method -> method.getName().equals("resultSetToSparkInternalRows"))
            .findFirst()
            .orElseThrow();
    // Later releases add optional metrics to the parameters.
    Object[] arguments = new Object[convert.getParameterCount()];
    Arrays.fill(arguments, scala.Option.empty());
    System.arraycopy(
        new Object[] {results, JdbcDialects.get(url), schema, new InputMetrics()},
        0,
        arguments,
        0,
        4);
    scala.collection.Iterator<?> rows =
        (scala.collection.Iterator<?>)
            Scalas.reflect(() -> convert.invoke(JdbcUtils$.MODULE$, arguments));
    return () -> rows.hasNext() ? (InternalRow) rows.next() : null;
  }
}
