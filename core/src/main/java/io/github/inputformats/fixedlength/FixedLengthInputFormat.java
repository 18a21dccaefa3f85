package io.github.inputformats.fixedlength;

import io.github.inputformats.internal.format.fixedlength.FixedLengthFormat;
import io.github.inputformats.internal.mapreduce.RecordInputFormat;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.LongWritable;

/** Records of one length, keyed by their offset. A partial record is an error. */
public class FixedLengthInputFormat extends RecordInputFormat<LongWritable, BytesWritable> {
  public static final String FIXED_RECORD_LENGTH =
      org.apache.hadoop.mapreduce.lib.input.FixedLengthInputFormat.FIXED_RECORD_LENGTH;

  public FixedLengthInputFormat() {
    super(new FixedLengthFormat());
  }

  public static void setRecordLength(Configuration conf, int recordLength) {
    conf.setInt(FIXED_RECORD_LENGTH, recordLength);
  }

  public static int getRecordLength(Configuration conf) {
    return conf.getInt(FIXED_RECORD_LENGTH, 0);
  }

  /** Each value has an array of exactly its length, as with Hadoop's class, so getBytes is safe. */
  @Override
  protected View<LongWritable, BytesWritable> view() {
    return new View<>(offset(), bytes());
  }
}
