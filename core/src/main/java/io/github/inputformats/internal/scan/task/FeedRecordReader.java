package io.github.inputformats.internal.scan.task;

import java.util.function.Function;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/** A source of items as a Hadoop RecordReader of a key and a value for each. */
public final class FeedRecordReader<T, K, V> extends RecordReader<K, V> {
  private final Feed<T> source;
  private final Function<T, K> keyOf;
  private final Function<T, V> valueOf;
  private @Nullable T item;

  public FeedRecordReader(Feed<T> source, Function<T, K> keyOf, Function<T, V> valueOf) {
    this.source = source;
    this.keyOf = keyOf;
    this.valueOf = valueOf;
  }

  @Override
  public void initialize(InputSplit split, TaskAttemptContext task) {}

  @Override
  public boolean nextKeyValue() {
    item = source.next();
    return item != null;
  }

  @Override
  public @Nullable K getCurrentKey() {
    return item == null ? null : keyOf.apply(item);
  }

  @Override
  public @Nullable V getCurrentValue() {
    return item == null ? null : valueOf.apply(item);
  }

  @Override
  public float getProgress() {
    return source.progress();
  }

  @Override
  public void close() {
    source.close();
  }
}
