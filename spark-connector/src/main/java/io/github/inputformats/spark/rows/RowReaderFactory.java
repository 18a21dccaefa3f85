package io.github.inputformats.spark.rows;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.option.Redact;
import io.github.inputformats.spark.compat.HadoopPartition;
import io.github.inputformats.spark.compat.TaskFailure;
import java.io.Serializable;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.jspecify.annotations.Nullable;

/**
 * Makes each task's reader.
 *
 * @param converter turns a task's Hadoop values into its rows
 */
record RowReaderFactory<V>(RowConverter<V> converter, Redact redact)
    implements PartitionReaderFactory {
  /** Turns a supplier of values into a supplier of rows. Both give null at the end. */
  interface RowConverter<V> extends Serializable {
    Supplier<@Nullable InternalRow> rows(Supplier<@Nullable V> values);
  }

  @Override
  @SuppressWarnings("unchecked") // The scan that made this factory made the partition.
  public PartitionReader<InternalRow> createReader(InputPartition partition) {
    Supplier<@Nullable InternalRow> rows =
        redact.around(() -> converter.rows(((HadoopPartition<V>) partition).values()));
    return new PartitionReader<>() {
      private @Nullable InternalRow row;

      @Override
      public boolean next() {
        try {
          row = rows.get();
        } catch (InputException e) {
          throw new TaskFailure(redact.from(e));
        }
        return row != null;
      }

      @Override
      public InternalRow get() {
        return requireNonNull(row);
      }

      @Override
      public void close() {}
    };
  }
}
