package io.github.inputformats.internal.format.nline;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.format.lines.LineFraming;
import io.github.inputformats.internal.format.lines.LineSettings;
import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.plan.Planner;
import io.github.inputformats.internal.plan.Workers;
import io.github.inputformats.internal.scan.ReadSettings;
import io.github.inputformats.internal.scan.ScanNeeds;
import io.github.inputformats.internal.scan.slice.FileSlice;
import io.github.inputformats.internal.scan.slice.Share;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Plans partitions of N lines, from a count of each file's lines made in parallel. */
final class NLinePlan {
  /**
   * Each partition of a file that allows no seeking reads it from its start. A plan is refused if
   * it would read the input more than this many times, and more than {@link #REREAD_ALLOWANCE}
   * bytes.
   */
  private static final int MOST_REREADS = 64;

  private static final long REREAD_ALLOWANCE = 1L << 30;

  private final NLineFormat.ResolvedNLine format;
  private final int linesPerRecord;
  private final int linesPerPartition;

  private final Planner planner;
  private final LineFraming framing;

  /** The lines of a listed file, or of each of its entries. */
  private record CountedFile(List<LineIndex> indexes, boolean damagedBetween) {}

  NLinePlan(NLineFormat.ResolvedNLine format, Planner planner) {
    this.planner = planner;
    framing = new LineFraming(format.lines(), ScanNeeds.EVERYTHING);
    this.format = format;
    linesPerRecord = format.lines().linesPerRecord();
    linesPerPartition = format.linesPerPartition();
  }

  private boolean canSeek(SourceFile file) {
    return !planner.settings().archives().isArchive(file) && framing.canSeek(file);
  }

  private Optional<CountedFile> counted(SourceFile file) {
    return planner.cache().find(file, planner.settings(), CountedFile.class);
  }

  List<List<FileSlice>> tasks(List<FileSlice> wanted) {
    long size = Planner.partitionBytes(wanted, planner.settings(), planner.parallelism());
    List<SourceFile> files = wanted.stream().map(FileSlice::file).toList();
    if (format.cutsBySize()) {
      long total = Planner.totalBytes(wanted);
      // A file that fits in one task needs no count of its lines.
      Predicate<SourceFile> staysWhole = file -> file.length() <= size || !canSeek(file);
      count(files.stream().filter(staysWhole.negate()).toList());
      return planner.pack(
          files.stream()
              .flatMap(
                  file ->
                      staysWhole.test(file)
                          ? planner.shares(FileSlice.whole(file), total, size).stream()
                          : indexes(file)
                              .flatMap(
                                  index ->
                                      index
                                          .slices(
                                              index.cutsBySize(size, linesPerRecord),
                                              linesPerRecord)
                                          .stream()))
              .toList(),
          size);
    }
    count(files);
    refuseRunawayPlan(files.stream().flatMap(this::indexes).toList());
    return files.stream().flatMap(this::partitions).map(List::of).toList();
  }

  private Stream<FileSlice> partitions(SourceFile file) {
    Stream<FileSlice> lines =
        indexes(file)
            .flatMap(
                index ->
                    index
                        .slices(
                            LongStream.range(0, index.partitions(linesPerPartition))
                                .map(partition -> partition * linesPerPartition)
                                .boxed()
                                .toList(),
                            linesPerRecord)
                        .stream());
    // An archive that is damaged between entries gets a slice of no rows, whose task reports that.
    return counted(file).orElseThrow().damagedBetween()
        ? Stream.concat(lines, Stream.of(FileSlice.whole(file).with(Share.NONE)))
        : lines;
  }

  private Stream<LineIndex> indexes(SourceFile file) {
    return counted(file).orElseThrow().indexes().stream();
  }

  private void count(List<SourceFile> files) {
    List<FileSlice> whole =
        files.stream()
            .filter(file -> counted(file).isEmpty())
            .distinct()
            .map(FileSlice::whole)
            .toList();
    long size = Planner.partitionBytes(whole, ReadSettings.DEFAULT, planner.parallelism());
    List<FileSlice> slices =
        whole.stream()
            .flatMap(slice -> slice.cut(canSeek(slice.file()) ? size : FileSlice.ALL).stream())
            .toList();
    List<LineCount.All> counts =
        planner
            .workers()
            .run(slices, LineCount.All.class, counter(format.lines(), planner.settings()));
    Map<SourceFile, CountedFile> found = new HashMap<>();
    for (int i = 0; i < slices.size(); i++) {
      LineCount.All all = counts.get(i);
      SourceFile listed = slices.get(i).file();
      List<LineIndex> indexes =
          found
              .computeIfAbsent(
                  listed, file -> new CountedFile(new ArrayList<>(), all.damagedBetween()))
              .indexes();
      for (LineCount count : all.counts()) {
        if (count.start() == 0) {
          // The listed file is used, since the copy that comes back from a task lacks its block
          // locations.
          indexes.add(
              new LineIndex(count.file().path().equals(listed.path()) ? listed : count.file()));
        }
        indexes.get(indexes.size() - 1).add(count);
      }
    }
    found.forEach((file, lines) -> planner.cache().put(file, planner.settings(), lines));
  }

  private static Workers.Work<LineCount.All> counter(LineSettings lines, ReadSettings settings) {
    return (slice, storage) -> LineCount.of(slice, lines, settings, storage);
  }

  private void refuseRunawayPlan(List<LineIndex> files) {
    long partitions = files.stream().mapToLong(file -> file.partitions(linesPerPartition)).sum();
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
    List<LineIndex> streamed = files.stream().filter(file -> !canSeek(file.file)).toList();
    ToDoubleFunction<LineIndex> work = file -> file.rereadBytes(linesPerPartition);
    double total = streamed.stream().mapToDouble(work).sum();
    if (total > REREAD_ALLOWANCE
        && total
            > MOST_REREADS
                * streamed.stream().mapToDouble(file -> (double) file.decompressedBytes()).sum()) {
      LineIndex worst = Collections.max(streamed, Comparator.comparingDouble(work));
      throw new InputException(
          "%s can only be read from its start, or from its tar's, by each of its %s partitions. The plan would decompress %s bytes, over the limit of %s times its input and 1 GiB. Raise linesPerPartition, or store the file as uncompressed UTF-8."
              .formatted(
                  worst.file.path(),
                  worst.partitions(linesPerPartition),
                  (long) total,
                  MOST_REREADS));
    }
  }
}
