package io.github.inputformats.spark.rows;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.format.inputformat.ForeignInputFormat;
import io.github.inputformats.internal.format.inputformat.ForeignRecords;
import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.io.list.Listing;
import io.github.inputformats.internal.io.read.Storage;
import io.github.inputformats.internal.plan.ValueSplit;
import io.github.inputformats.spark.compat.FileSystemLease;
import io.github.inputformats.spark.compat.HadoopPartition;
import io.github.inputformats.spark.compat.Sessions;
import io.github.inputformats.spark.listing.ListingOptions;
import io.github.inputformats.spark.table.Declared;
import io.github.inputformats.spark.table.Input;
import io.github.inputformats.spark.table.Lazy;
import io.github.inputformats.spark.table.Request;
import io.github.inputformats.spark.table.SparkTypes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** The key and value of any InputFormat. */
public final class ForeignInput implements Input {
  private final Request request;
  private final StructType schema;
  private final Lazy<Plan> plan = new Lazy<>(() -> withConf(this::newPlan));

  private record Plan(List<ValueSplit> splits, List<String> paths, List<SourceFile> files) {}

  public ForeignInput(Request request, Declared declared) {
    this.request = request;
    List<ValueSplit> splits = plan.get().splits();
    schema =
        declared.agreed(
            declared.hasSchema()
                ? declared.schema()
                : withConf(conf -> firstRecordTypes(splits, conf)),
            request);
    if (schema.fields().length != 2) {
      throw new InputException(
          "The schema has "
              + schema.fields().length
              + " columns, but an InputFormat gives two: the key, then the value.");
    }
    // Fail early on a column type that no Writable converts to.
    Arrays.stream(schema.fields()).forEach(field -> WritableValues.to(field.dataType()));
  }

  /** Runs work with the request's Hadoop settings, under a lease of its file systems. */
  private <T> T withConf(Function<Configuration, T> work) {
    Configuration conf = request.conf(request.options().get(ForeignInputFormat.CLASS));
    try (FileSystemLease lease = request.lendFileSystems()) {
      lease.settings().forEach(conf::set);
      return work.apply(conf);
    }
  }

  private Plan newPlan(Configuration conf) {
    List<String> paths = new ArrayList<>();
    List<SourceFile> files = new ArrayList<>();
    try (Storage storage = new Storage(request.conf())) {
      List<ValueSplit> splits =
          ForeignInputFormat.plan(
              request.options(),
              conf,
              request.paths(),
              mapFiles -> {
                Listing listing = ListingOptions.list(request, request.paths(), mapFiles, storage);
                paths.addAll(listing.paths());
                files.addAll(listing.files());
                return files;
              },
              Sessions.parallelism(request.spark()));
      if (files.isEmpty()) {
        // The format found its input by itself, as through a Hadoop setting.
        ForeignInputFormat.inputPaths(splits, conf)
            .forEach(path -> paths.add(storage.qualifyIfRelative(path)));
        request.paths().forEach(path -> paths.add(storage.qualifyIfRelative(path)));
      }
      return new Plan(splits, paths, files);
    }
  }

  private StructType firstRecordTypes(List<ValueSplit> splits, Configuration conf) {
    for (ValueSplit split : splits) {
      try (ForeignRecords reader =
          new ForeignRecords(
              request.options().get(ForeignInputFormat.CLASS), split, conf, new TaskAttemptID())) {
        if (reader.next() != null) {
          return SparkTypes.struct(
              Stream.of(
                  SparkTypes.field("key", WritableTypes.of(reader.pair().key())),
                  SparkTypes.field("value", WritableTypes.of(reader.pair().value()))));
        }
      }
    }
    throw new InputException(
        request
            + " has no record to take the types from. Give a schema, such as 'key bigint, value string'.");
  }

  @Override
  public StructType schema() {
    return schema;
  }

  @Override
  public void refresh() {
    plan.forget();
  }

  @Override
  public List<String> inputPaths() {
    return plan.get().paths();
  }

  /** The total length of the splits, if they are of files. Other splits may not count bytes. */
  @Override
  public OptionalLong sizeInBytes() {
    return plan.get().files().isEmpty()
        ? OptionalLong.empty()
        : OptionalLong.of(plan.get().splits().stream().mapToLong(ValueSplit::getLength).sum());
  }

  @Override
  public ScanBuilder newScanBuilder() {
    return new PruningScanBuilder(
        schema,
        (columns, ordinals) ->
            new RowScan(
                request.spark(),
                this,
                request + " (" + request.options().get(ForeignInputFormat.CLASS) + ")",
                columns,
                List.of(),
                new Lazy<>(this::partitions),
                new RowReaderFactory<>(converter(columns, ordinals), request.redact())));
  }

  /**
   * Returns the splits, planned again if a file has changed since. The old splits would read only
   * part of a replaced file.
   */
  private List<ValueSplit> currentSplits(Configuration conf) {
    Plan known = plan.get();
    try (Storage storage = new Storage(request.conf())) {
      List<SourceFile> now = storage.statusNow(known.files());
      return IntStream.range(0, now.size())
              .allMatch(i -> now.get(i).isSameVersion(known.files().get(i)))
          ? known.splits()
          : ForeignInputFormat.plan(
              request.options(),
              conf,
              request.paths(),
              mapFiles -> now,
              Sessions.parallelism(request.spark()));
    }
  }

  private List<HadoopPartition<ForeignRecords>> partitions() {
    return withConf(
        conf ->
            HadoopPartition.of(
                request.spark(),
                conf,
                !request.paths().isEmpty(),
                ForeignInputFormat.class,
                ForeignRecords.class,
                currentSplits(conf)));
  }

  private static RowReaderFactory.RowConverter<ForeignRecords> converter(
      StructType columns, int[] ordinals) {
    return readers ->
        new Supplier<>() {
          private final WritableRow row = new WritableRow(columns, ordinals);
          private boolean started;

          @Override
          public @Nullable InternalRow get() {
            ForeignRecords reader = readers.get();
            if (reader == null) {
              return null;
            }
            if (!started) {
              reader
                  .file()
                  .ifPresent(
                      file ->
                          HadoopPartition.setInputFile(
                              file.getPath().toUri().toString(),
                              file.getStart(),
                              file.getLength()));
            }
            started = true;
            try {
              return row.of(reader.pair().key(), reader.pair().value());
            } catch (InputException e) {
              throw e;
            } catch (IllegalArgumentException e) {
              throw new InputException(
                  "In %s, %s. Give a schema that fits every record; binary takes any Writable."
                      .formatted(reader.place(), e.getMessage()));
            }
          }
        };
  }
}
