package io.github.inputformats.internal.plan;

import io.github.inputformats.internal.io.Storage;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.internal.scan.FileSlice;
import io.github.inputformats.internal.scan.Framing;
import io.github.inputformats.internal.scan.ReadOptions;
import java.util.ArrayList;
import java.util.List;

/**
 * Cuts files into slices and packs them into tasks.
 *
 * @param parallelism how many tasks can run at once
 * @param limit how many records the query needs; {@link FileSlice#ALL} for all
 */
public record Planner(
    Options options, Storage storage, int parallelism, long limit, Workers workers) {
  /** What opening a file costs, in bytes that could have been read instead. */
  static final long OPEN_COST = 32 * 1024;

  private static final long DEFAULT_PARTITION_BYTES = 128 << 20;

  /** Below this, more parallelism costs more than it gains. */
  private static final long SMALLEST_WORTHWHILE_TASK = 1 << 20;

  /** Keeps the plan of a tiny maxPartitionBytes within the driver's memory. */
  private static final long MOST_SLICES_OF_A_FILE = 100_000;

  /** The slices of each task. */
  public List<List<FileSlice>> plan(Framing framing, List<FileSlice> wanted) {
    if (framing instanceof SelfPlanning own) {
      return own.plan(wanted, this);
    }
    long size = partitionBytes(wanted);
    return pack(cut(framing, wanted, size), size);
  }

  /** Slices of about {@code size} bytes, and no more of them than the limit needs. */
  public List<FileSlice> cut(Framing framing, List<FileSlice> wanted, long size) {
    check(framing, wanted);
    boolean splittable = options.get(ReadOptions.SPLITTABLE);
    boolean needsOffsets = options.get(ReadOptions.NEEDS_OFFSETS);
    List<FileSlice> slices = new ArrayList<>();
    long certainRecords = 0;
    for (FileSlice whole : wanted) {
      boolean cuts = splittable && !(needsOffsets && framing.cutsLoseOffsets(whole.file()));
      for (FileSlice slice :
          cuts
              ? framing.cut(whole, Math.max(size, whole.length() / MOST_SLICES_OF_A_FILE))
              : List.of(whole)) {
        if (certainRecords >= limit) {
          return slices;
        }
        slices.add(slice);
        certainRecords += limit == FileSlice.ALL ? 0 : framing.recordsIn(slice).orElse(0);
      }
    }
    return slices;
  }

  /**
   * Fails before any task runs if a file's size is wrong. To be ignored, its reader must meet it.
   */
  public void check(Framing framing, List<FileSlice> slices) {
    if (!options.find(ReadOptions.IGNORE_CORRUPT).orElse(false)) {
      slices.forEach(slice -> framing.check(slice.file(), storage));
    }
  }

  public List<List<FileSlice>> pack(List<FileSlice> slices, long size) {
    return new Packer(
            size,
            parallelism,
            options.find(ReadOptions.MAX_FILES_PER_PARTITION).orElse(Integer.MAX_VALUE))
        .pack(slices);
  }

  /** The size of a task: the most allowed, or less if that would leave processors idle. */
  public long partitionBytes(List<FileSlice> wanted) {
    long total = wanted.stream().mapToLong(slice -> slice.length() + OPEN_COST).sum();
    long share = Math.max(SMALLEST_WORTHWHILE_TASK, (total + parallelism - 1) / parallelism);
    long most = options.find(ReadOptions.MAX_PARTITION_BYTES).orElse(DEFAULT_PARTITION_BYTES);
    return Math.max(options.get(ReadOptions.MIN_PARTITION_BYTES), Math.min(most, share));
  }
}
