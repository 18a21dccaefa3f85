package io.github.inputformats.spark.extension;

import static io.github.inputformats.spark.compat.SparkFeature.HIDDEN_COLUMNS;
import static io.github.inputformats.spark.compat.SparkFeature.KEY_REDACTION;
import static io.github.inputformats.spark.compat.SparkFeature.PARTITION_CLAUSES;
import static io.github.inputformats.spark.compat.SparkFeature.STREAMS;
import static io.github.inputformats.spark.compat.SparkFeature.TABLES;
import static io.github.inputformats.spark.compat.SparkFeature.VIEW_REFRESH;

import io.github.inputformats.spark.catalog.CatalogRelation;
import io.github.inputformats.spark.catalog.ExtendedSessions;
import io.github.inputformats.spark.catalog.OverwriteGuard;
import io.github.inputformats.spark.catalog.Redaction;
import io.github.inputformats.spark.catalog.Views;
import io.github.inputformats.spark.compat.Plans;
import io.github.inputformats.spark.compat.SparkFeature;
import io.github.inputformats.spark.compat.SparkMethod;
import io.github.inputformats.spark.stream.StreamProvider;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.plans.logical.InsertIntoStatement;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.execution.datasources.DataSource;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import scala.runtime.BoxedUnit;

/** The rules that we add to a session. None changes a plan that holds no relation of ours. */
public final class Extension {

  private Extension() {}

  public static void addTo(SparkSessionExtensions extensions) {
    HIDDEN_COLUMNS.runIfAvailable(
        () ->
            extensions.injectResolutionRule(
                spark ->
                    new NamedRule(
                        "MetadataColumn", HIDDEN_COLUMNS, plan -> MetadataColumnRule.apply(plan))));
    PARTITION_CLAUSES.runIfAvailable(
        () ->
            extensions.injectResolutionRule(
                spark ->
                    new NamedRule(
                        "PartitionClause",
                        PARTITION_CLAUSES,
                        plan -> PartitionClauseRule.apply(plan))));
    // The V2 scan is swapped in only by the optimizer, because Spark's check for a table that
    // overwrites itself runs earlier and needs the V1 relation.
    TABLES.runIfAvailable(
        () ->
            extensions.injectOptimizerRule(
                spark -> new NamedRule("ColumnarScan", TABLES, Extension::withV2Scans)));
    STREAMS.runIfAvailable(
        () -> {
          StreamScanStrategy strategy = new StreamScanStrategy();
          extensions.injectPlannerStrategy(spark -> strategy);
        });
    extensions.injectCheckRule(
        spark -> {
          ExtendedSessions.add(spark);
          return plan -> {
            check(spark, plan);
            return BoxedUnit.UNIT;
          };
        });
  }

  /** Checks a plan. It sees every plan of the session, so a missing internal must not fail it. */
  private static void check(SparkSession spark, LogicalPlan plan) {
    KEY_REDACTION.runIfAvailable(() -> Redaction.coverIfOurWrite(spark, plan));
    OverwriteGuard.check(spark, plan);
    PARTITION_CLAUSES.runIf(
        () -> PartitionCommands.isOnOurTable(spark, plan),
        () -> PartitionCommands.check(spark, plan));
    VIEW_REFRESH.runIfAvailable(() -> Views.refreshIfLookedUp(plan));
  }

  /**
   * Whether a node is a catalog table or a stream of ours. A load or a view is a V2 table, which no
   * rule changes.
   */
  private static boolean isOurs(LogicalPlan node) {
    if (node instanceof LogicalRelation leaf) {
      return leaf.relation() instanceof CatalogRelation;
    }
    if (node instanceof InsertIntoStatement insert) {
      // An INSERT's target table is not a child of its plan node, so a walk of the plan would miss
      // it.
      return isOurs(insert.table());
    }
    return Plans.isA(node, "StreamingRelation")
        && node.productElement(0) instanceof DataSource source
        && StreamProvider.class.isAssignableFrom(source.providingClass());
  }

  private static LogicalPlan withV2Scans(LogicalPlan plan) {
    if (plan instanceof LogicalRelation leaf
        && leaf.relation() instanceof CatalogRelation ours
        && !leaf.isStreaming()) {
      return asV2(leaf, ours.newTable());
    }
    return plan.mapChildren(Extension::withV2Scans);
  }

  static LogicalPlan asV2(LogicalRelation leaf, Table table) {
    DataSourceV2Relation scan =
        DataSourceV2Relation.create(table, scala.Option.empty(), scala.Option.empty());
    return SparkMethod.OUTPUT.replacedIn(scan, SparkMethod.OUTPUT.call(leaf));
  }

  private static final class NamedRule extends Rule<LogicalPlan> {
    private final String name;
    private final SparkFeature feature;
    private final UnaryOperator<LogicalPlan> rewrite;

    NamedRule(String name, SparkFeature feature, UnaryOperator<LogicalPlan> rewrite) {
      this.name = name;
      this.feature = feature;
      this.rewrite = rewrite;
    }

    @Override
    public String ruleName() {
      return "io.github.inputformats." + name;
    }

    @Override
    public LogicalPlan apply(LogicalPlan plan) {
      return feature
          .requireIf(() -> plan.exists(Extension::isOurs), () -> rewrite.apply(plan))
          .orElse(plan);
    }
  }
}
