package io.github.inputformats.spark.scan;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.format.LayoutOptions;
import io.github.inputformats.internal.format.edge.Edges;
import io.github.inputformats.internal.io.list.FileLister;
import io.github.inputformats.internal.io.list.Listing;
import io.github.inputformats.internal.io.read.Storage;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.decode.LayoutDecoding;
import io.github.inputformats.internal.option.Option;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.internal.scan.Format;
import io.github.inputformats.spark.batch.FileFact;
import io.github.inputformats.spark.batch.Origin;
import io.github.inputformats.spark.listing.ListingOptions;
import io.github.inputformats.spark.stream.StreamOptions;
import io.github.inputformats.spark.stream.StreamProvider;
import io.github.inputformats.spark.table.Declared;
import io.github.inputformats.spark.table.Input;
import io.github.inputformats.spark.table.InputSource;
import io.github.inputformats.spark.table.Request;
import io.github.inputformats.spark.table.SparkTypes;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** The data source of a file format. A subclass names the format, and rarely needs more. */
public abstract class FileSource extends InputSource implements StreamProvider {
  private final Format format;

  protected FileSource(String name, Format format) {
    super(name);
    this.format = format;
  }

  final Format format() {
    return format;
  }

  @Override
  public final List<Option<?>> options() {
    return Option.all(format.options(), ListingOptions.ALL);
  }

  /** The columns that come from the listing, in order, before those of the records. */
  protected List<Map.Entry<String, FileFact>> listedColumns() {
    return List.of();
  }

  /**
   * Adds the options that a user's schema implies, such as a layout. The schema passed here has no
   * partition columns.
   */
  protected Options withSchema(Options options, StructType schema) {
    return options;
  }

  @Override
  public final StructType hiddenColumns(Options options) {
    StructOf errors =
        options.get(LayoutOptions.MODE) == RecordSchema.Mode.PERMISSIVE
            ? StructOf.of(LayoutDecoding.ERRORS)
            : StructOf.of();
    return SparkTypes.struct(Edges.of(options).columns().and(errors))
        .add(Origin.METADATA, Origin.Metadata.type(format.numbersRecords()));
  }

  @Override
  protected final Input resolve(Request request, Declared declared) {
    if (request.paths().isEmpty() && !declared.mayBeToCome()) {
      throw new InputException(
          "Format " + request.format() + " needs a path. Give one to load, or as the option path.");
    }
    try (Storage storage = new Storage(request.conf())) {
      boolean toCome =
          declared.use() == Declared.Use.CREATE_AS_SELECT
              || (declared.mayBeToCome()
                  && request.paths().stream()
                      .noneMatch(
                          path ->
                              FileLister.exists(storage, path)
                                  || FileLister.isGlob(storage.qualify(path))));
      List<String> paths = toCome ? List.of() : request.paths();
      // An overwrite checks the sample against the declared partition columns. With none, a stray
      // file could mislead it into deleting rows.
      Listing listing =
          declared.use() == Declared.Use.INSERT && !declared.partitionColumns().isEmpty()
              ? ListingOptions.listFirst(request, paths, format, storage)
              : ListingOptions.listBatch(request, paths, format, declared.use(), storage);
      Snapshot first = Snapshot.of(request, listing, declared.schema(), storage);
      return declared.use() == Declared.Use.READ
              && declared.hasSchema()
              && first.listing().files().isEmpty()
          ? new EmptyTable(declared.schema(), first.listing().paths())
          : new FileInput(this, request, declared, first, storage);
    }
  }

  @Override
  public final FileStream stream(
      SparkSession spark, Map<String, String> options, StructType schema, boolean exact) {
    Request request = streamRequest(spark, options, !schema.isEmpty());
    return request.redact().around(() -> new StreamInput(this, request, schema, exact));
  }

  @Override
  public final StructType hiddenStreamColumns(SparkSession spark, Map<String, String> options) {
    return hiddenColumns(streamRequest(spark, options, true).options());
  }

  /**
   * Parses a stream's options. Spark does not say whether the stream reads a catalog table, which
   * always has a schema and may have write options. So those are allowed whenever it might.
   */
  private Request streamRequest(
      SparkSession spark, Map<String, String> options, boolean mayBeTable) {
    return Request.parse(
        spark,
        shortName(),
        options,
        Option.all(options(), StreamOptions.ALL, mayBeTable ? writeOptions() : List.of()),
        mayBeTable);
  }
}
