package io.github.inputformats.text;

import io.github.inputformats.internal.format.lines.LinesFormat;
import io.github.inputformats.internal.mapreduce.RecordInputFormat;
import io.github.inputformats.internal.scan.Format;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;

/** Lines keyed by their offset. Text that is not valid, and a line over the limit, are errors. */
public class TextInputFormat extends RecordInputFormat<LongWritable, Text> {
  public TextInputFormat() {
    this(new LinesFormat());
  }

  protected TextInputFormat(Format format) {
    super(format);
  }

  @Override
  protected View<LongWritable, Text> view() {
    return new View<>(offset(), text(0));
  }
}
