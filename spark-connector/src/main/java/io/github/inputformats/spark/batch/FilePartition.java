package io.github.inputformats.spark.batch;

import io.github.inputformats.internal.scan.task.DecodedBlock;
import io.github.inputformats.spark.compat.HadoopPartition;
import io.github.inputformats.spark.listing.Partitions;
import org.apache.spark.sql.connector.read.InputPartition;

/** A task's blocks, and the partition values of its files. */
public record FilePartition(HadoopPartition<DecodedBlock> blocks, Partitions partitions)
    implements InputPartition {
  @Override
  public String[] preferredLocations() {
    return blocks.preferredLocations();
  }
}
