package io.github.inputformats.it.benchmark;

import java.net.URI;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;

/**
 * A file system that only lists: 1,000 directories of 1,000 files, with names as Spark writes them.
 */
public final class MillionFiles extends RawLocalFileSystem {
  @Override
  public URI getUri() {
    return URI.create("million://bucket");
  }

  @Override
  public FileStatus getFileStatus(Path path) {
    return new FileStatus(0, true, 1, 0, 0, path);
  }

  @Override
  public FileStatus[] listStatus(Path directory) {
    boolean top = !directory.getName().contains("=");
    return IntStream.range(0, 1000)
        .mapToObj(
            i ->
                new FileStatus(
                    4000,
                    top,
                    1,
                    1 << 27,
                    0,
                    new Path(
                        directory,
                        top ? "day=" + i : "part-%05d-%s-c000.bin".formatted(i, new UUID(i, i)))))
        .toArray(FileStatus[]::new);
  }
}
