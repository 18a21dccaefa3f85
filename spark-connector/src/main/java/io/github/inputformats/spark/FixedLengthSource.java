package io.github.inputformats.spark;

import io.github.inputformats.internal.format.fixedlength.FixedLengthFormat;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.spark.scan.FileSource;
import io.github.inputformats.spark.table.Output;
import io.github.inputformats.spark.table.SchemaLayouts;
import io.github.inputformats.spark.write.FixedLengthOutput;
import java.util.Optional;
import org.apache.spark.sql.types.StructType;

/** {@code fixedlength}: records of one length, as bytes or as a layout's fields. */
public final class FixedLengthSource extends FileSource {
  public FixedLengthSource() {
    super("fixedlength", new FixedLengthFormat());
  }

  @Override
  protected Options withSchema(Options options, StructType schema) {
    return SchemaLayouts.forRead(options, schema);
  }

  @Override
  public Optional<Output> output() {
    return Optional.of(new FixedLengthOutput());
  }
}
