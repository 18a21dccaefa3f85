package io.github.inputformats.spark.file;

import io.github.inputformats.column.Column;
import io.github.inputformats.column.ColumnType;
import io.github.inputformats.spark.internal.HadoopPartition;
import io.github.inputformats.spark.vector.DecodedVector;
import java.util.Collections;
import org.apache.spark.sql.connector.metric.CustomTaskMetric;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/**
 * One row: how many a task has. A block of counted records needs no bytes, so this is arithmetic.
 */
final class CountReader implements PartitionReader<ColumnarBatch> {
  private final BatchReader rows;
  private final Column count = new Column(ColumnType.Scalar.BIGINT);
  private final ColumnarBatch batch;
  private boolean done;

  CountReader(BatchReader rows, int columns) {
    this.rows = rows;
    count.reset(1);
    batch =
        new ColumnarBatch(
            Collections.nCopies(columns, new DecodedVector(count, DataTypes.LongType))
                .toArray(ColumnVector[]::new),
            1);
  }

  @Override
  public boolean next() {
    if (done) {
      return false;
    }
    while (rows.next()) {
      count.numbers[0] += rows.get().numRows();
    }
    // The scan counts this row; the task's input is the records behind it.
    HadoopPartition.addRecordsRead(count.numbers[0] - 1);
    done = true;
    return true;
  }

  @Override
  public ColumnarBatch get() {
    return batch;
  }

  @Override
  public CustomTaskMetric[] currentMetricsValues() {
    return rows.currentMetricsValues();
  }

  @Override
  public void close() {
    rows.close();
  }
}
