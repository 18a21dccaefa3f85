package io.github.inputformats.spark.table;

import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.spark.catalog.Caches;
import io.github.inputformats.spark.catalog.CatalogRelation;
import io.github.inputformats.spark.catalog.RunningCommand;
import io.github.inputformats.spark.catalog.TableDefinition;
import io.github.inputformats.spark.compat.SparkFeature;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SQLContext;
import org.apache.spark.sql.sources.BaseRelation;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.sources.InsertableRelation;
import org.apache.spark.sql.sources.PrunedFilteredScan;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * The V1 relation of a catalog table. It keeps no listing, since Spark keeps it for the whole
 * session. Without the extension, each scan is a V2 read that is handed over row by row.
 *
 * <p>It compares by value, because Spark uses equality to find a table in its cache and to detect a
 * table that overwrites itself.
 */
final class ShellRelation extends BaseRelation
    implements PrunedFilteredScan, InsertableRelation, CatalogRelation {
  private final SQLContext context;
  private final InputSource source;
  private final Map<String, String> given;
  private final StructType schema;

  /** The values of an INSERT's PARTITION clause. */
  private Map<String, Optional<String>> partition = Map.of();

  private ShellRelation(
      SQLContext context, InputSource source, Map<String, String> given, StructType schema) {
    this.context = context;
    this.source = source;
    this.given = given;
    this.schema = schema;
  }

  /** Returns a BaseRelation, so that a source still loads on a Spark where this class cannot. */
  static BaseRelation of(
      SQLContext context, InputSource source, Map<String, String> given, StructType schema) {
    return new ShellRelation(context, source, given, schema);
  }

  /** Appends rows to a table that exists, and returns the table. */
  static BaseRelation appended(
      SQLContext context,
      InputSource source,
      Map<String, String> given,
      TableDefinition table,
      Dataset<Row> rows) {
    ShellRelation existing = new ShellRelation(context, source, given, table.schema());
    existing.insert(rows, false, Optional.of(table));
    return existing;
  }

  @Override
  public InputTable newTable() {
    return new InputTable(
        source, context.sparkSession(), given, new Declared(schema, List.of(), Declared.Use.READ));
  }

  @Override
  public SQLContext sqlContext() {
    return context;
  }

  @Override
  public StructType schema() {
    return SparkTypes.struct(
        Arrays.stream(schema.fields()).filter(field -> !partition.containsKey(field.name())));
  }

  @Override
  public StructType hiddenColumns() {
    return newTable().hiddenColumns();
  }

  @Override
  public boolean needConversion() {
    return false;
  }

  @Override
  public long sizeInBytes() {
    return newTable().input().sizeInBytes().orElse(Long.MAX_VALUE);
  }

  @Override
  public List<String> givenPaths() {
    return newTable().givenPaths();
  }

  @Override
  public List<String> inputPaths() {
    return newTable().inputPaths();
  }

  @Override
  public String[] inputFiles() {
    return newTable().input().files().stream()
        .map(SourceFile::uriWithAuthority)
        .toArray(String[]::new);
  }

  @Override
  public boolean hasUnpartitionedFiles() {
    Input input = newTable().input();
    return !input.files().isEmpty() && input.partitionColumns().isEmpty();
  }

  @Override
  public void refresh() {}

  @Override
  public BaseRelation partition(Map<String, Optional<String>> values) {
    ShellRelation target = new ShellRelation(context, source, given, schema);
    target.partition = values;
    return target;
  }

  @Override
  public RDD<Row> buildScan(String[] columns, Filter[] filters) {
    return Caches.watchedOnFirstRun(
        context.sparkSession(), RowScans.of(context.sparkSession(), newTable(), columns, filters));
  }

  @Override
  public void insert(Dataset<Row> rows, boolean overwrite) {
    insert(
        rows,
        overwrite,
        SparkFeature.TABLES.require(
            () -> RunningCommand.insertedInto(context.sparkSession(), this)));
  }

  private void insert(Dataset<Row> rows, boolean overwrite, Optional<TableDefinition> definition) {
    Declared declared =
        new Declared(
            schema,
            definition.map(TableDefinition::partitionColumns).orElse(List.of()),
            Declared.Use.INSERT);
    new TableInsert(
            source.writer(),
            new InputTable(source, context.sparkSession(), given, declared),
            declared,
            partition)
        .run(rows, overwrite, definition);
  }

  private List<Object> identity() {
    return List.of(source.shortName(), given, schema, partition);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ShellRelation that && identity().equals(that.identity());
  }

  @Override
  public int hashCode() {
    return identity().hashCode();
  }

  @Override
  public String toString() {
    return newTable().name();
  }
}
