package io.github.inputformats.internal.plan;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.io.Parallel;
import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.io.Storage;
import io.github.inputformats.internal.scan.FileSlice;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Reads the end of a split file once, so that its tasks need no request for its footer. */
final class FileEnds {
  private static final int THREADS = 32;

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
        Parallel.map(split, THREADS, file -> Map.entry(file, withEnd(file, storage))).stream()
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
      return storage.withEnd(file);
    } catch (IOException | InputException e) {
      // The file's tasks meet the same failure, and apply the ignore options to it.
      return file;
    }
  }
}
