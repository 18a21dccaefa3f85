package io.github.inputformats.internal.scan;

import io.github.inputformats.error.CorruptFileException;
import io.github.inputformats.error.InputException;
import io.github.inputformats.error.MissingFileException;
import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.io.archive.Archives;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.internal.option.Redact;
import io.github.inputformats.internal.scan.slice.FileOutline;
import java.io.Serializable;

/** How any format's files are cut into tasks, and which failures of a file are passed over. */
public record ReadSettings(
    boolean splittable,
    long maxPartitionBytes,
    long minPartitionBytes,
    int maxFilesPerPartition,
    boolean ignoresCorrupt,
    boolean ignoresMissing,
    long fetchAheadBytes,
    Redact redact,
    Archives archives)
    implements Serializable {
  public static final ReadSettings DEFAULT = of(Options.NONE).with(Archives.NONE);

  public static ReadSettings of(Options options) {
    return new ReadSettings(
        options.get(ReadOptions.SPLITTABLE),
        options.find(ReadOptions.MAX_PARTITION_BYTES).orElse(128L << 20),
        options.get(ReadOptions.MIN_PARTITION_BYTES),
        options.find(ReadOptions.MAX_FILES_PER_PARTITION).orElse(Integer.MAX_VALUE),
        options.find(ReadOptions.IGNORE_CORRUPT).orElse(false),
        options.find(ReadOptions.IGNORE_MISSING).orElse(false),
        options.get(ReadOptions.FETCH_AHEAD),
        Redact.of(options),
        Archives.of(options));
  }

  ReadSettings with(Archives other) {
    return new ReadSettings(
        splittable,
        maxPartitionBytes,
        minPartitionBytes,
        maxFilesPerPartition,
        ignoresCorrupt,
        ignoresMissing,
        fetchAheadBytes,
        redact,
        other);
  }

  /** These settings, with the format's own default for archives. */
  public ReadSettings under(ResolvedFormat format) {
    return format.opensArchivesUnasked() ? this : with(archives.ofWholeFiles());
  }

  /** Whether to go on without the file that failed in this way. */
  public boolean ignores(InputException failure) {
    return (failure instanceof CorruptFileException && ignoresCorrupt)
        || (failure instanceof MissingFileException && ignoresMissing);
  }

  /**
   * A file's outline. An archive is read whole, since its size says nothing of its entries. An
   * entry is never split, since its checksum covers the whole entry.
   */
  public FileOutline outline(Framing framing, SourceFile file) {
    return archives.isArchive(file) ? FileOutline.WHOLE : framing.outline(file);
  }
}
