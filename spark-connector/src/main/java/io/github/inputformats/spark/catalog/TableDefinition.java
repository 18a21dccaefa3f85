package io.github.inputformats.spark.catalog;

import io.github.inputformats.error.InputException;
import io.github.inputformats.spark.compat.Scalas;
import io.github.inputformats.spark.compat.SparkMethod;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.catalog.CatalogStorageFormat;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTableType;
import org.apache.spark.sql.catalyst.catalog.CreateTableEvent;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogEvent;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogEventListener;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogWithListener;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;
import org.apache.spark.sql.sources.DataSourceRegister;
import org.apache.spark.sql.types.StructType;

/**
 * A table as the catalog defines it.
 *
 * <p>Our reads follow a table's folders, but TRUNCATE and the partition commands follow the
 * catalog's list of partitions. So that list is made a copy of the folders before each such
 * command, or without our extension after each write.
 */
public final class TableDefinition {
  private final SparkSession spark;
  private final CatalogTable table;

  TableDefinition(SparkSession spark, CatalogTable table) {
    this.spark = spark;
    this.table = table;
  }

  public static Optional<TableDefinition> find(SparkSession spark, TableIdentifier name) {
    SessionCatalog catalog = spark.sessionState().catalog();
    return catalog.tableExists(name)
        ? Optional.of(
            new TableDefinition(
                spark, (CatalogTable) SparkMethod.TABLE_METADATA.call(catalog, name)))
        : Optional.empty();
  }

  String location() {
    return new Path(table.location()).toString();
  }

  /** The table's source, if it is one of ours. */
  public Optional<FileSourceMarker> ownSource() {
    String provider = Scalas.optional(table.provider()).orElse("");
    return ServiceLoader.load(DataSourceRegister.class, FileSourceMarker.class.getClassLoader())
        .stream()
        .filter(source -> FileSourceMarker.class.isAssignableFrom(source.type()))
        .map(source -> (FileSourceMarker) source.get())
        .filter(
            source ->
                source.shortName().equalsIgnoreCase(provider)
                    || source.getClass().getName().equals(provider))
        .findFirst();
  }

  public Map<String, String> options() {
    return Scalas.options(table.storage().properties());
  }

  public List<String> partitionColumns() {
    return SparkMethod.PARTITION_COLUMNS.list(table, String.class);
  }

  public StructType schema() {
    return table.schema().asNullable();
  }

  public void refuseBuckets() {
    if (table.bucketSpec().isDefined()) {
      throw new InputException(
          "Format "
              + table.provider().get()
              + " has no buckets. Leave out CLUSTERED BY or bucketBy.");
    }
  }

  public boolean isManaged() {
    return table.tableType().equals(CatalogTableType.MANAGED());
  }

  /**
   * Once the running command has created the table, sets these options and brings the catalog up to
   * date with the folders.
   */
  public void completeOnceCreated(Map<String, String> changedOptions) {
    if (partitionColumns().isEmpty() && changedOptions.isEmpty()) {
      return;
    }
    ExternalCatalogWithListener catalog = spark.sharedState().externalCatalog();
    Thread creator = Thread.currentThread();
    Optional<Long> command = RunningCommand.id(spark);
    catalog.addListener(
        new ExternalCatalogEventListener() {
          @Override
          public void onEvent(ExternalCatalogEvent event) {
            if (command.flatMap(RunningCommand::plan).isEmpty()) {
              // The command is over, so it has failed. A later table of the same name is not this
              // one.
              catalog.removeListener(this);
            } else if (event instanceof CreateTableEvent created
                && Thread.currentThread().equals(creator)) {
              catalog.removeListener(this);
              TableDefinition stored =
                  new TableDefinition(spark, catalog.getTable(created.database(), created.name()));
              stored.set(changedOptions);
              stored.trackPartitions();
            }
          }
        });
  }

  private void set(Map<String, String> changedOptions) {
    if (changedOptions.isEmpty()) {
      return;
    }
    Map<String, String> all = options();
    all.putAll(changedOptions);
    CatalogStorageFormat storage =
        SparkMethod.STORAGE_OPTIONS.replacedIn(table.storage(), Scalas.map(all));
    spark
        .sharedState()
        .externalCatalog()
        .alterTable(SparkMethod.STORAGE.replacedIn(table, storage));
  }

  /** Brings the catalog up to date with the folders, after a write of the whole table. */
  public void trackPartitions() {
    track(this::copyFoldersToCatalog);
  }

  /**
   * Adds just the partitions of some new files, if our extension will repair the rest before a
   * TRUNCATE. Without it, this write is the last chance to find folders that were copied in.
   */
  public void trackPartitionsOf(Set<String> newFiles) {
    track(
        ExtendedSessions.include(spark)
            ? () -> CatalogPartitions.add(spark, table, newFiles)
            : this::copyFoldersToCatalog);
  }

  private void track(Runnable updateCatalog) {
    if (partitionColumns().isEmpty()) {
      return;
    }
    if (isManaged()) {
      updateCatalog.run();
    }
    // Without our extension nothing checks the partition commands, so this flag is cleared to make
    // Spark refuse them.
    if (!ExtendedSessions.include(spark)) {
      ExternalCatalogWithListener catalog = spark.sharedState().externalCatalog();
      CatalogTable stored = catalog.getTable(table.database(), table.identifier().table());
      catalog.alterTable(SparkMethod.TRACKS_PARTITIONS.replacedIn(stored, false));
    }
  }

  public void copyFoldersToCatalog() {
    spark.sql("MSCK REPAIR TABLE " + table.identifier().quotedString() + " SYNC PARTITIONS");
  }
}
