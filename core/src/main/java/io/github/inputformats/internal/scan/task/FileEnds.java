package io.github.inputformats.internal.scan.task;

import io.github.inputformats.error.CorruptFileException;
import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.scan.RecordBlock;
import io.github.inputformats.internal.scan.TreeFinder;
import io.github.inputformats.internal.scan.TreeFinder.Standing;
import org.jspecify.annotations.Nullable;

/**
 * Checks that the types with {@code first} and {@code last} stand at a file's ends, and nowhere
 * else.
 */
final class FileEnds {
  private final TreeFinder.Demands demands;
  private boolean awaitsFirst;
  private boolean sawLast;

  FileEnds(TreeFinder.Demands demands, boolean atFileStart) {
    this.demands = demands;
    awaitsFirst = atFileStart && demands.first() != null;
  }

  static CorruptFileException lacksFirst(
      RecordBlock block, int record, TreeFinder.Demands demands) {
    return new CorruptFileException(
        block.path(),
        "its first record, at offset %s, is not of the type %s, which is marked first."
            .formatted(block.offset(record), demands.first()));
  }

  /** Takes the next record, and returns the error if it may not stand there. */
  @Nullable CorruptFileException follow(RecordBlock block, int record, Standing standing) {
    if (standing == Standing.BLANK) {
      return null;
    }
    if (awaitsFirst != (standing == Standing.FIRST)) {
      return awaitsFirst
          ? lacksFirst(block, record, demands)
          : new CorruptFileException(
              block.path(),
              "the record at offset %s is of the type %s, which is marked first, but it is not the first. Several files may have been joined."
                  .formatted(block.offset(record), demands.first()));
    }
    if (sawLast) {
      return new CorruptFileException(
          block.path(),
          "the record at offset %s follows one of the type %s, which is marked last."
              .formatted(block.offset(record), demands.last()));
    }
    awaitsFirst = false;
    sawLast = standing == Standing.LAST;
    return null;
  }

  /** Called at the end of the file, by the task that has its last record. */
  void finish(SourceFile file) {
    if (awaitsFirst) {
      throw new CorruptFileException(
          file.path(),
          "it has no records, and so none of the type %s, which is marked first."
              .formatted(demands.first()));
    }
    if (demands.last() != null && !sawLast) {
      throw new CorruptFileException(
          file.path(),
          "it does not end with a record of the type %s, which is marked last. It may be cut."
              .formatted(demands.last()));
    }
  }
}
