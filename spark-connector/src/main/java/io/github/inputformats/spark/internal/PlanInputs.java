package io.github.inputformats.spark.internal;

import java.net.URI;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.catalyst.catalog.HiveTableRelation;
import org.apache.spark.sql.execution.datasources.FileIndex;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.v2.FileTable;
import org.apache.spark.sql.types.StructType;

/** The paths that a query reads, through views, subqueries and caches. */
public final class PlanInputs {
  /** A table or relation of ours. */
  public interface ReadsPaths {
    /** The qualified paths that it was given or matched, and the files under them. */
    List<String> inputPaths();
  }

  private PlanInputs() {}

  public static List<String> of(Dataset<?> query) {
    List<String> paths = new ArrayList<>();
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<Object> waiting = new ArrayDeque<>(List.of(query.queryExecution().analyzed()));
    // Plans and expressions are case classes, so their fields reach subqueries as well as children.
    while (!waiting.isEmpty()) {
      Object node = waiting.pop();
      if (!seen.add(node)) {
        continue;
      }
      if (node instanceof ReadsPaths ours) {
        paths.addAll(ours.inputPaths());
      } else if (node instanceof HadoopFsRelation relation) {
        addIndex(relation.location(), paths);
      } else if (node instanceof FileTable table) {
        addIndex(table.fileIndex(), paths);
      } else if (node instanceof HiveTableRelation hive) {
        paths.add(new Path(hive.tableMeta().location()).toString());
      } else if (node instanceof scala.collection.Iterable<?> && !(node instanceof StructType)) {
        Scalas.elements(node).stream().filter(Objects::nonNull).forEach(waiting::push);
      } else if (node instanceof scala.Product product) {
        IntStream.range(0, product.productArity())
            .mapToObj(product::productElement)
            .filter(Objects::nonNull)
            .forEach(waiting::push);
      }
    }
    return paths;
  }

  private static void addIndex(FileIndex index, List<String> paths) {
    Scalas.elements(Scalas.get(index, "rootPaths")).forEach(root -> paths.add(root.toString()));
    Arrays.stream(index.inputFiles())
        .forEach(uri -> paths.add(new Path(URI.create(uri)).toString()));
  }
}
