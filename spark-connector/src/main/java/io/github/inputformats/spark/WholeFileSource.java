package io.github.inputformats.spark;

import io.github.inputformats.spark.file.FileFact;
import io.github.inputformats.spark.file.FileSource;
import io.github.inputformats.spark.source.Output;
import io.github.inputformats.spark.write.WholeFileOutput;
import io.github.inputformats.wholefile.WholeFileBlockFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** {@code wholefile}: a row for each file, with the columns of Spark's {@code binaryFile}. */
public final class WholeFileSource extends FileSource {
  public WholeFileSource() {
    super("wholefile", new WholeFileBlockFormat());
  }

  @Override
  protected List<Map.Entry<String, FileFact>> listedColumns() {
    return List.of(
        Map.entry("path", FileFact.PATH),
        Map.entry("modificationTime", FileFact.FILE_MODIFICATION_TIME),
        Map.entry("length", FileFact.FILE_SIZE));
  }

  @Override
  public Optional<Output> output() {
    return Optional.of(new WholeFileOutput());
  }
}
