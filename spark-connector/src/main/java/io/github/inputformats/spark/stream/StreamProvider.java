package io.github.inputformats.spark.stream;

import io.github.inputformats.error.InputException;
import io.github.inputformats.spark.compat.FileSystemLease;
import io.github.inputformats.spark.compat.Scalas;
import io.github.inputformats.spark.compat.SparkFeature;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.SQLContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.execution.streaming.Sink;
import org.apache.spark.sql.execution.streaming.Source;
import org.apache.spark.sql.sources.BaseRelation;
import org.apache.spark.sql.sources.StreamSinkProvider;
import org.apache.spark.sql.sources.StreamSourceProvider;
import org.apache.spark.sql.streaming.OutputMode;
import org.apache.spark.sql.types.StructType;
import scala.Tuple2;

/**
 * A format that can be read as a stream. Spark's own file source finds and logs the files, and we
 * read each batch of them.
 */
public interface StreamProvider extends StreamSourceProvider, StreamSinkProvider {
  /** A stream of files whose options have been checked. */
  interface FileStream {
    StructType schema();

    /** A path or a glob, as Spark's file source takes it. */
    String glob();

    /** The options of Spark's file source. */
    Map<String, String> discoveryOptions();

    /** The file systems that Spark's file source lists with, for as long as the stream runs. */
    FileSystemLease lendFileSystems();

    /** Fails if a file that looks like data has a name that Spark's file source does not report. */
    void refuseHiddenData();

    /**
     * The relation for a batch of these files. Creating it must not touch the files, since Spark
     * also asks for finished batches, whose files may be gone.
     */
    BaseRelation batch(List<String> files);
  }

  /** The relation of one batch, which the extension gives the columnar scan. */
  interface Batch {
    Table newTable();
  }

  /**
   * Resolves a stream. {@code schema} has no fields if the user gave none. With {@code exact}, no
   * partition column is added to the schema.
   */
  FileStream stream(
      SparkSession spark, Map<String, String> options, StructType schema, boolean exact);

  /** The columns that a stream with these options gets only by naming them. */
  StructType hiddenStreamColumns(SparkSession spark, Map<String, String> options);

  @Override
  default Tuple2<String, StructType> sourceSchema(
      SQLContext context,
      scala.Option<StructType> schema,
      String provider,
      scala.collection.immutable.Map<String, String> options) {
    StructType found =
        stream(
                context.sparkSession(),
                Scalas.options(options),
                Scalas.optional(schema).orElseGet(StructType::new),
                false)
            .schema();
    StreamSources.promise(options, schema, found);
    return new Tuple2<>(provider, found);
  }

  @Override
  default Source createSource(
      SQLContext context,
      String metadataPath,
      scala.Option<StructType> schema,
      String provider,
      scala.collection.immutable.Map<String, String> options) {
    StructType columns =
        StreamSources.promised(options, schema)
            .or(() -> Scalas.optional(schema))
            .orElseGet(StructType::new);
    FileStream files =
        stream(context.sparkSession(), Scalas.options(options), columns, !columns.isEmpty());
    return SparkFeature.STREAMS.require(
        () -> StreamSources.open(context.sparkSession(), files, metadataPath));
  }

  /** Spark on Scala 2.12 declares this method. */
  @Override
  default Sink createSink(
      SQLContext context,
      scala.collection.immutable.Map<String, String> options,
      scala.collection.Seq<String> partitionColumns,
      OutputMode mode) {
    throw new InputException(
        "This format cannot be a stream's sink. Write each batch in foreachBatch, as with foreachBatch(lambda rows, id: rows.write.format(...).mode('overwrite').save(f'out/batch={id}')).");
  }

  /** Spark on Scala 2.13 declares this overload, since there a Seq is immutable. */
  default Sink createSink(
      SQLContext context,
      scala.collection.immutable.Map<String, String> options,
      scala.collection.immutable.Seq<String> partitionColumns,
      OutputMode mode) {
    return createSink(context, options, (scala.collection.Seq<String>) partitionColumns, mode);
  }
}
