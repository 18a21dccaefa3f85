package io.github.inputformats.mapred;

import org.apache.hadoop.io.LongWritable;

/** Lines keyed by their offset, for the old API. */
public class TextInputFormat extends OldApiFormat<LongWritable> {
  public TextInputFormat() {
    super(
        new io.github.inputformats.text.TextInputFormat(),
        LongWritable::new,
        (from, to) -> to.set(from.get()));
  }
}
