package io.github.inputformats.internal.format.dbinput;

import io.github.inputformats.internal.scan.task.Feed;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Runs one query, with its values bound and its rows streamed. */
final class QueryFeed implements Feed<ResultSet> {
  private final DbSettings settings;
  private final Clause query;
  private final Database database;
  private final Connection connection;

  /** Set while the query's rows are being read. */
  private @Nullable PreparedStatement running;

  QueryFeed(DbSettings settings, Clause query) {
    this.settings = settings;
    this.query = query;
    database = new Database(settings);
    connection = database.connect();
  }

  @Override
  public @Nullable ResultSet next() {
    if (running != null) {
      running = null;
      return null;
    }
    try {
      running = query.prepare(connection);
      // MySQL's driver streams only when given this size.
      running.setFetchSize(
          connection.getMetaData().getDriverName().startsWith("MySQL")
              ? Integer.MIN_VALUE
              : settings.fetchSize());
      return running.executeQuery();
    } catch (SQLException e) {
      throw database.failure("Could not read " + settings.from(), e);
    }
  }

  @Override
  public void close() {
    try {
      if (running != null && Product.of(connection) == Product.MYSQL) {
        // The connection is aborted, since on a normal close MySQL's driver would first fetch all
        // the remaining rows.
        connection.abort(Runnable::run);
      } else if (running != null) {
        running.cancel();
      }
    } catch (SQLException e) {
      LoggerFactory.getLogger(QueryFeed.class)
          .debug("A query could not be cancelled: {}", database.hide(e.toString()));
    }
    database.close(connection);
  }
}
