package io.github.inputformats.text;

import io.github.inputformats.block.RecordBlock;
import io.github.inputformats.column.Column;
import io.github.inputformats.job.RecordInputFormat;
import java.util.List;
import org.apache.hadoop.io.Text;

/** Lines, each cut at the first separator, which may be of any length. */
public class KeyValueTextInputFormat extends RecordInputFormat<Text, Text> {
  public KeyValueTextInputFormat() {
    super(new KeyValueBlockFormat());
  }

  @Override
  protected View<Text, Text> view() {
    Text key = new Text();
    Text value = new Text();
    return new View<>() {
      @Override
      public Text key(RecordBlock block, List<Column> columns, int row) {
        return text(key, columns.get(0), row);
      }

      @Override
      public Text value(List<Column> columns, int row) {
        return text(value, columns.get(1), row);
      }
    };
  }
}
