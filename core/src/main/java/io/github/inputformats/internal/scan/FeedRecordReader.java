package io.github.inputformats.internal.scan;

import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/** A source of values as a Hadoop RecordReader with no keys. */
public final class FeedRecordReader<V> extends RecordReader<NullWritable, V> {
  private final Feed<V> source;
  private @Nullable V value;

  public FeedRecordReader(Feed<V> source) {
    this.source = source;
  }

  @Override
  public void initialize(InputSplit split, TaskAttemptContext task) {}

  @Override
  public boolean nextKeyValue() {
    value = source.next();
    return value != null;
  }

  @Override
  public NullWritable getCurrentKey() {
    return NullWritable.get();
  }

  @Override
  public @Nullable V getCurrentValue() {
    return value;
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
