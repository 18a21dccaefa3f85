package io.github.inputformats.internal.format.dbinput;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Finds the first column of a table's primary key. A wrong guess costs speed, never rows. */
final class PrimaryKeys {
  private static final String PART = "\"(?:[^\"]|\"\")+\"|`[^`]+`|\\[[^\\]]+]|[\\p{L}\\w$#]+";
  private static final Pattern NAME =
      Pattern.compile("(?:(?:" + PART + ")\\.){0,2}(?:" + PART + ")");

  private PrimaryKeys() {}

  static Optional<String> firstColumn(Connection connection, String table) throws SQLException {
    if (!NAME.matcher(table.strip()).matches()) {
      return Optional.empty();
    }
    DatabaseMetaData metadata = connection.getMetaData();
    List<String> parts = new ArrayList<>();
    for (MatchResult part : Pattern.compile(PART).matcher(table).results().toList()) {
      parts.add(0, stored(part.group(), metadata));
    }
    boolean hasSchemas = metadata.supportsSchemasInTableDefinitions();
    int catalogAt = hasSchemas ? 2 : 1;
    String schema = null;
    if (hasSchemas) {
      schema = parts.size() > 1 ? parts.get(1) : connection.getSchema();
    }
    try (ResultSet keys =
        metadata.getPrimaryKeys(
            parts.size() > catalogAt ? parts.get(catalogAt) : connection.getCatalog(),
            schema,
            parts.get(0))) {
      while (keys.next()) {
        if (keys.getInt("KEY_SEQ") == 1) {
          return Optional.of(keys.getString("COLUMN_NAME"));
        }
      }
    }
    return Optional.empty();
  }

  private static String stored(String part, DatabaseMetaData metadata) throws SQLException {
    if ("\"`[".indexOf(part.charAt(0)) >= 0) {
      return part.substring(1, part.length() - 1).replace("\"\"", "\"");
    }
    if (metadata.storesUpperCaseIdentifiers()) {
      return part.toUpperCase(Locale.ROOT);
    }
    return metadata.storesLowerCaseIdentifiers() ? part.toLowerCase(Locale.ROOT) : part;
  }
}
