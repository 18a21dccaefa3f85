package io.github.inputformats.internal.format.nline;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.format.lines.LineFraming;
import io.github.inputformats.internal.format.lines.LineSettings;
import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.plan.Planner;
import io.github.inputformats.internal.plan.SelfPlanning;
import io.github.inputformats.internal.plan.Workers;
import io.github.inputformats.internal.scan.Demand;
import io.github.inputformats.internal.scan.FileSlice;
import io.github.inputformats.internal.scan.ReadSettings;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Plans partitions of N lines, from a count of each file's lines made in parallel. */
final class NLineFraming extends LineFraming implements SelfPlanning {
  /** A file that cannot be sought is read from its start by each of its partitions. */
  private static final int MOST_REREADS = 64;

  private static final long REREAD_ALLOWANCE = 1L << 30;

  private final NLineFormat.Resolved format;
  private final int linesPerRecord;
  private final int linesPerPartition;

  /** Kept so that a DataFrame counts each file once, however many queries it runs. */
  private final Map<SourceFile, LineIndex> indexes = new ConcurrentHashMap<>();

  NLineFraming(NLineFormat.Resolved format, Demand demand) {
    super(format.lines(), demand);
    this.format = format;
    linesPerRecord = format.lines().linesPerRecord();
    linesPerPartition = format.linesPerPartition();
  }

  @Override
  public List<FileSlice> cut(FileSlice slice, long size) {
    return canSeek(slice.file()) ? slice.cut(size) : List.of(slice);
  }

  @Override
  public List<List<FileSlice>> plan(List<FileSlice> wanted, Planner planner) {
    long size = Planner.partitionBytes(wanted, planner.settings(), planner.parallelism());
    List<SourceFile> files = wanted.stream().map(FileSlice::file).toList();
    // When tasks are cut by size, a file that fits in one task needs no count of its lines.
    Predicate<SourceFile> staysWhole =
        file -> format.cutsBySize() && (file.length() <= size || !canSeek(file));
    count(
        files.stream()
            .filter(staysWhole.negate())
            .filter(file -> !indexes.containsKey(file))
            .distinct()
            .toList(),
        planner);
    if (format.cutsBySize()) {
      return planner.pack(
          files.stream()
              .flatMap(
                  file ->
                      staysWhole.test(file)
                          ? Stream.of(FileSlice.whole(file))
                          : index(file)
                              .slices(index(file).cutsBySize(size, linesPerRecord), linesPerRecord)
                              .stream())
              .toList(),
          size);
    }
    refuseRunawayPlan(files);
    return files.stream()
        .flatMap(
            file -> {
              List<Long> cuts =
                  LongStream.range(0, index(file).partitions(linesPerPartition))
                      .map(partition -> partition * linesPerPartition)
                      .boxed()
                      .toList();
              return index(file).slices(cuts, linesPerRecord).stream();
            })
        .map(List::of)
        .toList();
  }

  private LineIndex index(SourceFile file) {
    return requireNonNull(indexes.get(file));
  }

  private void count(List<SourceFile> files, Planner planner) {
    List<FileSlice> whole = files.stream().map(FileSlice::whole).toList();
    long size = Planner.partitionBytes(whole, ReadSettings.DEFAULT, planner.parallelism());
    List<FileSlice> slices = whole.stream().flatMap(slice -> cut(slice, size).stream()).toList();
    List<LineCount> counts =
        planner.workers().run(slices, LineCount.class, counter(format.lines(), planner.settings()));
    Map<SourceFile, LineIndex> counted = new HashMap<>();
    for (int i = 0; i < slices.size(); i++) {
      counted.computeIfAbsent(slices.get(i).file(), LineIndex::new).add(counts.get(i));
    }
    indexes.putAll(counted);
  }

  private static Workers.Work<LineCount> counter(LineSettings lines, ReadSettings settings) {
    return (slice, storage) -> LineCount.of(slice, lines, settings, storage);
  }

  private void refuseRunawayPlan(List<SourceFile> files) {
    long partitions =
        files.stream().mapToLong(file -> index(file).partitions(linesPerPartition)).sum();
    int most = format.maxPartitions();
    if (partitions > most) {
      throw new InputException(
          "linesPerPartition="
              + linesPerPartition
              + " would give "
              + partitions
              + " partitions, over the limit of "
              + most
              + ". N is the lines in a partition, not in a row: raise linesPerPartition or maxPartitions, or use format lines.");
    }
    List<SourceFile> streamed = files.stream().filter(file -> !canSeek(file)).toList();
    ToDoubleFunction<SourceFile> work =
        file ->
            index(file).decompressedBytes() * (index(file).partitions(linesPerPartition) + 1) / 2.0;
    double total = streamed.stream().mapToDouble(work).sum();
    if (total > REREAD_ALLOWANCE
        && total
            > MOST_REREADS
                * streamed.stream()
                    .mapToDouble(file -> (double) index(file).decompressedBytes())
                    .sum()) {
      SourceFile worst = Collections.max(streamed, Comparator.comparingDouble(work));
      throw new InputException(
          worst.path()
              + " can only be read from its start, by each of its "
              + index(worst).partitions(linesPerPartition)
              + " partitions. The plan would decompress "
              + (long) total
              + " bytes, over the limit of "
              + MOST_REREADS
              + " times its input and 1 GiB. Raise linesPerPartition, or store the file as uncompressed UTF-8.");
    }
  }
}
