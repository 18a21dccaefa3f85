package io.github.inputformats.spark.compat;

import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;
import org.apache.spark.sql.catalyst.plans.logical.View;

/**
 * REFRESH TABLE has only Spark's own file sources list a view's files again. This does it for ours.
 */
public final class Views {
  private Views() {}

  /**
   * All that an extension sees of a refresh is that the view alone is analysed, as by {@code
   * spark.table}.
   */
  static void refreshIfLookedUp(LogicalPlan plan) {
    if (plan instanceof SubqueryAlias alias && alias.child() instanceof View) {
      PlanInputs.find(plan, OwnRelation.class).forEach(OwnRelation::refresh);
    }
  }

  /** With no extension a refresh cannot be seen at all, so a view lists again for every query. */
  public static boolean mayHaveMissedRefresh(SparkSession spark, OwnRelation relation) {
    if (Extension.isLoadedIn(spark)) {
      return false;
    }
    SessionCatalog catalog = spark.sessionState().catalog();
    Object globalNames =
        Reflection.call(Reflection.call(catalog, "globalTempViewManager"), "listViewNames", "*");
    return Stream.concat(
            Scalas.list(catalog, "getTempViewNames", String.class).stream()
                .map(catalog::getRawTempView),
            Scalas.elements(globalNames).stream()
                .map(name -> catalog.getRawGlobalTempView((String) name)))
        .anyMatch(view -> PlanInputs.find(view, OwnRelation.class).contains(relation));
  }
}
