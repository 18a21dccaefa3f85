package io.github.inputformats.internal.plan;

import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.io.Storage;
import io.github.inputformats.internal.option.Option;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.internal.scan.Decoding;
import io.github.inputformats.internal.scan.FeedRecordReader;
import io.github.inputformats.internal.scan.Framing;
import io.github.inputformats.internal.scan.RecordBlock;
import io.github.inputformats.internal.scan.SliceFeed;
import java.util.List;
import java.util.function.Supplier;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/**
 * A file format, as an InputFormat whose value is a block of records. That pays Hadoop's and
 * Spark's cost per record once for thousands. A subclass has no state: all it knows is in the
 * options.
 */
public abstract class BlockInputFormat extends InputFormat<NullWritable, RecordBlock> {
  /** The options that users may give. */
  public abstract List<Option<?>> options();

  public abstract Framing framing(Options options);

  public abstract Decoding decoding(Options options);

  /** Whether blocks carry each record's number in its file. */
  public boolean numbersRecords() {
    return false;
  }

  /** Whether a MapFile directory counts as one file. */
  public boolean readsMapFiles() {
    return false;
  }

  /**
   * The options, with what must be read from storage once added, so that no task reads it again.
   */
  public Options resolve(Options options, Supplier<List<SourceFile>> files, Storage storage) {
    return options;
  }

  @Override
  public final List<InputSplit> getSplits(JobContext job) {
    return PlannedSplits.get();
  }

  @Override
  public final RecordReader<NullWritable, RecordBlock> createRecordReader(
      InputSplit split, TaskAttemptContext task) {
    Options options = Options.stored(task.getConfiguration());
    return new FeedRecordReader<>(
        new SliceFeed(
            framing(options), options, ((PackedSplit) split).slices(), task.getConfiguration()));
  }
}
