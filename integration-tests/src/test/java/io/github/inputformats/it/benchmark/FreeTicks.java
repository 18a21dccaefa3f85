package io.github.inputformats.it.benchmark;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.spark.batch.DecodedVector;
import io.github.inputformats.spark.table.SparkTypes;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.catalog.TableProvider;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/**
 * As many rows as ticks has, from one batch given again and again: Spark's cost when a scan has
 * none.
 */
public final class FreeTicks
    implements TableProvider, SupportsRead, Scan, Batch, InputPartition, PartitionReaderFactory {
  private static final long serialVersionUID = 1L;
  private static final int ROWS = 8000;
  private static final int TASKS = 8;

  @Override
  public StructType inferSchema(CaseInsensitiveStringMap options) {
    return schema();
  }

  @Override
  public Table getTable(
      StructType schema, Transform[] partitioning, Map<String, String> properties) {
    return this;
  }

  @Override
  public String name() {
    return "free ticks";
  }

  @Override
  public StructType schema() {
    return Workloads.TICK_SCHEMA;
  }

  @Override
  public Set<TableCapability> capabilities() {
    return Set.of(TableCapability.BATCH_READ);
  }

  @Override
  public ScanBuilder newScanBuilder(CaseInsensitiveStringMap options) {
    return () -> this;
  }

  @Override
  public StructType readSchema() {
    return schema();
  }

  @Override
  public Batch toBatch() {
    return this;
  }

  @Override
  public InputPartition[] planInputPartitions() {
    return Collections.nCopies(TASKS, this).toArray(InputPartition[]::new);
  }

  @Override
  public PartitionReaderFactory createReaderFactory() {
    return this;
  }

  @Override
  public boolean supportColumnarReads(InputPartition partition) {
    return true;
  }

  @Override
  public PartitionReader<InternalRow> createReader(InputPartition partition) {
    throw new UnsupportedOperationException("It is columnar");
  }

  @Override
  public PartitionReader<ColumnarBatch> createColumnarReader(InputPartition partition) {
    ColumnarBatch batch =
        new ColumnarBatch(
            Stream.of(schema().fields())
                .map(
                    field -> {
                      Column column = new Column(SparkTypes.column(field.name(), field.dataType()));
                      column.reset(ROWS);
                      return new DecodedVector(column, field.dataType());
                    })
                .toArray(ColumnVector[]::new),
            ROWS);
    return new PartitionReader<>() {
      private long left = Data.TICKS / TASKS / ROWS;

      @Override
      public boolean next() {
        return left-- > 0;
      }

      @Override
      public ColumnarBatch get() {
        return batch;
      }

      @Override
      public void close() {}
    };
  }
}
