package io.github.inputformats.spark.compat;

import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import scala.runtime.BoxedUnit;

/** The rules that we add to a session. None changes a plan that holds no relation of ours. */
public final class Extension {
  private static final Set<SparkSession> LOADED =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  private Extension() {}

  public static void addTo(SparkSessionExtensions extensions) {
    extensions.injectResolutionRule(
        spark -> new NamedRule("MetadataColumn", MetadataColumnRule::apply));
    extensions.injectResolutionRule(
        spark -> new NamedRule("PartitionClause", PartitionClauseRule::apply));
    // Swapping any earlier would blind Spark's own check of a table that overwrites itself.
    extensions.injectOptimizerRule(spark -> new NamedRule("ColumnarScan", Extension::withV2Scans));
    extensions.injectPlannerStrategy(spark -> new StreamScanStrategy());
    extensions.injectPlannerStrategy(spark -> new GroupKeyStrategy());
    extensions.injectCheckRule(
        spark -> {
          LOADED.add(spark);
          return plan -> {
            OverwriteGuard.check(spark, plan);
            PartitionCommands.check(spark, plan);
            Views.refreshIfLookedUp(plan);
            return BoxedUnit.UNIT;
          };
        });
  }

  static boolean isLoadedIn(SparkSession spark) {
    // A session builds its rules when it first needs its analyzer.
    spark.sessionState().analyzer();
    return LOADED.contains(spark);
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
    return Reflection.copy(scan, Map.of("output", Reflection.call(leaf, "output")));
  }

  private static final class NamedRule extends Rule<LogicalPlan> {
    private final String name;
    private final UnaryOperator<LogicalPlan> rewrite;

    NamedRule(String name, UnaryOperator<LogicalPlan> rewrite) {
      this.name = name;
      this.rewrite = rewrite;
    }

    @Override
    public String ruleName() {
      return "io.github.inputformats." + name;
    }

    @Override
    public LogicalPlan apply(LogicalPlan plan) {
      return rewrite.apply(plan);
    }
  }
}
