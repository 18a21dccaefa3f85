package io.github.inputformats.text;

import io.github.inputformats.internal.format.keyvalue.KeyValueFormat;
import io.github.inputformats.internal.mapreduce.RecordInputFormat;
import org.apache.hadoop.io.Text;

/** Lines, each cut at the first separator, which may be of any length. */
public class KeyValueTextInputFormat extends RecordInputFormat<Text, Text> {
  public KeyValueTextInputFormat() {
    super(new KeyValueFormat());
  }

  @Override
  protected View<Text, Text> view() {
    return new View<>(text(0), text(1));
  }
}
