package io.github.inputformats.text;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.format.keyvalue.KeyValueFormat;
import io.github.inputformats.internal.mapreduce.RecordInputFormat;
import io.github.inputformats.internal.scan.DecodedBlock;
import java.util.List;
import org.apache.hadoop.io.Text;

/** Lines, each cut at the first separator, which may be of any length. */
public class KeyValueTextInputFormat extends RecordInputFormat<Text, Text> {
  public KeyValueTextInputFormat() {
    super(new KeyValueFormat());
  }

  @Override
  protected View<Text, Text> view() {
    Text key = new Text();
    Text value = new Text();
    return new View<>() {
      @Override
      public Text key(DecodedBlock block, int row) {
        return text(key, block.columns().get(0), row);
      }

      @Override
      public Text value(List<Column> columns, int row) {
        return text(value, columns.get(1), row);
      }
    };
  }
}
