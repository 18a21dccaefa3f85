package io.github.inputformats.spark.listing;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.io.Parallel;
import io.github.inputformats.internal.io.fs.PathStatus;
import io.github.inputformats.internal.io.list.HiddenNames;
import io.github.inputformats.internal.io.read.Storage;
import io.github.inputformats.spark.compat.PartitionInference;
import io.github.inputformats.spark.table.Request;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Finds the folders that a PARTITION clause names. They are compared by value, since {@code p=01}
 * is the partition 1 too. No other partition is listed.
 *
 * @param types the types of the table's columns
 * @param tests by column; each gets a value in Spark's internal form, such as UTF8String
 */
public record PartitionFolders(
    Request request, StructType types, Map<String, Predicate<@Nullable Object>> tests) {
  /** The folders that pass the tests now, in a table with these partition columns. */
  public List<String> find(List<String> columns) {
    try (Storage storage = new Storage(request.conf())) {
      String table = storage.qualify(request.paths().get(0));
      List<String> folders = List.of(table);
      for (String column : columns) {
        folders =
            Parallel.map(folders, folder -> subfolders(storage, folder)).stream()
                .flatMap(List::stream)
                .filter(folder -> passes(folder, column))
                .toList();
      }
      return folders;
    }
  }

  private static List<String> subfolders(Storage storage, String folder) {
    try {
      return storage.backend(folder).list(folder, name -> !HiddenNames.DEFAULT.hides(name)).stream()
          .filter(PathStatus::directory)
          .map(entry -> entry.use().path())
          .toList();
    } catch (FileNotFoundException e) {
      return List.of();
    } catch (IOException e) {
      throw new InputException("Could not list " + folder + ": " + e, e);
    }
  }

  private boolean passes(String folder, String column) {
    PartitionInference inferred;
    try {
      inferred =
          PartitionInference.of(
              request.spark(),
              Map.of(folder, folder.substring(0, folder.lastIndexOf('/') + 1)),
              types,
              ListingOptions.zone(request).getId());
    } catch (PartitionInference.Conflict noValueOfItsType) {
      return false;
    }
    List<@Nullable Object> values = inferred.values().get(folder);
    return values != null
        && inferred.columns().fieldNames()[0].equalsIgnoreCase(column)
        && tests.entrySet().stream()
            .filter(test -> test.getKey().equalsIgnoreCase(column))
            .allMatch(test -> test.getValue().test(values.get(0)));
  }
}
