package io.github.inputformats.internal.format.dbinput;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.message.Secrets;
import io.github.inputformats.internal.option.Classes;
import io.github.inputformats.internal.redact.StoredValues;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Connects to a read's database, and keeps secrets out of its error messages. */
public final class Database {
  private final DbSettings settings;
  private final String url;
  private final List<String> secrets = new ArrayList<>();

  public Database(DbSettings settings) {
    this.settings = settings;
    url = settings.url();
    secrets.addAll(Secrets.in(url));
    settings
        .properties()
        .forEach(
            (key, value) -> {
              if (!Secrets.in(key + "=x").isEmpty()) {
                secrets.add(value);
              }
            });
    secrets.sort(Comparator.comparingInt(String::length).reversed());
  }

  public String hide(String text) {
    return Secrets.hide(text, secrets);
  }

  /** Finds the JDBC driver without DriverManager, which cannot see the jars of {@code --jars}. */
  public Driver driver() {
    Optional<String> named = Optional.ofNullable(settings.driver());
    try {
      Class<?> type =
          named.isEmpty() ? Driver.class : Classes.named(named.get(), "The JDBC driver");
      if (!Driver.class.isAssignableFrom(type)) {
        throw new InputException(
            "Option driver is " + type.getName() + ", which is not a JDBC driver.");
      }
      for (Driver driver :
          named.isEmpty()
              ? ServiceLoader.load(Driver.class)
              : List.of(type.asSubclass(Driver.class).getDeclaredConstructor().newInstance())) {
        if (driver.acceptsURL(url)) {
          return driver;
        }
      }
    } catch (SQLException | ReflectiveOperationException e) {
      throw failure("Could not load the JDBC driver", e);
    }
    throw new InputException(
        "No JDBC driver accepts "
            + hide(url)
            + ". Check the URL, and add the driver's jar with --jars or --packages.");
  }

  /** Connects with auto-commit off, since PostgreSQL would otherwise fetch all rows at once. */
  Connection connect() {
    Properties login = new Properties();
    login.putAll(settings.properties());
    Connection connection = null;
    try {
      connection = driver().connect(url, login);
      isolate(connection);
      connection.setAutoCommit(false);
      return connection;
    } catch (SQLException e) {
      close(connection);
      throw failure("Could not connect (check url, user and password)", e);
    }
  }

  private static void isolate(Connection connection) throws SQLException {
    int needed = Product.of(connection).snapshotIsolation();

    DatabaseMetaData metadata = connection.getMetaData();
    if (needed > Connection.TRANSACTION_READ_COMMITTED
        && metadata.supportsTransactionIsolationLevel(needed)) {
      connection.setTransactionIsolation(needed);
    }
  }

  /** Closes a connection that only read. Some databases need its transaction ended first. */
  void close(@Nullable Connection connection) {
    if (connection == null) {
      return;
    }
    try (connection) {
      connection.rollback();
    } catch (SQLException e) {
      LoggerFactory.getLogger(Database.class)
          .debug("A connection was already broken: {}", hide(e.toString()));
    }
  }

  /** The error for a failed call. It has no cause, since drivers put the URL in their messages. */
  public InputException failure(String what, Exception cause) {
    String state =
        cause instanceof SQLException sql && sql.getSQLState() != null
            ? " (SQLState " + sql.getSQLState() + ")"
            : "";
    // SQL's states 22 and 23 are errors in the data, which a driver quotes.
    boolean mayQuoteData = state.isEmpty() || state.matches(".* 2[23].*");
    String said = mayQuoteData ? StoredValues.markMessage(cause) : cause.toString();
    InputException failure = new InputException(hide(what + " at " + url + ": " + said + state));
    failure.setStackTrace(cause.getStackTrace());
    return failure;
  }
}
