package io.github.inputformats.mapred;

import org.apache.hadoop.io.NullWritable;

/** Each file as one Text, for the old API. */
public class WholeFileInputFormat extends OldApiFormat<NullWritable> {
  public WholeFileInputFormat() {
    super(
        new io.github.inputformats.wholefile.WholeFileInputFormat(),
        NullWritable::get,
        (from, to) -> {});
  }
}
