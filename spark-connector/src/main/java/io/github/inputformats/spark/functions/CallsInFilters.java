package io.github.inputformats.spark.functions;

import io.github.inputformats.spark.compat.SparkFeature;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.UnaryNode;
import org.apache.spark.sql.catalyst.rules.Rule;

/**
 * Gives each call in a filter a number of its own. Spark may work out a repeated expression before
 * it makes any test, and so would decode the bad records that an earlier test drops.
 */
final class CallsInFilters extends Rule<LogicalPlan> {
  @Override
  public String ruleName() {
    return "io.github.inputformats.CallsInFilters";
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    return SparkFeature.FUNCTIONS
        .ifAvailable(() -> numbered(plan, new AtomicInteger()))
        .orElse(plan);
  }

  /** Filters on top of one another share their numbers, since Spark may yet merge them. */
  private static LogicalPlan numbered(LogicalPlan node, AtomicInteger calls) {
    boolean isChain = node instanceof UnaryNode;
    LogicalPlan done =
        node.mapChildren(child -> numbered(child, isChain ? calls : new AtomicInteger()));
    return done instanceof Filter ? done.mapExpressions(test -> numbered(test, calls)) : done;
  }

  private static Expression numbered(Expression node, AtomicInteger calls) {
    Expression done = node.mapChildren(child -> numbered(child, calls));
    return done instanceof RecordFunction call ? call.numbered(calls.incrementAndGet()) : done;
  }
}
