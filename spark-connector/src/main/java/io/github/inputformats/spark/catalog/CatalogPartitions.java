package io.github.inputformats.spark.catalog;

import io.github.inputformats.spark.compat.Scalas;
import io.github.inputformats.spark.compat.SparkMethod;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTablePartition;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogUtils;

/** Adds folders to the catalog's list of a table's partitions, as MSCK REPAIR TABLE would. */
final class CatalogPartitions {
  private CatalogPartitions() {}

  /** Adds the folders of these files, whose names are relative to the table's location. */
  static void add(SparkSession spark, CatalogTable table, Set<String> files) {
    List<CatalogTablePartition> partitions =
        files.stream()
            .map(file -> file.substring(0, file.lastIndexOf('/') + 1))
            .distinct()
            .flatMap(folder -> partitionIn(table, folder).stream())
            .toList();
    if (!partitions.isEmpty()) {
      SparkMethod.CREATE_PARTITIONS.call(
          spark.sessionState().catalog(), table.identifier(), Scalas.seq(partitions), true);
    }
  }

  /** Empty unless the folder's path starts with each partition column in turn. */
  private static Optional<CatalogTablePartition> partitionIn(CatalogTable table, String folder) {
    List<String> columns = SparkMethod.PARTITION_COLUMNS.list(table, String.class);
    String[] names = folder.split("/", -1);
    Map<String, String> values = new HashMap<>();
    Path location = new Path(table.location());
    for (String column : columns) {
      String name = names[values.size()];
      String[] pair = name.split("=", 2);
      if (pair.length < 2
          || !ExternalCatalogUtils.unescapePathName(pair[0]).equalsIgnoreCase(column)) {
        return Optional.empty();
      }
      values.put(column, ExternalCatalogUtils.unescapePathName(pair[1]));
      location = new Path(location, name);
    }
    return Optional.of(
        new CatalogTablePartition(
            Scalas.map(values),
            SparkMethod.STORAGE_LOCATION.replacedIn(
                table.storage(), scala.Option.apply(location.toUri())),
            Scalas.map(Map.of()),
            System.currentTimeMillis(),
            -1,
            scala.Option.empty()));
  }
}
