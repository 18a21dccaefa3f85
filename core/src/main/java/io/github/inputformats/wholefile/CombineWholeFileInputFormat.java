package io.github.inputformats.wholefile;

import io.github.inputformats.internal.format.wholefile.WholeFileFormat;
import io.github.inputformats.internal.mapreduce.RecordInputFormat;
import io.github.inputformats.internal.plan.PackedSplit;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;

/** Each file as its path and its bytes, with small files packed into CombineFileSplits. */
public class CombineWholeFileInputFormat extends RecordInputFormat<Text, BytesWritable> {
  public CombineWholeFileInputFormat() {
    super(new WholeFileFormat());
  }

  @Override
  public List<InputSplit> getSplits(JobContext job) throws IOException {
    return plan(job, listStatus(job), options(job.getConfiguration()), 1).stream()
        .<InputSplit>map(PackedSplit::new)
        .toList();
  }

  @Override
  protected View<Text, BytesWritable> view() {
    return new View<>((block, row) -> new Text(block.records().path()), bytes());
  }
}
