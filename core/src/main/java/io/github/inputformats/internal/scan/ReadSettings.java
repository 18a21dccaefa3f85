package io.github.inputformats.internal.scan;

import io.github.inputformats.error.CorruptFileException;
import io.github.inputformats.error.InputException;
import io.github.inputformats.error.MissingFileException;
import io.github.inputformats.internal.option.Options;
import java.io.Serializable;

/** How any format's files are cut into tasks, and which failures of a file are passed over. */
public record ReadSettings(
    boolean splittable,
    long maxPartitionBytes,
    long minPartitionBytes,
    int maxFilesPerPartition,
    boolean ignoresCorrupt,
    boolean ignoresMissing)
    implements Serializable {
  public static final ReadSettings DEFAULT = of(Options.NONE);

  public static ReadSettings of(Options options) {
    return new ReadSettings(
        options.get(ReadOptions.SPLITTABLE),
        options.find(ReadOptions.MAX_PARTITION_BYTES).orElse(128L << 20),
        options.get(ReadOptions.MIN_PARTITION_BYTES),
        options.find(ReadOptions.MAX_FILES_PER_PARTITION).orElse(Integer.MAX_VALUE),
        options.find(ReadOptions.IGNORE_CORRUPT).orElse(false),
        options.find(ReadOptions.IGNORE_MISSING).orElse(false));
  }

  /** Whether to go on without the file that failed in this way. */
  public boolean ignores(InputException failure) {
    return (failure instanceof CorruptFileException && ignoresCorrupt)
        || (failure instanceof MissingFileException && ignoresMissing);
  }
}
