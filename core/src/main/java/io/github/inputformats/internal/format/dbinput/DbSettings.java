package io.github.inputformats.internal.format.dbinput;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.option.Options;
import java.io.Serializable;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a task needs to run a query.
 *
 * @param from what follows FROM: the user's own SQL, as in Spark's JDBC source
 * @param properties for the driver: the login, and the options whose key has a dot
 */
public record DbSettings(
    String url, String from, @Nullable String driver, Map<String, String> properties, int fetchSize)
    implements Serializable {
  public static DbSettings of(Options options, Map<String, String> driverProperties) {
    Map<String, String> properties = new TreeMap<>(driverProperties);
    Stream.of(DbOptions.USER, DbOptions.PASSWORD)
        .forEach(
            login -> options.find(login).ifPresent(value -> properties.put(login.key(), value)));
    return new DbSettings(
        options.get(DbOptions.URL),
        from(options),
        options.find(DbOptions.DRIVER).orElse(null),
        properties,
        options.get(DbOptions.FETCH_SIZE));
  }

  private static String from(Options options) {
    if (options.has(DbOptions.QUERY)) {
      options.refuse("beside query", DbOptions.TABLE);
      // The line end keeps a -- comment at the end of the query from swallowing the bracket.
      return "("
          + options.get(DbOptions.QUERY).strip().replaceFirst(";$", "")
          + "\n) inputformats_query";
    }
    return options
        .find(DbOptions.TABLE)
        .orElseThrow(
            () -> new InputException("Option dbtable or query is required: it says what to read."));
  }

  /** Leaves out the URL and the properties, since they may hold secrets. */
  @Override
  public String toString() {
    return from;
  }
}
