package io.github.inputformats.variablelength;

import io.github.inputformats.internal.format.variablelength.RawRecords;
import io.github.inputformats.internal.format.variablelength.VariableLengthFormat;
import io.github.inputformats.internal.mapreduce.RecordInputFormat;
import io.github.inputformats.internal.option.Options;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.LongWritable;

/**
 * Records of variable length, without their framing, keyed by the offset of their prefix. The job's
 * settings say how they are framed: {@code inputformats.framing}, or {@code inputformats.prefix}
 * and {@code inputformats.recordLength}.
 */
public class VariableLengthInputFormat extends RecordInputFormat<LongWritable, BytesWritable> {
  public VariableLengthInputFormat() {
    super(new RawRecords());
  }

  /**
   * Sets the framing: {@code rdw}, {@code bdw}, {@code fortran}, {@code tfrecord}, {@code varint}
   * or {@code layout}.
   */
  public static void setFraming(Configuration conf, String framing) {
    conf.set(Options.JOB_PREFIX + VariableLengthFormat.FRAMING.key(), framing);
  }

  /**
   * Unlike in the other InputFormats, the layout options are allowed, since a layout may say where
   * a record ends.
   */
  @Override
  protected Options options(Configuration conf) {
    return Options.ofJob(conf, new VariableLengthFormat().options());
  }

  /** Each value has an array of exactly its length, so getBytes is safe. */
  @Override
  protected View<LongWritable, BytesWritable> view() {
    return new View<>(offset(), bytes());
  }
}
