package io.github.inputformats.internal.plan;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.io.Parallel;
import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.io.read.Storage;
import io.github.inputformats.internal.scan.Framing;
import io.github.inputformats.internal.scan.ReadSettings;
import io.github.inputformats.internal.scan.slice.FileOutline;
import io.github.inputformats.internal.scan.slice.FileSlice;
import io.github.inputformats.internal.scan.task.ScanSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Cuts files into slices and packs them into tasks.
 *
 * @param parallelism how many tasks can run at once
 * @param sharesFiles whether the query does enough with each record for several tasks to gain by
 *     reading one file from its start
 */
public record Planner(
    ScanSpec spec,
    Storage storage,
    int parallelism,
    Workers workers,
    PlanningCache cache,
    boolean sharesFiles) {
  /** What opening a file costs, in bytes that could have been read instead. */
  static final long OPEN_COST = 32 * 1024;

  /** The smallest task, in bytes, for which more parallelism gains more than it costs. */
  private static final long SMALLEST_WORTHWHILE_TASK = 1 << 20;

  /** Keeps the plan of a tiny maxPartitionBytes within the driver's memory. */
  private static final long MOST_SLICES_OF_A_FILE = 100_000;

  private static final int FILES_INSPECTED_FOR_A_LIMIT = 32;

  /** A planner that does any reading of its own on threads of this JVM. */
  public static Planner local(ScanSpec spec, Storage storage, int parallelism) {
    return new Planner(
        spec, storage, parallelism, Workers.local(storage), new PlanningCache(), false);
  }

  public ReadSettings settings() {
    return spec.settings();
  }

  /** Replaces each zip with its entries, as whole slices, so that they can go to several tasks. */
  public List<FileSlice> withZipEntries(List<FileSlice> files) {
    return settings()
        .archives()
        .withZipEntries(files.stream().map(FileSlice::file).toList(), storage, settings()::ignores)
        .stream()
        .map(FileSlice::whole)
        .toList();
  }

  /** The slices of each task. */
  public List<List<FileSlice>> plan(List<FileSlice> wanted) {
    if (spec.format() instanceof SelfPlanning own) {
      return settings().redact().around(() -> own.plan(wanted, this));
    }
    List<SourceFile> files = wanted.stream().map(FileSlice::file).toList();
    int inspected = spec.needs().limit() == FileSlice.ALL ? 0 : FILES_INSPECTED_FOR_A_LIMIT;
    long size = partitionBytes(wanted, settings(), parallelism);
    return pack(
        cut(wanted, outlines(files, files.subList(0, Math.min(inspected, files.size()))), size),
        size);
  }

  /** Cuts slices of about {@code size} bytes, and stops once they cover the query's limit. */
  private List<FileSlice> cut(
      List<FileSlice> wanted, Function<SourceFile, FileOutline> outlines, long size) {
    long limit = spec.needs().limit();
    List<FileSlice> slices = new ArrayList<>();
    long certainRecords = 0;
    long total = totalBytes(wanted);
    for (FileSlice whole : wanted) {
      FileOutline outline = outlines.apply(whole.file());
      boolean cuts =
          settings().splittable()
              && whole.file().member() == null
              && outline.smallestSlice() != FileSlice.ALL
              && !(spec.needs().offsets() && outline.cutsLoseOffsets());
      List<FileSlice> uncut =
          cuts || outline.isOneRecord() ? List.of(whole) : shares(whole, total, size);
      for (FileSlice slice :
          cuts
              ? outline.cut(whole, Math.max(size, whole.length() / MOST_SLICES_OF_A_FILE))
              : uncut) {
        if (certainRecords >= limit) {
          return slices;
        }
        slices.add(slice);
        certainRecords += limit == FileSlice.ALL ? 0 : outline.recordsIn(slice).orElse(0);
      }
    }
    return slices;
  }

  /**
   * The slices of a file that cannot be split, among files of {@code total} bytes that make tasks
   * of this size.
   */
  public List<FileSlice> shares(FileSlice whole, long total, long size) {
    return sharesFiles && settings().splittable() && whole.length() > size && whole.isWhole()
        ? new Sharing(spec, storage.conf())
            .shares(whole, (double) parallelism * whole.length() / total)
        : List.of(whole);
  }

  public static long totalBytes(List<FileSlice> slices) {
    return slices.stream().mapToLong(slice -> slice.length() + OPEN_COST).sum();
  }

  /**
   * The files' outlines. This fails before any task runs if a file's size is wrong. The headers of
   * the {@code inspected} files are read, side by side.
   */
  public Function<SourceFile, FileOutline> outlines(
      List<SourceFile> files, List<SourceFile> inspected) {
    Framing framing = spec.framing();
    for (SourceFile file : files) {
      if (!settings().ignoresCorrupt() && !settings().outline(framing, file).sizeFits()) {
        inspect(framing, file);
      }
    }
    Map<SourceFile, FileOutline> known = new HashMap<>();
    List<SourceFile> uncounted =
        inspected.stream()
            .filter(file -> settings().outline(framing, file).grid().isEmpty())
            .toList();
    Parallel.map(uncounted, file -> Map.entry(file, inspect(framing, file)))
        .forEach(found -> known.put(found.getKey(), found.getValue()));
    return file ->
        known.isEmpty() || !known.containsKey(file)
            ? settings().outline(framing, file)
            : requireNonNull(known.get(file));
  }

  /** Inspects a file. An ignorable failure is left to the file's task, which counts it. */
  private FileOutline inspect(Framing framing, SourceFile file) {
    try {
      if (!file.wasMissing() && !settings().archives().isArchive(file)) {
        return framing.inspect(file, storage);
      }
    } catch (InputException e) {
      if (!settings().ignores(e)) {
        spec.format().explain(e, file, storage.conf());
        throw settings().redact().from(e);
      }
    }
    return settings().outline(framing, file);
  }

  public List<List<FileSlice>> pack(List<FileSlice> slices, long size) {
    return new Packer(size, parallelism, settings().maxFilesPerPartition()).pack(slices);
  }

  /** The size of a task: the most allowed, or less if that would leave processors idle. */
  public static long partitionBytes(
      List<FileSlice> wanted, ReadSettings settings, int parallelism) {
    long total = totalBytes(wanted);
    long share = Math.max(SMALLEST_WORTHWHILE_TASK, (total + parallelism - 1) / parallelism);
    return Math.max(settings.minPartitionBytes(), Math.min(settings.maxPartitionBytes(), share));
  }
}
