package io.github.inputformats.spark.scan;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.internal.scan.RecordBlock;
import java.util.function.Supplier;
import org.apache.spark.sql.connector.metric.CustomTaskMetric;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** A task's batches, one a block, up to any limit. */
final class BatchPartitionReader implements PartitionReader<ColumnarBatch> {
  private final Supplier<@Nullable RecordBlock> blocks;
  private @Nullable BatchBuilder builder;
  private @Nullable ColumnarBatch batch;
  private long left;
  private long files;
  private long bytes;
  private long skippedFiles;
  private long badRecords;

  BatchPartitionReader(Supplier<@Nullable RecordBlock> blocks, BatchBuilder builder, long limit) {
    this.blocks = blocks;
    this.builder = builder;
    left = limit;
  }

  @Override
  public boolean next() {
    for (RecordBlock block = left > 0 ? blocks.get() : null;
        block != null && builder != null;
        block = blocks.get()) {
      files += block.openedFiles;
      bytes += block.bytesRead;
      skippedFiles += block.skippedFiles;
      if (block.count > 0) {
        batch = builder.build(block);
        badRecords += builder.badRecords();
        left -= batch.numRows();
        if (batch.numRows() > 0) {
          return true;
        }
      }
    }
    // Spark keeps a reader until its task ends, and a coalesced task has many.
    close();
    return false;
  }

  @Override
  public ColumnarBatch get() {
    return requireNonNull(batch);
  }

  @Override
  public CustomTaskMetric[] currentMetricsValues() {
    return ScanMetric.values(files, bytes, skippedFiles, badRecords);
  }

  @Override
  public void close() {
    builder = null;
    batch = null;
    left = 0;
  }
}
