package io.github.inputformats.spark;

import io.github.inputformats.internal.format.variablelength.VariableLengthFormat;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.spark.scan.FileSource;
import io.github.inputformats.spark.table.Output;
import io.github.inputformats.spark.table.SchemaLayouts;
import io.github.inputformats.spark.write.VariableLengthOutput;
import java.util.Optional;
import org.apache.spark.sql.types.StructType;

/** {@code variablelength}: records that each say how long they are. */
public final class VariableLengthSource extends FileSource {
  public VariableLengthSource() {
    super("variablelength", new VariableLengthFormat());
  }

  @Override
  protected Options withSchema(Options options, StructType schema) {
    return options.has(VariableLengthFormat.PREFIX)
        ? options
        : SchemaLayouts.forRead(options, schema);
  }

  @Override
  public Optional<Output> output() {
    return Optional.of(new VariableLengthOutput());
  }
}
