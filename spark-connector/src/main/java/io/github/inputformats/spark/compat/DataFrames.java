package io.github.inputformats.spark.compat;

import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;

/** From plans and tables to DataFrames, and back. */
public final class DataFrames {
  private DataFrames() {}

  /** A DataFrame of a table that is in no catalog. */
  public static Dataset<Row> read(SparkSession spark, Table table) {
    return ofPlan(
        spark, DataSourceV2Relation.create(table, scala.Option.empty(), scala.Option.empty()));
  }

  /** Moves rows to a copy of their session, in which this setting differs. */
  public static Dataset<Row> withSetting(Dataset<Row> rows, String key, String value) {
    SparkSession copy = (SparkSession) SparkMethod.CLONE_SESSION.call(rows.sparkSession());
    copy.conf().set(key, value);
    return ofPlan(copy, rows.queryExecution().analyzed());
  }

  public static Dataset<Row> ofPlan(SparkSession spark, LogicalPlan plan) {
    // Spark 4 moved this method to the class of its classic Dataset.
    return ((Dataset<?>) SparkMethod.OF_ROWS.call(spark.emptyDataFrame(), spark, plan)).toDF();
  }

  /**
   * The table that {@code show} prints. The method is private to Spark, and in Spark 4 to a
   * subclass.
   */
  public static String showString(Dataset<Row> rows, int count, int widestCell) {
    return (String) SparkMethod.SHOW_STRING.call(rows, count, widestCell, false);
  }

  /** A query's internal rows, for a V1 relation whose {@code needConversion} is false. */
  @SuppressWarnings("unchecked") // That is the contract of BaseRelation.needConversion.
  public static RDD<Row> internalRows(Dataset<Row> query) {
    return (RDD<Row>) (RDD<?>) query.queryExecution().toRdd();
  }
}
