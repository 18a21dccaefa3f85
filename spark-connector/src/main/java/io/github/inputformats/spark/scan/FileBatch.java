package io.github.inputformats.spark.scan;

import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.io.archive.Archives;
import io.github.inputformats.internal.io.read.Storage;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.internal.option.Serialized;
import io.github.inputformats.internal.plan.BlockInputFormat;
import io.github.inputformats.internal.plan.PackedSplit;
import io.github.inputformats.internal.plan.Planner;
import io.github.inputformats.internal.scan.Framing;
import io.github.inputformats.internal.scan.ReadOptions;
import io.github.inputformats.internal.scan.ReadSettings;
import io.github.inputformats.internal.scan.slice.FileOutline;
import io.github.inputformats.internal.scan.slice.FileSlice;
import io.github.inputformats.internal.scan.slice.Reach;
import io.github.inputformats.internal.scan.task.DecodedBlock;
import io.github.inputformats.internal.scan.task.ScanSpec;
import io.github.inputformats.spark.batch.FilePartition;
import io.github.inputformats.spark.batch.FileReaderFactory;
import io.github.inputformats.spark.batch.Origin;
import io.github.inputformats.spark.catalog.Caches;
import io.github.inputformats.spark.compat.HadoopPartition;
import io.github.inputformats.spark.compat.Sessions;
import io.github.inputformats.spark.compat.SparkFeature;
import io.github.inputformats.spark.table.Lazy;
import io.github.inputformats.spark.table.SparkTypes;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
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
  private static final int FEW_FILES = 256;

  private static final int SMALL_FILE = 512 * 1024;

  final Pushdown pushdown;
  final List<FileSlice> files;

  private final FileInput input;
  private final Snapshot snapshot;

  private final ScanSpec spec;
  private final List<Origin> origins;
  private final Lazy<InputPartition[]> partitions;

  FileBatch(FileInput input, Snapshot snapshot, Pushdown pushdown, List<FileSlice> files) {
    this.input = input;
    this.snapshot = snapshot;
    this.pushdown = pushdown;
    this.files = files;
    List<StructField> fields = List.of(pushdown.columns().fields());
    origins = fields.stream().map(field -> input.origin(field.name())).toList();
    StructType decoded =
        SparkTypes.struct(
            fields.stream().filter(field -> input.origin(field.name()) instanceof Origin.Decoded));
    boolean needsOffsets =
        fields.stream()
            .filter(field -> input.origin(field.name()) instanceof Origin.Metadata)
            .anyMatch(
                metadata ->
                    List.of(((StructType) metadata.dataType()).fieldNames())
                        .contains(Origin.RECORD_OFFSET));
    spec =
        ScanSpec.of(
                input.format,
                ReadSettings.of(input.request.withSessionDefaults()),
                (StructOf)
                    SparkTypes.select(
                        input.rows.columns().and(input.rows.hiddenColumns()), decoded),
                needsOffsets,
                pushdown.limit())
            .filteredBy(new FieldFilters(input).of(pushdown.fieldFilters()));
    partitions = new Lazy<>(this::plan);
  }

  /** Outlines each file from its name and size alone, without reading it. */
  Function<SourceFile, FileOutline> outlines() {
    Framing framing = spec.framing();
    return file -> spec.settings().outline(framing, file);
  }

  FileBatch narrowedTo(List<FileSlice> fewer) {
    return new FileBatch(input, snapshot, pushdown, fewer);
  }

  boolean needsBytes() {
    return spec.needs().bytes();
  }

  /**
   * The parts of the files that the query can match. A file whose records lie at known offsets is
   * narrowed to ranges, and any other is kept whole.
   */
  List<FileSlice> wanted(List<FileSlice> among, Function<SourceFile, FileOutline> outlines) {
    if (pushdown.rangeFilters().isEmpty()) {
      return among;
    }
    return among.stream()
        .flatMap(
            whole ->
                outlines
                    .apply(whole.file())
                    .grid()
                    .map(
                        grid ->
                            new RecordRanges(input)
                                .slices(whole.file(), grid, pushdown.rangeFilters()))
                    .orElse(List.of(whole))
                    .stream())
        .toList();
  }

  @Override
  public InputPartition[] planInputPartitions() {
    return partitions.get().clone();
  }

  private InputPartition[] plan() {
    SparkSession spark = input.request.spark();
    boolean bySize = readsNoRecords();
    ScanSpec planned =
        bySize && origins.isEmpty() && pushdown.limit() == FileSlice.ALL ? forCounting() : spec;
    Configuration conf = input.request.conf();
    List<PackedSplit> splits;
    try (Storage storage = new Storage(conf)) {

      Planner planner =
          new Planner(
              planned,
              storage,
              Sessions.parallelism(spark),
              new ClusterWorkers(spark, storage, spec.settings().redact()),
              input.planningCache(),
              // A count or a limit would only pay for reading a file several times.
              needsBytes()
                  && !spec.selected().members().isEmpty()
                  && pushdown.limit() == FileSlice.ALL);
      // Every file's size is checked, also where a range would read none of it.
      Function<SourceFile, FileOutline> known =
          pushdown.rangeFilters().isEmpty()
              ? outlines()
              : planner.outlines(files.stream().map(FileSlice::file).toList(), worthSeeking());
      splits =
          planner.plan(wanted(entries(planner), known)).stream().map(PackedSplit::new).toList();
    }
    conf.set(Serialized.KEY, Serialized.encode(planned));
    List<HadoopPartition<DecodedBlock>> blocks =
        HadoopPartition.of(spark, conf, true, BlockInputFormat.class, DecodedBlock.class, splits);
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

  /** The files, with each zip replaced by its entries that can match. */
  private List<FileSlice> entries(Planner planner) {
    Archives archives = spec.settings().archives();
    if (files.stream().noneMatch(file -> archives.isArchive(file.file()))) {
      return files;
    }
    Predicate<FileSlice> matches =
        new FileFilters(input, snapshot.partitions(), true).passing(pushdown.entryFilters());
    return planner.withZipEntries(files).stream()
        .filter(file -> archives.isArchive(file.file()) || matches.test(file))
        .toList();
  }

  /**
   * The files whose header is worth reading to plan a seek. When there are many files the small
   * ones are left out, since reading one whole costs no more than reading its header.
   */
  private List<SourceFile> worthSeeking() {
    return files.stream()
        .map(FileSlice::file)
        .filter(file -> files.size() <= FEW_FILES || file.length() > SMALL_FILE)
        .toList();
  }

  private boolean readsNoRecords() {
    return !needsBytes()
        && files.stream()
            .map(FileSlice::file)
            .map(outlines())
            .allMatch(outline -> outline.reach() != Reach.ALL);
  }

  /**
   * The spec for a count that reads no records. Each slice gives one batch, and slices are made
   * larger, since such a task costs more to start than to run.
   */
  private ScanSpec forCounting() {
    long share = files.stream().mapToLong(FileSlice::length).sum() / MOST_COUNTING_TASKS;
    Options options = input.request.withSessionDefaults();
    if (share > spec.settings().maxPartitionBytes()
        && !input.request.options().has(ReadOptions.MAX_PARTITION_BYTES)) {
      options = options.with(ReadOptions.MAX_PARTITION_BYTES, share);
    }
    return spec.with(
        ReadSettings.of(options),
        spec.needs().inBlocksOf(spec.needs().blockBytes(), Integer.MAX_VALUE));
  }

  @Override
  public PartitionReaderFactory createReaderFactory() {
    // Spark calls this when it runs the scan. A query that is being cached is in the cache by then,
    // so Caches can start to watch it.
    SparkFeature.CACHE_REFRESH.runIfAvailable(() -> Caches.updateWatchers(input.request.spark()));
    return new FileReaderFactory(
        input.format.knowsOffsets(), pushdown.columns(), origins, pushdown.limit());
  }

  private List<Object> identity() {
    return List.of(
        input.request.format(),
        input.request.paths(),
        input.request.hadoopSettings(),
        spec,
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
    return Objects.hash(input.request.paths(), pushdown);
  }
}
