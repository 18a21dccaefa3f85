package io.github.inputformats.spark;

import io.github.inputformats.internal.format.fixedlength.FixedLengthFormat;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.spark.scan.FileSource;
import io.github.inputformats.spark.table.Output;
import io.github.inputformats.spark.table.SchemaLayouts;
import io.github.inputformats.spark.table.SparkTypes;
import io.github.inputformats.spark.write.FixedLengthOutput;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.spark.sql.types.StructType;

/** {@code fixedlength}: records of one length, as bytes or as a layout's fields. */
public final class FixedLengthSource extends FileSource {
  public FixedLengthSource() {
    super("fixedlength", new FixedLengthFormat());
  }

  @Override
  protected Options withSchema(Options options, StructType schema, Predicate<String> inFolders) {
    return SchemaLayouts.forRead(
        options,
        SparkTypes.struct(
            Arrays.stream(schema.fields()).filter(field -> !inFolders.test(field.name()))));
  }

  @Override
  public Optional<Output> output() {
    return Optional.of(new FixedLengthOutput());
  }
}
