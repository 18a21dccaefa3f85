package io.github.inputformats.spark.source;

import io.github.inputformats.error.InputException;
import io.github.inputformats.layout.LayoutParser;
import io.github.inputformats.spark.internal.Caller;
import io.github.inputformats.spark.internal.PlanInputs;
import io.github.inputformats.storage.FileLister;
import io.github.inputformats.storage.Storage;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.catalog.MetadataColumn;
import org.apache.spark.sql.connector.catalog.SupportsMetadataColumns;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.SupportsWrite;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.expressions.Expressions;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.connector.write.LogicalWriteInfo;
import org.apache.spark.sql.connector.write.SupportsTruncate;
import org.apache.spark.sql.connector.write.V1Write;
import org.apache.spark.sql.connector.write.Write;
import org.apache.spark.sql.connector.write.WriteBuilder;
import org.apache.spark.sql.sources.InsertableRelation;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;

/**
 * One load, view or catalog table. It keeps identity equality: otherwise a cache would go stale.
 */
final class InputTable
    implements SupportsRead, SupportsWrite, SupportsMetadataColumns, PlanInputs.ReadsPaths {
  private final InputSource source;
  private final SparkSession spark;
  private final Map<String, String> given;
  private final Declared declared;
  private @Nullable Input input;
  private @Nullable String name;

  InputTable(InputSource source, SparkSession spark, Map<String, String> given, Declared declared) {
    this.source = source;
    this.spark = spark;
    this.given = new LinkedHashMap<>(given);
    this.declared = declared;
  }

  Map<String, String> given() {
    return given;
  }

  synchronized Input input() {
    // A catalog table's options serve its INSERTs too.
    if (input == null) {
      input =
          source.resolve(
              source.request(spark, given, declared.inCatalog(), declared.inCatalog()), declared);
    }
    return input;
  }

  synchronized void refresh() {
    if (input != null) {
      input.refresh();
    }
  }

  @Override
  public synchronized String name() {
    if (name == null) {
      name = source.request(spark, given, true, true).toString();
    }
    return name;
  }

  @Override
  public StructType schema() {
    return input().schema();
  }

  @Override
  public Transform[] partitioning() {
    return input().partitionColumns().stream()
        .map(name -> Expressions.identity(LayoutParser.quote(name)))
        .toArray(Transform[]::new);
  }

  /** Every format claims writing, so that one that cannot may say so in its own words. */
  @Override
  public Set<TableCapability> capabilities() {
    if (Caller.isRefreshing()) {
      refresh();
    }
    return EnumSet.of(
        TableCapability.BATCH_READ, TableCapability.V1_BATCH_WRITE, TableCapability.TRUNCATE);
  }

  @Override
  public MetadataColumn[] metadataColumns() {
    return input().metadata().stream()
        .map(
            type ->
                new MetadataColumn() {
                  @Override
                  public String name() {
                    return "_metadata";
                  }

                  @Override
                  public DataType dataType() {
                    return type;
                  }
                })
        .toArray(MetadataColumn[]::new);
  }

  /** The scan's own options are not used: for a catalog table on Spark 4.3 they are empty. */
  @Override
  public ScanBuilder newScanBuilder(CaseInsensitiveStringMap unused) {
    return input().newScanBuilder();
  }

  @Override
  public List<String> inputPaths() {
    return input().inputPaths();
  }

  void insert(Dataset<Row> rows, boolean overwrite) {
    Request request = source.request(spark, given, true, true);
    try (Storage storage = new Storage(request.conf())) {
      if (request.paths().stream()
          .anyMatch(
              path ->
                  FileLister.isGlob(storage.qualify(path)) && !FileLister.exists(storage, path))) {
        throw new InputException(
            "Cannot insert into "
                + request
                + ", whose path is a glob. Define the table on a directory.");
      }
    }
    try {
      source
          .writer()
          .write(
              request,
              rows,
              input().partitionColumns(),
              overwrite ? SaveMode.Overwrite : SaveMode.Append);
    } finally {
      refresh();
    }
  }

  @Override
  public WriteBuilder newWriteBuilder(LogicalWriteInfo info) {
    source.writer();
    return new Insert(false);
  }

  private final class Insert implements SupportsTruncate, V1Write {
    private final boolean truncates;

    Insert(boolean truncates) {
      this.truncates = truncates;
    }

    @Override
    public WriteBuilder truncate() {
      return new Insert(true);
    }

    @Override
    public Write build() {
      return this;
    }

    @Override
    public InsertableRelation toInsertableRelation() {
      return (rows, unused) -> insert(rows, truncates);
    }
  }
}
