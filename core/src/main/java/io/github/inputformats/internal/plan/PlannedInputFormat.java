package io.github.inputformats.internal.plan;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.internal.scan.task.Feed;
import io.github.inputformats.internal.scan.task.FeedRecordReader;
import java.util.List;
import java.util.function.Supplier;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/**
 * An InputFormat whose splits are planned before Hadoop asks for them. They cannot travel in the
 * Configuration, which Spark sends to every executor, so they are handed over on the calling
 * thread.
 */
public abstract class PlannedInputFormat<V> extends InputFormat<NullWritable, V> {
  private static final ThreadLocal<List<InputSplit>> PLANNED = new ThreadLocal<>();

  /** Runs {@code action}, during which {@link #getSplits} gives {@code splits} on this thread. */
  public static <T> T withSplits(List<? extends InputSplit> splits, Supplier<T> action) {
    PLANNED.set(List.copyOf(splits));
    try {
      return action.get();
    } finally {
      PLANNED.remove();
    }
  }

  protected abstract Feed<V> open(InputSplit split, TaskAttemptContext task);

  @Override
  public final List<InputSplit> getSplits(JobContext job) {
    return requireNonNull(
        PLANNED.get(), "This InputFormat runs only splits that the connector planned");
  }

  @Override
  public final RecordReader<NullWritable, V> createRecordReader(
      InputSplit split, TaskAttemptContext task) {
    return new FeedRecordReader<>(open(split, task), value -> NullWritable.get(), value -> value);
  }
}
