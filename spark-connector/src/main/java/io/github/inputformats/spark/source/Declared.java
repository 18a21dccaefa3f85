package io.github.inputformats.spark.source;

import io.github.inputformats.error.InputException;
import java.util.List;
import org.apache.spark.sql.types.StructType;

/**
 * What the user or the catalog says of a table, beyond its options.
 *
 * @param schema with no fields if none was given
 * @param inCatalog whether its location may be still to come
 */
public record Declared(StructType schema, List<String> partitionColumns, boolean inCatalog) {
  public boolean hasSchema() {
    return schema.fields().length > 0;
  }

  /** Refuses a given schema that is not the one that the format gives. */
  public static void requireSame(StructType given, StructType actual, Request request) {
    if (!given.catalogString().equalsIgnoreCase(actual.catalogString())) {
      throw new InputException(
          "The schema is "
              + given.catalogString()
              + ", but with these options "
              + request.format()
              + " gives "
              + actual.catalogString()
              + ". Leave the schema out and cast the columns, or make the two agree.");
    }
  }

  /** The format's own schema, under the given names if there are any. */
  public StructType agreed(StructType actual, Request request) {
    if (hasSchema()) {
      requireSame(schema, actual, request);
    }
    return hasSchema() ? schema.asNullable() : actual;
  }
}
