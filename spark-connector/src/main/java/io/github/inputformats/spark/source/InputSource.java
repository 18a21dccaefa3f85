package io.github.inputformats.spark.source;

import io.github.inputformats.error.InputException;
import io.github.inputformats.option.Option;
import io.github.inputformats.spark.internal.Caller;
import io.github.inputformats.spark.internal.Scalas;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SQLContext;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableProvider;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.sources.BaseRelation;
import org.apache.spark.sql.sources.CreatableRelationProvider;
import org.apache.spark.sql.sources.DataSourceRegister;
import org.apache.spark.sql.sources.RelationProvider;
import org.apache.spark.sql.sources.SchemaRelationProvider;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;

/**
 * A format's data source. Spark makes one for each read. The V1 interfaces are for what V2 lacks:
 * catalog tables on Spark 3.5, and save modes.
 */
public abstract class InputSource
    implements TableProvider,
        DataSourceRegister,
        RelationProvider,
        SchemaRelationProvider,
        CreatableRelationProvider {
  /** Kept from inferSchema for getTable, so that a load lists once. */
  private @Nullable InputTable inferred;

  private final String name;

  protected InputSource(String name) {
    this.name = name;
  }

  /** This is all that Spark asks before it drops a table to replace it. */
  @Override
  public final String shortName() {
    if (Caller.isChosenToReplaceTable()) {
      throw new InputException(
          "Format "
              + name
              + " cannot be used with saveAsTable or REPLACE TABLE ... AS SELECT, where Spark can drop the options, and the old table before any check. Use save(path), insertInto, INSERT OVERWRITE, or CREATE TABLE ... USING "
              + name
              + " OPTIONS (...) AS SELECT.");
    }
    return name;
  }

  /** The options of a read. */
  public abstract List<Option<?>> options();

  protected abstract Input resolve(Request request, Declared declared);

  /** How the format writes, if it does. */
  public Optional<Output> output() {
    return Optional.empty();
  }

  @Override
  public final boolean supportsExternalMetadata() {
    return true;
  }

  @Override
  public final StructType inferSchema(CaseInsensitiveStringMap options) {
    inferred =
        table(
            options.asCaseSensitiveMap(),
            new Declared(new StructType(), List.of(), Caller.isCatalog()));
    return inferred.schema();
  }

  /** Does no I/O and checks no option, since Spark also calls it before a write. */
  @Override
  public final Table getTable(
      StructType schema, Transform[] partitioning, Map<String, String> options) {

    if (inferred != null && inferred.given().equals(options) && inferred.schema().equals(schema)) {
      return inferred;
    }
    List<String> partitionColumns =
        Arrays.stream(partitioning)
            .flatMap(transform -> Arrays.stream(transform.references()))
            .map(column -> column.fieldNames()[0])
            .toList();
    return table(options, new Declared(schema, partitionColumns, Caller.isCatalog()));
  }

  private InputTable table(Map<String, String> options, Declared declared) {
    return new InputTable(this, SparkSession.active(), options, declared);
  }

  @Override
  public final BaseRelation createRelation(
      SQLContext context, scala.collection.immutable.Map<String, String> options) {
    return createRelation(context, options, new StructType());
  }

  @Override
  public final BaseRelation createRelation(
      SQLContext context,
      scala.collection.immutable.Map<String, String> options,
      StructType schema) {
    return new ShellRelation(
        context,
        new InputTable(
            this,
            context.sparkSession(),
            Scalas.options(options),
            new Declared(schema, List.of(), true)));
  }

  @Override
  public final BaseRelation createRelation(
      SQLContext context,
      SaveMode mode,
      scala.collection.immutable.Map<String, String> options,
      Dataset<Row> rows) {
    Map<String, String> given = Scalas.options(options);
    writer()
        .write(
            request(context.sparkSession(), given, true, false),
            rows,
            Request.jsonList(given.get(Request.PARTITION_COLUMNS)),
            mode);
    return new BaseRelation() {
      @Override
      public SQLContext sqlContext() {
        return context;
      }

      @Override
      public StructType schema() {
        return rows.schema();
      }
    };
  }

  final Request request(
      SparkSession spark, Map<String, String> given, boolean mayWrite, boolean inCatalog) {
    return Request.parse(
        spark,
        name,
        given,
        mayWrite
            ? Option.all(options(), output().map(Output::options).orElse(List.of()))
            : options(),
        inCatalog);
  }

  final Output writer() {
    return output()
        .orElseThrow(
            () ->
                new InputException(
                    "Format "
                        + name
                        + " cannot be written. The formats that can are fixedlength, sequencefile and wholefile."));
  }
}
