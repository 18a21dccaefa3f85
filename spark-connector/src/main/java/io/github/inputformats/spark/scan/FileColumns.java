package io.github.inputformats.spark.scan;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.scan.RowShape;
import io.github.inputformats.spark.batch.Origin;
import io.github.inputformats.spark.table.Declared;
import io.github.inputformats.spark.table.Request;
import io.github.inputformats.spark.table.SparkTypes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** The columns of a file source's table, in order, and where each one's values come from. */
final class FileColumns {
  private final Map<String, Origin> origins = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  /** The columns of the listing and of the records, with the format's types. */
  private final List<StructField> own = new ArrayList<>();

  private final List<StructField> fields = new ArrayList<>();

  FileColumns(
      FileSource source, Request request, RowShape rows, Declared declared, Snapshot snapshot) {
    source
        .listedColumns()
        .forEach(
            column ->
                add(
                    own,
                    SparkTypes.field(column.getKey(), column.getValue().type()),
                    new Origin.Fact(column.getValue())));
    Arrays.stream(SparkTypes.struct(rows.columns()).fields())
        .forEach(field -> add(own, field, new Origin.Decoded()));
    if (!declared.hasSchema()) {
      fields.addAll(own);
    } else if (declared.use() == Declared.Use.CREATE_AS_SELECT) {
      addQueryColumns(declared);
    } else {
      addDeclaredColumns(request, declared, snapshot);
    }
    for (StructField field : snapshot.partitions().columns().fields()) {
      add(
          fields,
          SparkTypes.field(field.name(), field.dataType()),
          new Origin.Directory(field.name()));
    }
    // The catalog needs a table's partition columns last, and in their order.
    fields.sort(
        Comparator.comparingInt(field -> declared.partitionColumns().indexOf(field.name())));
    rows.hiddenColumns()
        .members()
        .forEach(edge -> origins.putIfAbsent(edge.name(), new Origin.Decoded()));
    origins.putIfAbsent(Origin.METADATA, new Origin.Metadata());
  }

  private void add(List<StructField> to, StructField field, Origin origin) {
    // If a partition folder has the name of a record's field, the record's value is used.
    if (origins.putIfAbsent(field.name(), origin) == null) {
      to.add(field);
    }
  }

  private void addQueryColumns(Declared declared) {
    for (StructField field : declared.schema().asNullable().fields()) {
      Optional<StructField> stored = named(own, field.name());
      if (stored.isPresent()) {
        DataType type = stored.get().dataType();
        fields.add(
            Declared.storedForm(type).equals(Declared.storedForm(field.dataType()))
                ? field
                : SparkTypes.field(field.name(), type));
      } else if (declared.isPartitionColumn(field.name())) {
        add(fields, field, new Origin.Directory(field.name()));
      }
    }
    fields.addAll(own.stream().filter(field -> named(fields, field.name()).isEmpty()).toList());
  }

  private void addDeclaredColumns(Request request, Declared declared, Snapshot snapshot) {
    // While a table has no files, no folders show its partition columns. So a column that the
    // records lack is taken as one if it is declared so, or in an INSERT.
    boolean noFiles = snapshot.listing().files().isEmpty();
    List<StructField> claimed = new ArrayList<>();
    for (StructField field : declared.schema().asNullable().fields()) {
      boolean inFolders =
          snapshot.partitions().indexOf(field.name()) >= 0
              || (noFiles
                  && (declared.isPartitionColumn(field.name())
                      || declared.use() == Declared.Use.INSERT));
      if (inFolders && !origins.containsKey(field.name())) {
        add(fields, field, new Origin.Directory(field.name()));
      } else {
        claimed.add(field);
        fields.add(field);
      }
    }
    named(own, Layout.CORRUPT_RECORD)
        .filter(corrupt -> named(claimed, corrupt.name()).isEmpty())
        .ifPresent(
            corrupt -> {
              claimed.add(corrupt);
              fields.add(corrupt);
            });
    if (declared.inCatalog()) {
      // The catalog moves partition columns to the end, so there the order says nothing.
      claimed.sort(
          Comparator.comparingInt(
              field -> named(own, field.name()).map(own::indexOf).orElse(own.size())));
    }
    declared.requireSame(
        SparkTypes.struct(claimed.stream()), SparkTypes.struct(own.stream()), request);
  }

  private static Optional<StructField> named(List<StructField> among, String name) {
    return among.stream().filter(field -> field.name().equalsIgnoreCase(name)).findFirst();
  }

  StructType schema() {
    return SparkTypes.struct(fields.stream());
  }

  Origin origin(String column) {
    return requireNonNull(origins.get(column), column);
  }

  List<String> directoryColumns() {
    return fields.stream()
        .map(StructField::name)
        .filter(name -> origin(name) instanceof Origin.Directory)
        .toList();
  }
}
