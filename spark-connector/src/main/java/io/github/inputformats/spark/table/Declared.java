package io.github.inputformats.spark.table;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.message.Secrets;
import java.util.List;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;

/**
 * What the user or the catalog says of a table, beyond its options.
 *
 * @param schema with no fields if none was given
 * @param partitionColumns empty in a read, which goes by the folders
 */
public record Declared(StructType schema, List<String> partitionColumns, Use use) {
  /** What the table is resolved for. */
  public enum Use {
    /** A load or a temporary view. */
    LOAD,
    READ,
    INSERT,
    CREATE,
    /** The schema is a query's. Its columns get the types that they will be read back as. */
    CREATE_AS_SELECT;

    public boolean readsRows() {
      return this == LOAD || this == READ;
    }
  }

  public boolean hasSchema() {
    return schema.fields().length > 0;
  }

  public boolean inCatalog() {
    return use != Use.LOAD;
  }

  /** Whether the table's location may not exist yet. */
  public boolean mayBeToCome() {
    return !use.readsRows();
  }

  public boolean isPartitionColumn(String name) {
    return partitionColumns.stream().anyMatch(name::equalsIgnoreCase);
  }

  /** Refuses a given schema that is not the one that the format gives. */
  public void requireSame(StructType given, StructType actual, Request request) {
    if (storedForm(given).equalsIgnoreCase(storedForm(actual))) {
      return;
    }
    if (use == Use.READ || use == Use.INSERT) {
      throw new InputException(
          "The table has the columns %s, but its options now give %s, as when its copybook or its files have changed. Undo that change, or define a new table on the same files: CREATE TABLE with no list of columns, the same USING and OPTIONS, and LOCATION '%s'. Dropping a table that was created with no location deletes its files."
              .formatted(
                  given.catalogString(),
                  actual.catalogString(),
                  Secrets.hide(String.join(", ", request.paths()))));
    }
    throw new InputException(
        "The schema is %s, but with these options %s gives %s. Leave the schema out and cast the columns, or make the two agree."
            .formatted(given.catalogString(), request.format(), actual.catalogString()));
  }

  /**
   * The type's name without any char length or collation. Spark applies those itself, so they do
   * not affect what is stored.
   */
  public static String storedForm(DataType type) {
    return type.catalogString()
        .replaceAll("\\b(var)?char\\(\\d+\\)", "string")
        .replaceAll(" collate \\w+", "");
  }

  /** The format's own schema, under the given names if there are any. */
  public StructType agreed(StructType actual, Request request) {
    if (!partitionColumns.isEmpty()) {
      throw new InputException(
          "Format " + request.format() + " has no partition columns. Leave out PARTITIONED BY.");
    }
    if (hasSchema()) {
      requireSame(schema, actual, request);
    }
    return hasSchema() ? schema.asNullable() : actual;
  }
}
