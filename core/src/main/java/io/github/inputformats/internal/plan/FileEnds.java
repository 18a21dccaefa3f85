package io.github.inputformats.internal.plan;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.io.KeptEnd;
import io.github.inputformats.internal.io.Parallel;
import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.io.Storage;
import io.github.inputformats.internal.io.compress.Compression;
import io.github.inputformats.internal.io.compress.Content;
import io.github.inputformats.internal.scan.FileSlice;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Reads the end of a split file once, so that its tasks need no request for its footer. */
final class FileEnds {
  /** Enough for the first look at a file's last line, and for nearly any footer. */
  private static final int END_BYTES = 8 * 1024;

  /** No task runs while these are read, so for more files the tasks' own requests cost less. */
  private static final int MOST_FILES = 256;

  /**
   * Beside a smaller slice, such as a filter's single record, its file's end would bloat the plan.
   */
  private static final int SMALLEST_SLICE = 256 * 1024;

  private FileEnds() {}

  static List<FileSlice> addTo(List<FileSlice> slices, Storage storage) {
    Map<SourceFile, Long> sliceCounts =
        slices.stream()
            .filter(FileEnds::takesEnd)
            .map(FileSlice::file)
            .collect(
                Collectors.groupingBy(file -> file, LinkedHashMap::new, Collectors.counting()));
    List<SourceFile> split =
        sliceCounts.entrySet().stream()
            .filter(count -> count.getValue() > 1)
            .map(Map.Entry::getKey)
            .limit(MOST_FILES)
            .toList();
    Map<SourceFile, SourceFile> withEnds =
        Parallel.map(split, file -> Map.entry(file, withEnd(file, storage))).stream()
            .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    return slices.stream()
        .map(
            slice ->
                takesEnd(slice)
                    ? slice.in(withEnds.getOrDefault(slice.file(), slice.file()))
                    : slice)
        .toList();
  }

  /** The task checks the version as it looks at the file's start, which proves these bytes too. */
  private static boolean takesEnd(FileSlice slice) {
    return slice.length() >= SMALLEST_SLICE && !slice.file().version().isEmpty();
  }

  private static SourceFile withEnd(SourceFile file, Storage storage) {
    try {
      Content stored = new Content(file, storage, Compression.NONE, null);
      return file.withEnd(new KeptEnd(stored.tail(END_BYTES).getValue()));
    } catch (IOException | InputException e) {
      // The file's tasks meet the same failure, and apply the ignore options to it.
      return file;
    }
  }
}
