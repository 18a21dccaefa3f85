package io.github.inputformats.spark.scan;

import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.io.Storage;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.internal.plan.PackedSplit;
import io.github.inputformats.internal.plan.Planner;
import io.github.inputformats.internal.scan.FileSlice;
import io.github.inputformats.internal.scan.Framing;
import io.github.inputformats.internal.scan.ReadOptions;
import io.github.inputformats.internal.scan.RecordBlock;
import io.github.inputformats.spark.compat.Caches;
import io.github.inputformats.spark.compat.HadoopPartition;
import io.github.inputformats.spark.compat.Sessions;
import io.github.inputformats.spark.table.SparkTypes;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.NullWritable;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Plans a scan's tasks, once, however often Spark asks. */
final class FileBatch implements Batch {
  private static final int MOST_COUNTING_TASKS = 512;

  final Pushdown pushdown;
  final List<FileSlice> files;
  final Framing framing;

  private final FileInput input;
  private final Snapshot snapshot;
  private final Options options;
  private final List<Origin> origins;
  private final StructOf selected;
  private InputPartition @Nullable [] partitions;

  FileBatch(FileInput input, Snapshot snapshot, Pushdown pushdown, List<FileSlice> files) {
    this.input = input;
    this.snapshot = snapshot;
    this.pushdown = pushdown;
    this.files = files;
    options = input.request.withSessionDefaults();
    framing = snapshot.framings().computeIfAbsent(options, input.format::framing);
    List<StructField> fields = List.of(pushdown.columns().fields());
    origins = fields.stream().map(field -> input.origin(field.name())).toList();
    selected =
        (StructOf)
            SparkTypes.select(
                input.decoding.columns(),
                SparkTypes.struct(
                    fields.stream()
                        .filter(field -> input.origin(field.name()) instanceof Origin.Decoded)));
  }

  FileBatch narrowedTo(List<FileSlice> fewer) {
    return new FileBatch(input, snapshot, pushdown, fewer);
  }

  boolean needsBytes() {
    return input.decoding.needsBytes(selected);
  }

  /** The files, or of those that allow it the ranges that the query can match. */
  List<FileSlice> wanted() {
    if (pushdown.rangeFilters().isEmpty()) {
      return files;
    }
    return files.stream()
        .flatMap(
            whole ->
                framing
                    .grid(whole.file())
                    .map(
                        grid ->
                            RecordRanges.slices(whole.file(), grid, pushdown.rangeFilters(), input))
                    .orElse(List.of(whole))
                    .stream())
        .toList();
  }

  @Override
  public synchronized InputPartition[] planInputPartitions() {
    if (partitions == null) {
      partitions = plan();
    }
    return partitions.clone();
  }

  private InputPartition[] plan() {
    SparkSession spark = input.request.spark();
    Options scanOptions = scanOptions(spark);
    Configuration conf = input.request.conf(scanOptions);
    boolean mayLoseRows =
        !input.decoding.keepsEveryRecord()
            || options.get(ReadOptions.IGNORE_CORRUPT)
            || options.get(ReadOptions.IGNORE_MISSING);
    List<PackedSplit> splits;
    try (Storage storage = new Storage(conf)) {
      // Every file's size is checked, also where a limit or a range would read none of it.
      Planner planner =
          new Planner(
              scanOptions,
              storage,
              Sessions.parallelism(spark),
              mayLoseRows ? FileSlice.ALL : pushdown.limit(),
              new ClusterWorkers(spark, storage));
      if (!pushdown.rangeFilters().isEmpty()) {
        planner.check(framing, files);
      }
      splits = planner.plan(framing, wanted()).stream().map(PackedSplit::new).toList();
    }
    List<HadoopPartition<RecordBlock>> blocks =
        HadoopPartition.ofFiles(
            spark, conf, input.format.getClass(), NullWritable.class, RecordBlock.class, splits);
    return IntStream.range(0, splits.size())
        .mapToObj(
            i ->
                new FilePartition(
                    blocks.get(i),
                    snapshot
                        .partitions()
                        .forFiles(splits.get(i).slices().stream().map(FileSlice::file))))
        .toArray(InputPartition[]::new);
  }

  private Options scanOptions(SparkSession spark) {
    boolean needsOffsets =
        IntStream.range(0, origins.size())
            .anyMatch(
                i ->
                    origins.get(i) instanceof Origin.Metadata
                        && List.of(
                                ((StructType) pushdown.columns().fields()[i].dataType())
                                    .fieldNames())
                            .contains(Origin.RECORD_OFFSET));
    // A count selects no column. Where sizes tell the records, one batch then stands for a whole
    // slice.
    boolean bySizeAlone =
        origins.isEmpty()
            && pushdown.limit() == FileSlice.ALL
            && !needsBytes()
            && files.stream().allMatch(file -> framing.recordsIn(file).isPresent());
    long records =
        Math.min(
            Math.min(options.get(ReadOptions.BLOCK_RECORDS), input.decoding.recordsPerBlock()),
            input.decoding.keepsEveryRecord() ? Math.max(1, pushdown.limit()) : Long.MAX_VALUE);
    Options planned =
        options
            .with(ReadOptions.NEEDS_BYTES, needsBytes())
            .with(ReadOptions.NEEDS_OFFSETS, needsOffsets)
            .with(ReadOptions.BLOCK_RECORDS, bySizeAlone ? Integer.MAX_VALUE : records);
    Options sized =
        planned.withDefault(
            ReadOptions.MAX_PARTITION_BYTES, spark.conf().get("spark.sql.files.maxPartitionBytes"));
    // Tasks that read no records cost more to start than to run.
    long share =
        bySizeAlone ? files.stream().mapToLong(FileSlice::length).sum() / MOST_COUNTING_TASKS : 0;
    return planned.withDefault(
        ReadOptions.MAX_PARTITION_BYTES,
        Math.max(share, sized.get(ReadOptions.MAX_PARTITION_BYTES)));
  }

  @Override
  public PartitionReaderFactory createReaderFactory() {
    // Spark asks for this when it runs the scan, by which time any cache holds its plan.
    Caches.updateWatchers(input.request.spark());
    return new FileReaderFactory(
        input.format.getClass(),
        options,
        framing.knowsOffsets(),
        pushdown.columns(),
        origins,
        pushdown.limit());
  }

  private List<Object> identity() {
    return List.of(
        input.request.format(),
        input.request.paths(),
        input.request.hadoopSettings(),
        options,
        pushdown);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FileBatch that
        && identity().equals(that.identity())
        && files.equals(that.files)
        && snapshot.partitions().equals(that.snapshot.partitions());
  }

  @Override
  public int hashCode() {
    return identity().hashCode();
  }
}
