package io.github.inputformats.spark;

import io.github.inputformats.internal.format.LayoutOptions;
import io.github.inputformats.internal.format.sequencefile.SequenceFileFormat;
import io.github.inputformats.internal.format.sequencefile.WritableKind;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.spark.scan.FileSource;
import io.github.inputformats.spark.table.Declared;
import io.github.inputformats.spark.table.Output;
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
    super("sequencefile", new SequenceFileFormat());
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
    if (options.has(SequenceFileFormat.KEY_CLASS) || key.isEmpty() || value.isEmpty()) {
      return options;
    }
    return options
        .with(SequenceFileFormat.KEY_CLASS, writableOf(key.get()))
        .with(SequenceFileFormat.VALUE_CLASS, writableOf(value.get()));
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
