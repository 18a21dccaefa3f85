package io.github.inputformats.spark.catalog;

import io.github.inputformats.spark.compat.Plans;
import io.github.inputformats.spark.compat.Scalas;
import io.github.inputformats.spark.compat.SparkFeature;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.execution.command.CreateDataSourceTableAsSelectCommand;
import org.apache.spark.sql.execution.command.CreateDataSourceTableCommand;
import org.apache.spark.sql.execution.datasources.InsertIntoDataSourceCommand;
import org.apache.spark.sql.sources.BaseRelation;

/**
 * Finds the command that Spark is running on this thread. We need it because Spark does not tell a
 * V1 source its table's name, its partition columns, or whether it is being created.
 */
public final class RunningCommand {
  private static final String SAVES_TABLE = ".CreateDataSourceTableAsSelectCommand";

  private RunningCommand() {}

  static Optional<Long> id(SparkSession spark) {
    return Optional.ofNullable(
            spark.sparkContext().getLocalProperty(SQLExecution.EXECUTION_ID_KEY()))
        .map(Long::parseLong);
  }

  /** A command's plan; empty once it has ended. */
  static Optional<LogicalPlan> plan(long id) {
    return Optional.ofNullable(SQLExecution.getQueryExecution(id)).map(QueryExecution::logical);
  }

  private static Optional<LogicalPlan> plan(SparkSession spark) {
    return id(spark).flatMap(RunningCommand::plan);
  }

  /** The table of a CREATE TABLE with no query. */
  public static Optional<TableDefinition> created(SparkSession spark) {
    return plan(spark)
        .filter(CreateDataSourceTableCommand.class::isInstance)
        .map(
            command ->
                new TableDefinition(spark, ((CreateDataSourceTableCommand) command).table()));
  }

  /** The table of a CREATE TABLE AS SELECT, or of saveAsTable. */
  public static Optional<TableDefinition> savedAs(SparkSession spark) {
    // A plain save asks too, and must need no internal. A table must never be taken for one.
    return SparkFeature.TABLES
        .ifAvailable(() -> savedTable(spark))
        .orElseGet(
            () ->
                isSavingTable()
                    ? SparkFeature.TABLES.require(() -> savedTable(spark))
                    : Optional.empty());
  }

  private static boolean isSavingTable() {
    return StackWalker.getInstance()
        .walk(frames -> frames.anyMatch(frame -> frame.getClassName().endsWith(SAVES_TABLE)));
  }

  private static Optional<TableDefinition> savedTable(SparkSession spark) {
    return plan(spark)
        .filter(CreateDataSourceTableAsSelectCommand.class::isInstance)
        .map(
            command ->
                new TableDefinition(
                    spark, ((CreateDataSourceTableAsSelectCommand) command).table()));
  }

  /** The table of an INSERT into this relation. One statement can hold several INSERTs. */
  public static Optional<TableDefinition> insertedInto(SparkSession spark, BaseRelation target) {
    return plan(spark).stream()
        .flatMap(plan -> Plans.find(plan, InsertIntoDataSourceCommand.class).stream())
        .map(InsertIntoDataSourceCommand::logicalRelation)
        .filter(relation -> relation.relation().equals(target))
        .flatMap(relation -> Scalas.optional(relation.catalogTable()).stream())
        .findFirst()
        .map(table -> new TableDefinition(spark, table));
  }

  /**
   * Refuses an overwrite of what the query reads. Spark plans a scan before it deletes the target.
   */
  public static void refuseIfItOverwritesItsInput(SparkSession spark) {
    SparkFeature.OVERWRITE_CHECK
        .ifAvailable(() -> plan(spark))
        .flatMap(found -> found)
        .ifPresent(plan -> OverwriteGuard.check(spark, plan));
  }
}
