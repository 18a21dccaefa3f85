package io.github.inputformats.spark.scan;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.advice.AdvisedFormat;
import io.github.inputformats.internal.format.LayoutOptions;
import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.io.archive.Archives;
import io.github.inputformats.internal.io.read.Storage;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.internal.plan.PlanningCache;
import io.github.inputformats.internal.scan.Format;
import io.github.inputformats.internal.scan.ReadSettings;
import io.github.inputformats.internal.scan.ResolvedFormat;
import io.github.inputformats.internal.scan.RowShape;
import io.github.inputformats.spark.batch.Origin;
import io.github.inputformats.spark.listing.ListingOptions;
import io.github.inputformats.spark.listing.PartitionFolders;
import io.github.inputformats.spark.table.Declared;
import io.github.inputformats.spark.table.Input;
import io.github.inputformats.spark.table.Lazy;
import io.github.inputformats.spark.table.Request;
import io.github.inputformats.spark.table.SparkTypes;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** The files of one DataFrame or table, listed once, and the columns that they give. */
final class FileInput implements Input {
  final Request request;
  final ResolvedFormat format;
  final RowShape rows;
  private final Declared declared;
  private final FileColumns columns;
  private final StructType schema;
  private final Lazy<Snapshot> snapshot;
  private final Lazy<PlanningCache> planningCache = new Lazy<>(PlanningCache::new);

  FileInput(
      FileSource source, Request request, Declared declared, Snapshot first, Storage storage) {
    this.request = request;
    this.declared = declared;
    snapshot = new Lazy<>(first, () -> listAgain(source.format()));
    Format.Inputs inputs =
        new Format.Inputs(first.listing().files(), storage, SparkTypes.scalars(declared.schema()));
    format =
        AdvisedFormat.resolve(
            source.format(),
            declared.hasSchema() ? withSchema(source, first) : request.withSessionDefaults(),
            inputs);
    rows = format.decoding().shape();
    columns = new FileColumns(source, request, rows, declared, first);
    schema = columns.schema();
  }

  private FileInput(FileInput other, Snapshot files) {
    request = other.request;
    format = other.format;
    rows = other.rows;
    declared = other.declared;
    columns = other.columns;
    schema = other.schema;
    snapshot = new Lazy<>(() -> files);
  }

  /** A copy with the same columns that reads other files. */
  FileInput over(Snapshot files) {
    return new FileInput(this, withPartitionColumns(files));
  }

  private Options withSchema(FileSource source, Snapshot first) {
    List<SourceFile> files = first.listing().files();
    // If there are files, their folders decide which columns are partition columns. The catalog may
    // be wrong: a table made by release 0.1.0 may hold those columns in its records.
    Predicate<String> inFolders =
        files.isEmpty()
            ? declared::isPartitionColumn
            : name -> first.partitions().indexOf(name) >= 0;
    StructType ofRecords =
        SparkTypes.struct(
            Arrays.stream(declared.schema().fields())
                .filter(field -> !inFolders.test(field.name())));
    Options implied = source.withSchema(request.withSessionDefaults(), ofRecords);
    if (implied.has(LayoutOptions.LAYOUT) && !request.options().has(LayoutOptions.LAYOUT)) {
      refuseFoldersAboveTheBase(files, ofRecords);
    }
    return implied;
  }

  /**
   * Refuses a schema column that is also the name of a k=v folder above the base path. When the
   * schema serves as the layout, we cannot tell whether the records hold that column.
   */
  private static void refuseFoldersAboveTheBase(List<SourceFile> files, StructType ofRecords) {
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    Collections.addAll(names, ofRecords.fieldNames());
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

  private Snapshot listAgain(Format declaredFormat) {
    try (Storage storage = new Storage(request.conf())) {
      return withPartitionColumns(
          Snapshot.of(
              request,
              ListingOptions.listBatch(
                  request, request.paths(), declaredFormat, declared.use(), storage),
              schema,
              storage));
    }
  }

  private Snapshot withPartitionColumns(Snapshot fresh) {
    List<SourceFile> files = fresh.listing().files();
    for (String column : columns.directoryColumns()) {
      if (fresh.partitions().indexOf(column) < 0 && !files.isEmpty()) {
        throw new InputException(
            "%s has the partition column %s, but its files are not in %<s=... folders: %s is one. Move them, or define it again."
                .formatted(request, column, files.get(0).path()));
      }
    }
    return fresh;
  }

  Snapshot snapshot() {
    return snapshot.get();
  }

  @Override
  public void refresh() {
    snapshot.forget();
    planningCache.forget();
  }

  PlanningCache planningCache() {
    return planningCache.get();
  }

  /** The filters that can be decided for a snapshot's files as they are listed. */
  FileFilters listedFilters(Snapshot listed) {
    Archives archives = ReadSettings.of(request.options()).under(format).archives();
    return new FileFilters(
        this,
        listed.partitions(),
        listed.listing().files().stream().noneMatch(archives::isArchive));
  }

  Origin origin(String column) {
    return columns.origin(column);
  }

  /** The origin of a filter's column or {@code _metadata} member. */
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
   * Includes a folder's column even if the records have a field of the same name, so that an INSERT
   * writes the same folder structure.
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
  public List<String> foldersWith(
      List<String> folderColumns, Map<String, Predicate<@Nullable Object>> tests) {
    return new PartitionFolders(request, schema, tests).find(folderColumns);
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
