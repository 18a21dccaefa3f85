package io.github.inputformats.spark.source;

import io.github.inputformats.error.InputException;
import io.github.inputformats.layout.LayoutParser;
import io.github.inputformats.spark.internal.PlanInputs;
import io.github.inputformats.spark.internal.Sessions;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SQLContext;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.sources.And;
import org.apache.spark.sql.sources.BaseRelation;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.sources.InsertableRelation;
import org.apache.spark.sql.sources.Not;
import org.apache.spark.sql.sources.Or;
import org.apache.spark.sql.sources.PrunedFilteredScan;
import org.apache.spark.sql.types.StructType;

/** A catalog table on Spark 3.5, which takes only V1 relations. Each scan is a V2 read. */
final class ShellRelation extends BaseRelation
    implements PrunedFilteredScan, InsertableRelation, PlanInputs.ReadsPaths {
  private final SQLContext context;
  private final InputTable table;

  ShellRelation(SQLContext context, InputTable table) {
    this.context = context;
    this.table = table;
  }

  @Override
  public SQLContext sqlContext() {
    return context;
  }

  @Override
  public StructType schema() {
    return table.schema();
  }

  @Override
  public boolean needConversion() {
    return false;
  }

  @Override
  public long sizeInBytes() {
    return table.input().sizeInBytes().orElse(Long.MAX_VALUE);
  }

  @Override
  public List<String> inputPaths() {
    return table.inputPaths();
  }

  /** Spark applies the filters again, so any that has no Column here only prunes less. */
  @Override
  public RDD<Row> buildScan(String[] columns, Filter[] filters) {
    Dataset<Row> rows = Sessions.read(context.sparkSession(), table);
    for (Column condition :
        Arrays.stream(filters).flatMap(filter -> condition(filter).stream()).toList()) {
      rows = rows.where(condition);
    }
    return Sessions.internalRows(
        rows.select(
            Arrays.stream(columns)
                .map(name -> functions.col(LayoutParser.quote(name)))
                .toArray(Column[]::new)));
  }

  private static Optional<Column> condition(Filter filter) {
    if (filter instanceof And and) {
      return condition(and.left()).flatMap(left -> condition(and.right()).map(left::and));
    }
    if (filter instanceof Or or) {
      return condition(or.left()).flatMap(left -> condition(or.right()).map(left::or));
    }
    if (filter instanceof Not not) {
      return condition(not.child()).map(functions::not);
    }
    return Comparison.of(filter)
        .map(
            comparison -> {
              Column column = functions.col(comparison.attribute());
              Object value = comparison.values().isEmpty() ? null : comparison.values().get(0);
              return switch (comparison.operator()) {
                case IS_NULL -> column.isNull();
                case IS_NOT_NULL -> column.isNotNull();
                case IN ->
                    comparison.values().size() == 1
                        ? column.equalTo(value)
                        : column.isin(comparison.values().toArray());
                case NULL_SAFE_EQUAL -> column.eqNullSafe(value);
                case LESS -> column.lt(value);
                case AT_MOST -> column.leq(value);
                case GREATER -> column.gt(value);
                case AT_LEAST -> column.geq(value);
                case STARTS_WITH -> column.startsWith(functions.lit(value));
                case ENDS_WITH -> column.endsWith(functions.lit(value));
                case CONTAINS -> column.contains(value);
              };
            });
  }

  @Override
  public void insert(Dataset<Row> rows, boolean overwrite) {
    // Spark 3.5 does not pass on PARTITIONED BY, so rows of other partitions may be in these files.
    if (overwrite
        && table.input().partitionColumns().isEmpty()
        && context
            .sparkSession()
            .conf()
            .get("spark.sql.sources.partitionOverwriteMode")
            .equalsIgnoreCase("dynamic")) {
      throw new InputException(
          table.name()
              + " has no partition folders, so a dynamic overwrite would replace all of it. If that is meant, set spark.sql.sources.partitionOverwriteMode to static.");
    }
    table.insert(rows, overwrite);
  }

  @Override
  public String toString() {
    return table.name();
  }
}
