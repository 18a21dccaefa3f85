package io.github.inputformats.spark.table;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.message.Messages;
import io.github.inputformats.spark.catalog.TableDefinition;
import io.github.inputformats.spark.compat.Sessions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/**
 * One INSERT into a catalog table.
 *
 * @param partition the values of its PARTITION clause, as text
 */
record TableInsert(
    Output writer, InputTable table, Declared declared, Map<String, Optional<String>> partition) {
  void run(Dataset<Row> query, boolean overwrite, Optional<TableDefinition> definition) {
    Dataset<Row> rows = query;
    Map<String, Predicate<@Nullable Object>> values = new LinkedHashMap<>();
    for (StructField column : declared.schema().fields()) {
      if (partition.containsKey(column.name())) {
        Optional<String> text = requireNonNull(partition.get(column.name()));
        Optional<BoundedText> bounded = BoundedText.of(column);
        String stored =
            text.map(given -> bounded.map(type -> type.stored(given)).orElse(given)).orElse(null);
        Column literal = functions.lit(stored).cast(column.dataType());
        Object value = value(column, literal).orElse(null);
        values.put(
            column.name(),
            found ->
                Objects.deepEquals(found, value)
                    || bounded.filter(type -> type.isPaddedTo(found, value)).isPresent());
        rows = rows.withColumn(column.name(), literal);
      }
    }
    Output.Target target =
        overwrite
            ? overwriting(values)
            : new Output.Target(table.input().partitionColumns(), SaveMode.Append);
    Set<String> newFiles = table.insert(rows, target);
    boolean replacesWholeTable =
        overwrite && values.isEmpty() && !writer.overwritesDynamically(table.request());
    if (replacesWholeTable) {
      definition.ifPresent(TableDefinition::trackPartitions);
    } else {
      definition.ifPresent(known -> known.trackPartitionsOf(newFiles));
    }
  }

  private Optional<Object> value(StructField column, Column literal) {
    Optional<String> text = requireNonNull(partition.get(column.name()));
    Object value = table.request().spark().range(1).select(literal).first().get(0);
    if (value == null && text.isPresent()) {
      throw new InputException(
          "The partition value %s is no %s."
              .formatted(Messages.quote(text.get()), column.dataType().catalogString()));
    }
    // Spark stores an empty string in the folder of nulls.
    return Optional.ofNullable(value)
        .filter(present -> !present.equals(""))
        .map(Sessions::internalValue);
  }

  private Output.Target overwriting(Map<String, Predicate<@Nullable Object>> values) {
    List<String> folders = table.input().partitionColumns();
    List<String> declaredColumns = declared.partitionColumns();
    boolean dynamic =
        writer.overwritesDynamically(table.request())
            && (values.isEmpty() || values.size() < declaredColumns.size());
    if (!dynamic && values.isEmpty()) {
      return new Output.Target(
          declaredColumns.isEmpty() ? folders : declaredColumns, SaveMode.Overwrite);
    }
    if (!declaredColumns.isEmpty()
        && (folders.size() != declaredColumns.size()
            || !folders.stream().allMatch(declared::isPartitionColumn))) {
      throw new InputException(
          table.name()
              + " is partitioned by "
              + String.join(", ", declaredColumns)
              + ", but its files are not in those folders, so only all of it can be overwritten. For that, give no PARTITION clause, and set partitionOverwriteMode to static.");
    }
    return dynamic
        ? new Output.Target(folders, SaveMode.Overwrite)
        : new Output.Target(
            folders,
            SaveMode.Overwrite,
            Optional.of(() -> table.input().foldersWith(folders, values)));
  }
}
