package io.github.inputformats.internal.format.dbinput;

import io.github.inputformats.internal.option.Options;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.lib.db.DBConfiguration;
import org.apache.hadoop.mapreduce.lib.db.DBRecordReader;
import org.slf4j.LoggerFactory;

/** Runs one split's query, with its values bound and its rows streamed. */
final class QueryFeed extends DBRecordReader<Cursor> {
  private final Database database;
  private final Clause query;
  private final int fetchSize;
  private final Cursor cursor = new Cursor();
  private boolean finished;

  QueryFeed(QuerySplit split, Configuration conf, Options options, Database database)
      throws SQLException {
    super(
        split,
        Cursor.class,
        conf,
        database.connect(),
        new DBConfiguration(conf),
        null,
        new String[0],
        DbOptions.from(options));
    this.database = database;
    query = split.query();
    fetchSize = options.get(DbOptions.FETCH_SIZE);
  }

  @Override
  protected String getSelectQuery() {
    return query.sql();
  }

  @Override
  protected ResultSet executeQuery(String sql) throws SQLException {
    statement = new Clause(sql, query.values()).prepare(getConnection());
    // MySQL's driver streams only when given this size.
    statement.setFetchSize(
        getConnection().getMetaData().getDriverName().startsWith("MySQL")
            ? Integer.MIN_VALUE
            : fetchSize);
    return statement.executeQuery();
  }

  @Override
  public boolean nextKeyValue() {
    if (statement != null) {
      finished = true;
      return false;
    }
    try {
      cursor.readFields(executeQuery(getSelectQuery()));
      return true;
    } catch (SQLException e) {
      throw database.failure("Could not read " + getTableName(), e);
    }
  }

  @Override
  public Cursor getCurrentValue() {
    return cursor;
  }

  /** Closing the connection closes its statement, and must happen even if a commit would fail. */
  @Override
  public void close() {
    if (statement != null && !finished) {
      stopEarly();
    }
    database.close(getConnection());
  }

  /** Before it closes, MySQL's driver would fetch and drop all the rows that are left. */
  private void stopEarly() {
    try {
      if (Product.of(getConnection()) == Product.MYSQL) {
        getConnection().abort(Runnable::run);
      } else {
        statement.cancel();
      }
    } catch (SQLException e) {
      LoggerFactory.getLogger(QueryFeed.class)
          .debug("A query could not be cancelled: {}", database.hide(e.toString()));
    }
  }
}
