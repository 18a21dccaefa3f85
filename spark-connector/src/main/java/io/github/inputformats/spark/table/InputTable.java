package io.github.inputformats.spark.table;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.io.list.FileLister;
import io.github.inputformats.internal.io.read.Storage;
import io.github.inputformats.internal.layout.parse.LayoutParser;
import io.github.inputformats.spark.catalog.OwnRelation;
import io.github.inputformats.spark.catalog.RunningCommand;
import io.github.inputformats.spark.catalog.Views;
import io.github.inputformats.spark.compat.SparkFeature;
import java.util.Arrays;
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

/**
 * One load or view, or a catalog table for one statement. It equals only itself, since it keeps a
 * listing.
 */
final class InputTable
    implements SupportsRead, SupportsWrite, SupportsMetadataColumns, OwnRelation {
  private final InputSource source;
  private final SparkSession spark;
  private final Map<String, String> given;
  private final Declared declared;
  private final Lazy<Request> request;
  private final Lazy<Input> input;

  InputTable(InputSource source, SparkSession spark, Map<String, String> given, Declared declared) {
    this.source = source;
    this.spark = spark;
    this.given = new LinkedHashMap<>(given);
    this.declared = declared;
    // A catalog table's options serve its INSERTs too.
    request =
        new Lazy<>(
            () -> source.request(spark, this.given, declared.inCatalog(), declared.inCatalog()));
    input = new Lazy<>(() -> request().redact().around(() -> source.resolve(request(), declared)));
  }

  Map<String, String> given() {
    return given;
  }

  Request request() {
    return request.get();
  }

  Input input() {
    return input.get();
  }

  @Override
  public void refresh() {
    input.ifMade().ifPresent(Input::refresh);
  }

  @Override
  public String name() {
    return request().toString();
  }

  @Override
  public String toString() {
    return name();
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

  /**
   * Even a read-only format claims to be writable, so that a write gets our own error message and
   * not Spark's.
   */
  @Override
  public Set<TableCapability> capabilities() {

    return EnumSet.of(
        TableCapability.BATCH_READ, TableCapability.V1_BATCH_WRITE, TableCapability.TRUNCATE);
  }

  @Override
  public MetadataColumn[] metadataColumns() {
    return Arrays.stream(hiddenColumns().fields())
        .map(field -> new Hidden(field.name(), field.dataType()))
        .toArray(MetadataColumn[]::new);
  }

  StructType hiddenColumns() {
    return source.hiddenColumns(request().options());
  }

  private record Hidden(String name, DataType dataType) implements MetadataColumn {}

  @Override
  public ScanBuilder newScanBuilder(CaseInsensitiveStringMap unused) {
    if (!declared.inCatalog()
        && SparkFeature.VIEW_REFRESH
            .ifAvailable(() -> Views.mayHaveMissedRefresh(spark, this))
            .orElse(false)) {
      refresh();
    }
    RunningCommand.refuseIfItOverwritesItsInput(spark);
    return input().newScanBuilder();
  }

  @Override
  public List<String> givenPaths() {
    try (Storage storage = new Storage(request().conf())) {
      return request().paths().stream().map(storage::qualifyIfRelative).toList();
    }
  }

  @Override
  public List<String> inputPaths() {
    return input().inputPaths();
  }

  /** Returns the names of the new files, relative to the table's path. */
  Set<String> insert(Dataset<Row> rows, Output.Target target) {
    try (Storage storage = new Storage(request().conf())) {
      if (givenPaths().stream()
          .anyMatch(path -> FileLister.isGlob(path) && !FileLister.exists(storage, path))) {
        throw new InputException(
            "Cannot insert into "
                + name()
                + ", whose path is a glob. Define the table on a directory.");
      }
    }
    try {
      return source.writer().write(request(), rows, target);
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
      return (rows, unused) ->
          insert(
              rows,
              new Output.Target(
                  input().partitionColumns(), truncates ? SaveMode.Overwrite : SaveMode.Append));
    }
  }
}
