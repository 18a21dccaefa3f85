package io.github.inputformats.spark.internal;

import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.trees.CurrentOrigin;

/** What Spark is doing, where DataSource V2 has no call that says. The stack tells. */
public final class Caller {
  private static final Pattern REPLACE_AS_SELECT =
      Pattern.compile("(?is)\\bREPLACE\\s+TABLE\\b.*\\b(SELECT|VALUES|FROM|TABLE)\\b");

  private static final Pattern REASONS =
      Pattern.compile(
          "\\.(DataFrameWriter\\.saveAsTable|ResolveSessionCatalog|ReplaceTableAsSelectExec\\.run|QueryExecution|V2CreateTableAsSelectBaseExec)");

  private Caller() {}

  /** A catalog table may be defined, described and dropped while its location does not exist. */
  public static boolean isCatalog() {
    return onStack(frame -> frame.getClassName().endsWith(".V2SessionCatalog"));
  }

  /**
   * REFRESH TABLE analyses a view's plan, but tells only Spark's own file sources to list again.
   */
  public static boolean isRefreshing() {
    return onStack(
        frame ->
            frame.getClassName().startsWith("org.apache.spark.sql.")
                && frame.getMethodName().equals("refreshTable"));
  }

  /**
   * Whether the source was chosen for saveAsTable or for REPLACE TABLE ... AS SELECT. Both drop the
   * old table, which the query may read, before they ask the source anything more.
   */
  public static boolean isChosenToReplaceTable() {
    List<String> frames =
        StackWalker.getInstance()
            .walk(
                all ->
                    all.filter(frame -> frame.getClassName().startsWith("org.apache.spark."))
                        .map(frame -> frame.getClassName() + "." + frame.getMethodName())
                        .toList());
    // Every source is asked its name while Spark looks for a format; only the chosen one is asked
    // here.
    if (frames.isEmpty() || !frames.get(0).endsWith(".lookupDataSourceV2")) {
      return false;
    }
    // The innermost of these is why it asks; a query that saveAsTable runs may well read our
    // tables.
    String reason =
        frames.stream().filter(frame -> REASONS.matcher(frame).find()).findFirst().orElse("");
    if (reason.contains("ResolveSessionCatalog")) {
      scala.Option<String> sql = CurrentOrigin.get().sqlText();
      return (sql.isDefined() && REPLACE_AS_SELECT.matcher(sql.get()).find())
          || frames.stream()
              .anyMatch(
                  frame -> frame.matches(".*\\.DataFrameWriterV2\\.(replace|createOrReplace)"));
    }
    // Spark 4 keeps no SQL text by then, but it asks the old table's source on the way to dropping
    // it.
    return reason.contains("saveAsTable")
        || (reason.contains("ReplaceTableAsSelectExec")
            && frames.stream().anyMatch(frame -> frame.endsWith(".dropTable")));
  }

  private static boolean onStack(Predicate<StackWalker.StackFrame> test) {
    return StackWalker.getInstance().walk(frames -> frames.anyMatch(test));
  }
}
