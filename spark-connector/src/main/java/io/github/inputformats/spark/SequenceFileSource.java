package io.github.inputformats.spark;

import io.github.inputformats.internal.format.sequencefile.SequenceFileFormat;
import io.github.inputformats.spark.scan.FileSource;
import io.github.inputformats.spark.table.Output;
import io.github.inputformats.spark.write.SequenceFileOutput;
import java.util.Optional;

/** {@code sequencefile}: keys and values, typed from the file's header. */
public final class SequenceFileSource extends FileSource {
  public SequenceFileSource() {
    super("sequencefile", new SequenceFileFormat());
  }

  @Override
  public Optional<Output> output() {
    return Optional.of(new SequenceFileOutput());
  }
}
