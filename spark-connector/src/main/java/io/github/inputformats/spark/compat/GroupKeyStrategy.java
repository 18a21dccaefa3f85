package io.github.inputformats.spark.compat;

import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.SparkStrategy;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2ScanRelation;

/**
 * Tells a scan the keys of the aggregate above it, and leaves the planning to Spark. Aggregate
 * pushdown would tell them too, but Spark fails on some valid queries while it prepares that.
 */
final class GroupKeyStrategy extends SparkStrategy {
  @Override
  @SuppressWarnings("unchecked") // As in StreamScanStrategy.
  public scala.collection.immutable.Seq<SparkPlan> apply(LogicalPlan plan) {
    if (plan instanceof Aggregate aggregate
        && PlanInputs.belowProjectionsAndFilters(aggregate.child())
            instanceof DataSourceV2ScanRelation leaf
        && leaf.scan() instanceof GroupedScan ours) {
      ours.expectGroupingBy(
          Scalas.list(aggregate, "groupingExpressions", Object.class).stream()
              .filter(Attribute.class::isInstance)
              .map(key -> ((Attribute) key).name())
              .toList());
    }
    return (scala.collection.immutable.Seq<SparkPlan>) Scalas.seq(List.of());
  }
}
