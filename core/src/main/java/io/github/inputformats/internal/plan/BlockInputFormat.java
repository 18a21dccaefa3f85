package io.github.inputformats.internal.plan;

import io.github.inputformats.internal.option.Serialized;
import io.github.inputformats.internal.scan.task.DecodedBlock;
import io.github.inputformats.internal.scan.task.Feed;
import io.github.inputformats.internal.scan.task.ScanSpec;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/**
 * Any file format, as an InputFormat whose value is a block of records. Hadoop's and Spark's
 * overhead for each value is then paid once for thousands of records.
 */
public final class BlockInputFormat extends PlannedInputFormat<DecodedBlock> {
  @Override
  protected Feed<DecodedBlock> open(InputSplit split, TaskAttemptContext task) {
    Configuration conf = task.getConfiguration();
    return Serialized.from(conf, ScanSpec.class).open(((PackedSplit) split).slices(), conf);
  }
}
