package io.github.inputformats.spark.scan;

import io.github.inputformats.spark.rows.PruningScanBuilder;
import io.github.inputformats.spark.table.Input;
import java.util.List;
import java.util.OptionalLong;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.LocalScan;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.types.StructType;

/** A read of a catalog table that has no files, and so nothing to check its columns against. */
record EmptyTable(StructType schema, List<String> inputPaths) implements Input {
  @Override
  public OptionalLong sizeInBytes() {
    return OptionalLong.of(0);
  }

  @Override
  public ScanBuilder newScanBuilder() {
    return new PruningScanBuilder(schema, (columns, ordinals) -> new NoRows(columns));
  }

  private record NoRows(StructType readSchema) implements LocalScan {
    @Override
    public InternalRow[] rows() {
      return new InternalRow[0];
    }
  }
}
