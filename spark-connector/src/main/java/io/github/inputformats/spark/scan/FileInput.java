package io.github.inputformats.spark.scan;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.format.LayoutOptions;
import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.io.Storage;
import io.github.inputformats.internal.option.Option;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.internal.plan.BlockInputFormat;
import io.github.inputformats.internal.scan.Decoding;
import io.github.inputformats.internal.scan.ReadOptions;
import io.github.inputformats.spark.listing.Partitions;
import io.github.inputformats.spark.table.Declared;
import io.github.inputformats.spark.table.Input;
import io.github.inputformats.spark.table.Request;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** The files of one DataFrame or table, listed once, and the columns that they give. */
final class FileInput implements Input {
  final Request request;
  final BlockInputFormat format;
  final Decoding decoding;
  private final Declared declared;
  private final FileColumns columns;
  private final StructType schema;
  private @Nullable Snapshot snapshot;

  FileInput(FileSource source, Request given, Declared declared, Snapshot first, Storage storage) {
    this.declared = declared;
    snapshot = first;
    format = source.format();
    List<SourceFile> files = first.listing().files();
    Options options = format.resolve(given.withSessionDefaults(), () -> files, storage);
    if (declared.hasSchema()) {
      // Files that exist show which columns are in folders. Release 0.1.0 could keep them in the
      // records.
      Predicate<String> inFolders =
          files.isEmpty()
              ? declared::isPartitionColumn
              : name -> first.partitions().indexOf(name) >= 0;
      Options implied = source.withSchema(options, declared.schema(), inFolders);
      if (implied.has(LayoutOptions.LAYOUT) && !options.has(LayoutOptions.LAYOUT)) {
        refuseFoldersAboveTheBase(files, inFolders);
      }
      options = implied;
    }
    request = given.with(keepingSessionDefaultsOpen(options, given.options()));
    decoding = format.decoding(request.options());
    columns = new FileColumns(source, request, decoding, declared, first);
    schema = columns.schema();
  }

  /** A schema that stands for the layout cannot say whether such a column is in the records too. */
  private void refuseFoldersAboveTheBase(List<SourceFile> files, Predicate<String> inFolders) {
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    Arrays.stream(declared.schema().fieldNames()).filter(inFolders.negate()).forEach(names::add);
    for (String directory : files.stream().map(SourceFile::directory).distinct().toList()) {
      for (String folder : directory.split("/", -1)) {
        if (folder.contains("=") && names.contains(folder.substring(0, folder.indexOf('=')))) {
          throw new InputException(
              directory
                  + " lies in the folder "
                  + folder
                  + ", so its records may lack that column of the schema. If they do, set basePath to the folder above, or leave the column out. If not, give a layout.");
        }
      }
    }
  }

  private static Options keepingSessionDefaultsOpen(Options resolved, Options given) {
    Options options = resolved;
    for (Option<Boolean> option : List.of(ReadOptions.IGNORE_CORRUPT, ReadOptions.IGNORE_MISSING)) {
      options = given.has(option) ? options : options.without(option);
    }
    return options;
  }

  synchronized Snapshot snapshot() {
    if (snapshot == null) {
      try (Storage storage = new Storage(request.conf())) {
        Snapshot fresh =
            Snapshot.of(request, request.paths(), format.readsMapFiles(), schema, storage);
        for (String column :
            fresh.listing().files().isEmpty() ? List.<String>of() : columns.directoryColumns()) {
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
    return columns.origin(column);
  }

  /** The origin of a filter's column, unless it is part of a decoded one. */
  Origin origin(List<String> path) {
    return path.size() == 2 && origin(path.get(0)) instanceof Origin.Metadata
        ? Origin.Metadata.member(path.get(1))
        : origin(path.get(0));
  }

  @Override
  public StructType schema() {
    return schema;
  }

  @Override
  public List<SourceFile> files() {
    return snapshot().listing().files();
  }

  /**
   * A record's field that is also a directory's name counts, so that an INSERT keeps the folders
   * alike.
   */
  @Override
  public List<String> partitionColumns() {
    if (!files().isEmpty()) {
      return List.of(snapshot().partitions().columns().fieldNames());
    }
    return declared.partitionColumns().isEmpty()
        ? columns.directoryColumns()
        : declared.partitionColumns();
  }

  @Override
  public Set<String> foldersWith(Map<String, Optional<Object>> values) {
    Partitions partitions = snapshot().partitions();
    return files().stream()
        .filter(
            file ->
                values.entrySet().stream()
                    .allMatch(
                        wanted ->
                            Objects.deepEquals(
                                partitions.value(file, partitions.indexOf(wanted.getKey())),
                                wanted.getValue().orElse(null))))
        .map(SourceFile::directory)
        .collect(Collectors.toSet());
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
