package io.github.inputformats.spark.file;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.block.BlockInputFormat;
import io.github.inputformats.block.Decoding;
import io.github.inputformats.block.Framing;
import io.github.inputformats.block.ReadOptions;
import io.github.inputformats.error.InputException;
import io.github.inputformats.layout.Layout;
import io.github.inputformats.option.Option;
import io.github.inputformats.option.Options;
import io.github.inputformats.spark.listing.ListingOptions;
import io.github.inputformats.spark.listing.Partitions;
import io.github.inputformats.spark.source.Declared;
import io.github.inputformats.spark.source.Input;
import io.github.inputformats.spark.source.Request;
import io.github.inputformats.spark.source.SparkTypes;
import io.github.inputformats.storage.FileLister;
import io.github.inputformats.storage.Listing;
import io.github.inputformats.storage.SourceFile;
import io.github.inputformats.storage.Storage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** The files of one DataFrame or table, listed once, and the columns that they give. */
final class FileInput implements Input {
  /** One listing. Its framings keep what planning learns of the files, such as line counts. */
  record Snapshot(Listing listing, Partitions partitions, Map<Options, Framing> framings) {}

  final Request request;
  final BlockInputFormat format;
  final Decoding decoding;

  private final Declared declared;
  private final StructType schema;
  private final StructType metadata;
  private final Map<String, Origin> origins = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private @Nullable Snapshot snapshot;

  FileInput(FileSource source, Request given, Declared declared) {
    this.declared = declared;
    format = source.format();
    if (given.paths().isEmpty() && !declared.inCatalog()) {
      throw new InputException(
          "Format " + given.format() + " needs a path. Give one to load, or as the option path.");
    }
    Partitions partitions;
    try (Storage storage = new Storage(given.conf())) {
      boolean toCome =
          declared.inCatalog()
              && given.paths().stream()
                  .noneMatch(path -> FileLister.exists(storage, path) || FileLister.isGlob(path));
      Snapshot first = list(given, toCome ? List.of() : given.paths(), declared.schema(), storage);
      snapshot = toCome ? null : first;
      partitions = first.partitions();
      Options options =
          format.resolve(given.withSessionDefaults(), first.listing()::files, storage);
      StructType ofRecords =
          SparkTypes.struct(
              Arrays.stream(declared.schema().fields())
                  .filter(
                      field ->
                          partitions.indexOf(field.name()) < 0
                              && !declared.partitionColumns().contains(field.name())));
      request =
          given.with(
              keepingSessionDefaultsOpen(
                  declared.hasSchema() ? source.withSchema(options, ofRecords) : options,
                  given.options()));
      metadata = Origin.Metadata.type(format.framing(request.options()).numbersRecords());
      decoding = format.decoding(request.options());
      List<StructField> own = new ArrayList<>();
      source
          .listedColumns()
          .forEach(
              column ->
                  add(
                      own,
                      SparkTypes.field(column.getKey(), column.getValue().type()),
                      new Origin.Fact(column.getValue())));
      Arrays.stream(SparkTypes.struct(decoding.columns()).fields())
          .forEach(field -> add(own, field, new Origin.Decoded()));
      schema = withPartitionColumns(own, partitions, first.listing().files().isEmpty());
    }
    origins.putIfAbsent(Origin.METADATA, new Origin.Metadata());
  }

  private void add(List<StructField> fields, StructField field, Origin origin) {
    // A directory of the same name as a record's field repeats it, and the record's value stands.
    if (origins.putIfAbsent(field.name(), origin) == null) {
      fields.add(field);
    }
  }

  /**
   * The given schema if there is one, else the format's; then any partition columns that it lacks.
   */
  private StructType withPartitionColumns(
      List<StructField> own, Partitions partitions, boolean noFiles) {
    List<StructField> fields = own;
    if (declared.hasSchema()) {
      fields = new ArrayList<>();
      List<StructField> claimed = new ArrayList<>();
      for (StructField field : declared.schema().asNullable().fields()) {
        boolean inDirectories =
            !origins.containsKey(field.name())
                && (partitions.indexOf(field.name()) >= 0 || (noFiles && declared.inCatalog()));
        if (inDirectories) {
          add(fields, field, new Origin.Directory(field.name()));
        } else {
          claimed.add(field);
          fields.add(field);
        }
      }
      if (claimed.size() == own.size() - 1
          && own.get(claimed.size()).name().equals(Layout.CORRUPT_RECORD)) {
        claimed.add(own.get(claimed.size()));
        fields.add(own.get(own.size() - 1));
      }
      Declared.requireSame(
          SparkTypes.struct(claimed.stream()), SparkTypes.struct(own.stream()), request);
    }
    for (StructField field : partitions.columns().fields()) {
      add(
          fields,
          SparkTypes.field(field.name(), field.dataType()),
          new Origin.Directory(field.name()));
    }
    return SparkTypes.struct(fields.stream());
  }

  private static Options keepingSessionDefaultsOpen(Options resolved, Options given) {
    Options options = resolved;
    for (Option<Boolean> option : List.of(ReadOptions.IGNORE_CORRUPT, ReadOptions.IGNORE_MISSING)) {
      options = given.has(option) ? options : options.without(option);
    }
    return options;
  }

  private Snapshot list(Request of, List<String> paths, StructType types, Storage storage) {
    Listing listing = ListingOptions.list(of, paths, format.readsMapFiles(), storage);
    return new Snapshot(
        listing, Partitions.of(of, listing, types, storage), new ConcurrentHashMap<>());
  }

  synchronized Snapshot snapshot() {
    if (snapshot == null) {
      try (Storage storage = new Storage(request.conf())) {
        Snapshot fresh = list(request, request.paths(), schema, storage);
        for (String column :
            fresh.listing().files().isEmpty() ? List.<String>of() : directoryColumns()) {
          if (fresh.partitions().indexOf(column) < 0) {
            throw new InputException(
                request
                    + " has the partition column "
                    + column
                    + ", but its files are not in "
                    + column
                    + "=... folders. Define it again.");
          }
        }
        snapshot = fresh;
      }
    }
    return snapshot;
  }

  @Override
  public synchronized void refresh() {
    snapshot = null;
  }

  Origin origin(String column) {
    return requireNonNull(origins.get(column), column);
  }

  /** The origin of a filter's column, unless it is part of a decoded one. */
  Origin origin(List<String> path) {
    return path.size() == 2 && origin(path.get(0)) instanceof Origin.Metadata
        ? Origin.Metadata.member(path.get(1))
        : origin(path.get(0));
  }

  private List<String> directoryColumns() {
    return Arrays.stream(schema.fieldNames())
        .filter(name -> origin(name) instanceof Origin.Directory)
        .toList();
  }

  @Override
  public StructType schema() {
    return schema;
  }

  @Override
  public Optional<StructType> metadata() {
    return Optional.of(metadata);
  }

  /**
   * A record's field that is also a directory's name counts, so that an INSERT keeps the folders
   * alike.
   */
  @Override
  public synchronized List<String> partitionColumns() {
    if (!declared.partitionColumns().isEmpty()) {
      return declared.partitionColumns();
    }
    return snapshot == null || snapshot.listing().files().isEmpty()
        ? directoryColumns()
        : List.of(snapshot.partitions().columns().fieldNames());
  }

  @Override
  public OptionalLong sizeInBytes() {
    return OptionalLong.of(
        snapshot().listing().files().stream().mapToLong(SourceFile::length).sum());
  }

  @Override
  public List<String> inputPaths() {
    return snapshot().listing().paths();
  }

  @Override
  public ScanBuilder newScanBuilder() {
    return new FileScanBuilder(this);
  }
}
