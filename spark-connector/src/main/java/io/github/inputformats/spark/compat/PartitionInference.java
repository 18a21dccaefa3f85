package io.github.inputformats.spark.compat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.FileStatusCache;
import org.apache.spark.sql.execution.datasources.InMemoryFileIndex;
import org.apache.spark.sql.execution.datasources.PartitionPath;
import org.apache.spark.sql.execution.datasources.PartitionSpec;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Partition columns by Spark's own code, so that their types and escaping are those of the running
 * release. Its file index is fed our listing through its cache, and touches no file system.
 *
 * @param values of the columns, by the directory as it was given
 */
public record PartitionInference(StructType columns, Map<String, List<@Nullable Object>> values) {
  /**
   * Infers the columns of directories, given with the base that each lies under.
   *
   * @throws IllegalArgumentException if the directories conflict
   */
  public static PartitionInference of(
      SparkSession spark,
      Map<String, String> baseOfDirectory,
      StructType declared,
      String timeZone) {
    Map<Path, List<FileStatus>> leaves = new LinkedHashMap<>();
    baseOfDirectory.forEach(
        (directory, base) ->
            leaves
                .computeIfAbsent(local(base), key -> new ArrayList<>())
                .add(new FileStatus(1, false, 1, 1, 0, new Path(local(directory), "leaf"))));

    Object zoned = new scala.collection.immutable.Map.Map1<>("timeZone", timeZone);
    PartitionSpec spec;
    try {
      spec =
          Reflection.construct(
                  InMemoryFileIndex.class,
                  spark,
                  Scalas.seq(List.copyOf(leaves.keySet())),
                  zoned,
                  scala.Option.apply(declared),
                  new Listed(leaves),
                  scala.Option.empty(),
                  scala.Option.empty())
              .partitionSpec();
    } catch (IllegalStateException unsupportedRelease) {
      throw unsupportedRelease;
    } catch (Exception | AssertionError conflict) {
      throw new IllegalArgumentException(conflict.getMessage(), conflict);
    }
    StructField[] fields = spec.partitionColumns().fields();
    Map<Path, InternalRow> rows = new HashMap<>();
    Scalas.list(spec, "partitions", PartitionPath.class)
        .forEach(partition -> rows.put(partition.path(), partition.values()));
    Map<String, List<@Nullable Object>> values = new HashMap<>();
    for (String directory : baseOfDirectory.keySet()) {
      InternalRow row = rows.get(local(directory));
      if (row != null) {
        values.put(
            directory,
            IntStream.range(0, fields.length)
                .<@Nullable Object>mapToObj(i -> row.get(i, fields[i].dataType()))
                .toList());
      }
    }
    return new PartitionInference(spec.partitionColumns(), values);
  }

  /**
   * Only the names matter, and a remote scheme would make Spark connect without this read's
   * settings.
   */
  private static Path local(String path) {
    return new Path("file", null, new Path(path).toUri().getPath());
  }

  private static final class Listed extends FileStatusCache {
    private final Map<Path, List<FileStatus>> leaves;

    Listed(Map<Path, List<FileStatus>> leaves) {
      this.leaves = leaves;
    }

    @Override
    public scala.Option<FileStatus[]> getLeafFiles(Path root) {
      return scala.Option.apply(leaves.getOrDefault(root, List.of()).toArray(FileStatus[]::new));
    }

    @Override
    public void putLeafFiles(Path root, FileStatus[] files) {}

    @Override
    public void invalidateAll() {}
  }
}
