package io.github.inputformats.internal.scan;

import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.io.archive.Archives;
import io.github.inputformats.internal.io.list.FileLister;
import io.github.inputformats.internal.option.Option;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.internal.option.Redact;
import java.util.List;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.LineRecordReader;

/** The options of every file format. */
public final class ReadOptions {
  public static final long DEFAULT_RECORD_LIMIT = 128 << 20;

  public static final Option<Boolean> SPLITTABLE =
      Option.flag("splittable", "false reads each file in one piece")
          .orElse("true")
          .alias("pydoop.input.issplitable");
  public static final Option<Long> MAX_PARTITION_BYTES =
      Option.size(
              "maxPartitionBytes",
              "the size to which files are split and packed",
              1,
              Long.MAX_VALUE)
          .alias(FileInputFormat.SPLIT_MAXSIZE);
  static final Option<Long> MIN_PARTITION_BYTES =
      Option.size("minPartitionBytes", "no file is split finer than this", 0, Long.MAX_VALUE)
          .orElse("0")
          .alias(FileInputFormat.SPLIT_MINSIZE);
  public static final Option<Integer> MAX_FILES_PER_PARTITION =
      Option.count("maxFilesPerPartition", "1 gives each file its own task", 1);
  public static final Option<Long> MAX_RECORD_BYTES =
      Option.size("maxRecordBytes", "a longer record is refused", 1, Words.LARGEST_ARRAY)
          .alias(LineRecordReader.MAX_LINE_LENGTH);
  public static final Option<Boolean> IGNORE_CORRUPT =
      Option.flag("ignoreCorruptFiles", "skips the rest of a damaged file, and counts it");
  public static final Option<Boolean> IGNORE_MISSING =
      Option.flag(
          "ignoreMissingFiles", "skips a file that is gone since it was listed, and counts it");

  static final Option<Long> FETCH_AHEAD =
      Option.size(
              "fetchAheadBytes",
              "the most that a task fetches ahead from an object store; 0 reads one plain stream",
              0,
              Long.MAX_VALUE)
          .orElse("48m");

  public static final List<Option<?>> COMMON =
      Option.all(
          List.of(
              SPLITTABLE,
              MAX_PARTITION_BYTES,
              MIN_PARTITION_BYTES,
              MAX_FILES_PER_PARTITION,
              MAX_RECORD_BYTES,
              IGNORE_CORRUPT,
              IGNORE_MISSING,
              FETCH_AHEAD,
              Redact.OPTION),
          FileLister.OPTIONS,
          Archives.OPTIONS);

  private ReadOptions() {}

  public static int recordLimit(Options options) {
    return options.find(MAX_RECORD_BYTES).orElse(DEFAULT_RECORD_LIMIT).intValue();
  }
}
