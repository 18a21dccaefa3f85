package io.github.inputformats.spark.source;

import io.github.inputformats.spark.internal.PlanInputs;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.types.StructType;

/** A request that has been resolved: its schema is known, and it can be scanned. */
public interface Input extends PlanInputs.ReadsPaths {
  StructType schema();

  ScanBuilder newScanBuilder();

  /** The type of the hidden column {@code _metadata}, if it has one. */
  default Optional<StructType> metadata() {
    return Optional.empty();
  }

  default List<String> partitionColumns() {
    return List.of();
  }

  default OptionalLong sizeInBytes() {
    return OptionalLong.empty();
  }

  /** Forgets what was listed. */
  default void refresh() {}
}
