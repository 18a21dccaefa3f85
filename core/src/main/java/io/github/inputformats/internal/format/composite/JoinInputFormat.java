package io.github.inputformats.internal.format.composite;

import io.github.inputformats.internal.option.Options;
import io.github.inputformats.internal.plan.PlannedSplits;
import io.github.inputformats.internal.scan.Feed;
import io.github.inputformats.internal.scan.FeedRecordReader;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/** The rows of a {@link JoinPlan}: each a key, then the value columns, with null for no match. */
public final class JoinInputFormat extends InputFormat<NullWritable, Writable[]> {
  @Override
  public List<InputSplit> getSplits(JobContext job) {
    return PlannedSplits.get();
  }

  @Override
  public RecordReader<NullWritable, Writable[]> createRecordReader(
      InputSplit split, TaskAttemptContext task) {
    return new FeedRecordReader<>(new Rows((PartsSplit) split, task.getConfiguration()));
  }

  private static final class Rows implements Feed<Writable[]> {
    private final PartsSplit split;
    private final Configuration conf;
    private final List<SortedInput> inputs = new ArrayList<>();
    private @Nullable Joiner joiner;

    Rows(PartsSplit split, Configuration conf) {
      this.split = split;
      this.conf = conf;
    }

    @Override
    public Writable @Nullable [] next() {
      if (joiner == null) {
        joiner = open();
      }
      Writable[] row = joiner.next();
      if (row == null) {
        inputs.forEach(SortedInput::drain);
      }
      return row;
    }

    private Joiner open() {
      Options options = Options.stored(conf);
      KeyRules rules = new KeyRules(options, conf);
      for (int i = 0; i < split.files().size(); i++) {
        inputs.add(new SortedInput(split, i, options, rules, conf));
      }
      return JoinPlan.builtIn(options, conf)
          .<Joiner>map(type -> new MergeJoiner(type, inputs, rules))
          .orElseGet(() -> new CustomJoiner(options, inputs, rules, conf));
    }

    @Override
    public float progress() {
      return 0;
    }

    @Override
    public void close() {
      inputs.forEach(SortedInput::close);
    }
  }
}
