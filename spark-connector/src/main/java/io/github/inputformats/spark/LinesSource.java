package io.github.inputformats.spark;

import io.github.inputformats.internal.format.lines.LinesFormat;
import io.github.inputformats.spark.scan.FileSource;
import io.github.inputformats.spark.table.Output;
import io.github.inputformats.spark.write.LinesOutput;
import java.util.Optional;

/** {@code lines}: lines, as text or as a layout's fields. */
public final class LinesSource extends FileSource {
  public LinesSource() {
    super("lines", new LinesFormat());
  }

  @Override
  public Optional<Output> output() {
    return Optional.of(new LinesOutput());
  }
}
