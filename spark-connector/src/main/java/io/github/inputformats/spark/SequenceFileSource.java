package io.github.inputformats.spark;

import io.github.inputformats.decode.LayoutOptions;
import io.github.inputformats.option.Options;
import io.github.inputformats.sequencefile.SequenceFileBlockFormat;
import io.github.inputformats.sequencefile.WritableKind;
import io.github.inputformats.spark.file.FileSource;
import io.github.inputformats.spark.source.Declared;
import io.github.inputformats.spark.source.Output;
import io.github.inputformats.spark.write.SequenceFileOutput;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Predicate;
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
  protected Options withSchema(Options options, StructType schema, Predicate<String> inFolders) {
    Optional<DataType> key = typeOf(schema, "key");
    Optional<DataType> value =
        LayoutOptions.hasLayout(options)
            ? Optional.of(DataTypes.BinaryType)
            : typeOf(schema, "value");
    if (options.has(SequenceFileBlockFormat.KEY_CLASS) || key.isEmpty() || value.isEmpty()) {
      return options;
    }
    return options
        .with(SequenceFileBlockFormat.KEY_CLASS, writableOf(key.get()))
        .with(SequenceFileBlockFormat.VALUE_CLASS, writableOf(value.get()));
  }

  private static Optional<DataType> typeOf(StructType schema, String column) {
    return Arrays.stream(schema.fields())
        .filter(field -> field.name().equalsIgnoreCase(column))
        .map(StructField::dataType)
        .findFirst();
  }

  private static String writableOf(DataType type) {
    return Arrays.stream(WritableKind.values())
        .filter(kind -> kind.columnType().toString().equals(Declared.storedForm(type)))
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
