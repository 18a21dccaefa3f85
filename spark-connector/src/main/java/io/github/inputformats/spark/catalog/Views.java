package io.github.inputformats.spark.catalog;

import io.github.inputformats.spark.compat.Plans;
import io.github.inputformats.spark.compat.Scalas;
import io.github.inputformats.spark.compat.SparkMethod;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;
import org.apache.spark.sql.catalyst.plans.logical.View;

/**
 * Makes REFRESH TABLE list the files of a view on our sources again. Spark does that only for its
 * own file sources.
 */
public final class Views {
  private Views() {}

  /**
   * Refreshes a view if the plan is just that view. An extension cannot tell REFRESH TABLE from
   * {@code spark.table}, since both analyse such a plan, so both refresh it.
   */
  public static void refreshIfLookedUp(LogicalPlan plan) {
    if (plan instanceof SubqueryAlias alias && alias.child() instanceof View) {
      Plans.find(plan, OwnRelation.class).forEach(OwnRelation::refresh);
    }
  }

  /**
   * Whether the relation is in a temporary view of a session without our extension. We cannot see
   * REFRESH TABLE there, so the view must list its files for every query.
   */
  public static boolean mayHaveMissedRefresh(SparkSession spark, OwnRelation relation) {
    if (ExtendedSessions.include(spark)) {
      return false;
    }
    SessionCatalog catalog = spark.sessionState().catalog();
    Object globalNames =
        SparkMethod.GLOBAL_VIEW_NAMES.call(SparkMethod.GLOBAL_VIEWS.call(catalog), "*");
    return Stream.concat(
            SparkMethod.VIEW_NAMES.list(catalog, String.class).stream()
                .map(catalog::getRawTempView),
            Scalas.elements(globalNames).stream()
                .map(name -> catalog.getRawGlobalTempView((String) name)))
        .anyMatch(view -> Plans.find(view, OwnRelation.class).contains(relation));
  }
}
