package io.github.inputformats.wholefile;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.inputformats.internal.column.charset.Encodings;
import io.github.inputformats.internal.format.wholefile.WholeFileFormat;
import io.github.inputformats.internal.mapreduce.RecordInputFormat;
import io.github.inputformats.internal.option.Options;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;

/** Each file as one Text, in its own FileSplit. Compressed files are decompressed. */
public class WholeFileInputFormat extends RecordInputFormat<NullWritable, Text> {
  public WholeFileInputFormat() {
    super(new WholeFileFormat());
  }

  @Override
  protected Options options(Configuration conf) {
    return super.options(conf).withDefault(Encodings.OPTION, UTF_8);
  }

  @Override
  protected View<NullWritable, Text> view() {
    return new View<>((block, row) -> NullWritable.get(), text(0));
  }
}
