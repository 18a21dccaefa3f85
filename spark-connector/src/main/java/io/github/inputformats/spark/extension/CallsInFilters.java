package io.github.inputformats.spark.extension;

import io.github.inputformats.spark.compat.SparkFeature;
import io.github.inputformats.spark.functions.RecordFunction;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.UnaryNode;
import org.apache.spark.sql.catalyst.rules.Rule;

/** The optimizer's rules that say when a filter may make a call, which may fail on a bad record. */
public final class CallsInFilters extends Rule<LogicalPlan> {
  private final String name;
  private final UnaryOperator<LogicalPlan> rewrite;

  private CallsInFilters(String name, UnaryOperator<LogicalPlan> rewrite) {
    this.name = name;
    this.rewrite = rewrite;
  }

  public static void addTo(SparkSessionExtensions extensions) {
    extensions.injectOptimizerRule(spark -> findingJoinKeys());
    extensions.injectPreCBORule(spark -> numbering());
  }

  /**
   * Gives each call in a filter a number of its own. Spark may work out a repeated expression
   * before it makes any test, and so would decode the bad records that an earlier test drops.
   */
  private static CallsInFilters numbering() {
    return new CallsInFilters("NumberCalls", plan -> numbered(plan, new AtomicInteger()));
  }

  /**
   * Lets Spark move the calls of a test such as {@code WHERE from_record(a.value, ...).id = b.id}
   * into its join. Left above it, they would be made for every pair of rows.
   */
  private static CallsInFilters findingJoinKeys() {
    return new CallsInFilters("FindJoinKeys", CallsInFilters::withJoinKeys);
  }

  @Override
  public String ruleName() {
    return "io.github.inputformats." + name;
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    return SparkFeature.FUNCTIONS.ifAvailable(() -> rewrite.apply(plan)).orElse(plan);
  }

  /** Filters on top of one another share their numbers, since Spark may yet merge them. */
  private static LogicalPlan numbered(LogicalPlan node, AtomicInteger calls) {
    boolean isChain = node instanceof UnaryNode;
    LogicalPlan done =
        node.mapChildren(child -> numbered(child, isChain ? calls : new AtomicInteger()));
    return done instanceof Filter
        ? done.mapExpressions(test -> changed(test, call -> call.numbered(calls.incrementAndGet())))
        : done;
  }

  private static LogicalPlan withJoinKeys(LogicalPlan node) {
    LogicalPlan done = node.mapChildren(CallsInFilters::withJoinKeys);
    return done instanceof Filter filter
        ? done.mapExpressions(test -> withJoinKeys(test, filter.child()))
        : done;
  }

  private static Expression withJoinKeys(Expression test, LogicalPlan below) {
    String kind = test.nodeName();
    if (kind.equals("And")) {
      return test.mapChildren(part -> withJoinKeys(part, below));
    }
    boolean mayJoin = kind.startsWith("Equal") && test.exists(RecordFunction.class::isInstance);
    return mayJoin && spansJoin(test.references(), below)
        ? changed(test, RecordFunction::asJoinKey)
        : test;
  }

  /** Whether these columns first come together in a join. */
  private static boolean spansJoin(AttributeSet columns, LogicalPlan node) {
    if (node instanceof Join join) {
      LogicalPlan side = columns.subsetOf(join.left().outputSet()) ? join.left() : join.right();
      return !columns.subsetOf(side.outputSet()) || spansJoin(columns, side);
    }
    return node instanceof UnaryNode unary
        && columns.subsetOf(unary.child().outputSet())
        && spansJoin(columns, unary.child());
  }

  private static Expression changed(Expression node, UnaryOperator<RecordFunction> change) {
    Expression done = node.mapChildren(child -> changed(child, change));
    return done instanceof RecordFunction call ? change.apply(call) : done;
  }
}
