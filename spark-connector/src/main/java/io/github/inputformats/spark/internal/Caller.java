package io.github.inputformats.spark.internal;

import java.util.function.Predicate;

/** What Spark is doing, where DataSource V2 has no call that says. The stack tells. */
public final class Caller {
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

  private static boolean onStack(Predicate<StackWalker.StackFrame> test) {
    return StackWalker.getInstance().walk(frames -> frames.anyMatch(test));
  }
}
