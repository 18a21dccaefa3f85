package io.github.inputformats.internal.plan;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.Supplier;
import org.apache.hadoop.mapreduce.InputSplit;

/**
 * Hands splits that are already planned to an InputFormat's {@code getSplits}. They cannot travel
 * in the Configuration, which Spark sends to every executor.
 */
public final class PlannedSplits {
  private static final ThreadLocal<List<InputSplit>> PLANNED = new ThreadLocal<>();

  private PlannedSplits() {}

  /** Runs {@code action}, during which this thread's {@link #get} gives {@code splits}. */
  public static <T> T during(List<? extends InputSplit> splits, Supplier<T> action) {
    PLANNED.set(List.copyOf(splits));
    try {
      return action.get();
    } finally {
      PLANNED.remove();
    }
  }

  public static List<InputSplit> get() {
    return requireNonNull(
        PLANNED.get(), "This InputFormat runs only splits that the connector planned");
  }
}
