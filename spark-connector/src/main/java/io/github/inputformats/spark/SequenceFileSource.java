package io.github.inputformats.spark;

import io.github.inputformats.decode.LayoutOptions;
import io.github.inputformats.option.Options;
import io.github.inputformats.sequencefile.SequenceFileBlockFormat;
import io.github.inputformats.sequencefile.WritableKind;
import io.github.inputformats.spark.file.FileSource;
import io.github.inputformats.spark.source.Output;
import io.github.inputformats.spark.source.SparkTypes;
import io.github.inputformats.spark.write.SequenceFileOutput;
import java.util.Arrays;
import java.util.Optional;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** {@code sequencefile}: keys and values, typed from the file's header. */
public final class SequenceFileSource extends FileSource {
  public SequenceFileSource() {
    super("sequencefile", new SequenceFileBlockFormat());
  }

  /**
   * With no file to take the classes from, they are those that a write of this schema would use.
   */
  @Override
  protected Options withSchema(Options options, StructType schema) {
    StructField[] fields = schema.fields();
    if (options.has(SequenceFileBlockFormat.KEY_CLASS) || fields.length < 2) {
      return options;
    }
    return options
        .with(SequenceFileBlockFormat.KEY_CLASS, writableOf(fields[0].dataType()))
        .with(
            SequenceFileBlockFormat.VALUE_CLASS,
            writableOf(
                LayoutOptions.hasLayout(options) ? DataTypes.BinaryType : fields[1].dataType()));
  }

  private static String writableOf(DataType type) {
    return Arrays.stream(WritableKind.values())
        .filter(kind -> SparkTypes.of(kind.columnType()).equals(type))
        .findFirst()
        .orElse(WritableKind.OTHER)
        .type()
        .getName();
  }

  @Override
  public Optional<Output> output() {
    return Optional.of(new SequenceFileOutput());
  }
}
