package io.github.inputformats.spark;

import io.github.inputformats.internal.format.wholefile.WholeFileFormat;
import io.github.inputformats.spark.batch.FileFact;
import io.github.inputformats.spark.scan.FileSource;
import io.github.inputformats.spark.table.Output;
import io.github.inputformats.spark.write.WholeFileOutput;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** {@code wholefile}: a row for each file, with the columns of Spark's {@code binaryFile}. */
public final class WholeFileSource extends FileSource {
  public WholeFileSource() {
    super("wholefile", new WholeFileFormat());
  }

  @Override
  protected List<Map.Entry<String, FileFact>> listedColumns() {
    return List.of(
        Map.entry("path", FileFact.PATH),
        Map.entry("modificationTime", FileFact.FILE_MODIFICATION_TIME),
        Map.entry("length", FileFact.LENGTH));
  }

  @Override
  public Optional<Output> output() {
    return Optional.of(new WholeFileOutput());
  }
}
