package io.github.inputformats.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;

/** Where one make of database differs from the others, a read must still give the table's rows. */
class DatabaseQuirksIT extends SparkTest {
  private static void execute(String url, String... statements) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }

  private DataFrameReader table(String url, Object... options) {
    return read("dbinput", options).option("url", url).option("dbtable", "quirks");
  }

  private void assertFiltersAgreeWithSpark(String url, String... filters) {
    Dataset<Row> table = table(url).load();
    Dataset<Row> plain = spark.createDataFrame(table.collectAsList(), table.schema());
    for (String filter : filters) {
      assertThat(rows(table.where(filter)))
          .as(filter)
          .isNotEmpty()
          .containsExactlyInAnyOrderElementsOf(rows(plain.where(filter)));
    }
  }

  private static String mariadb() {
    assumeTrue(!System.getProperty("mariadb", "").isEmpty(), "No MariaDB was started");
    return "jdbc:mysql://"
        + System.getProperty("mariadb")
        + "?user=reader&password=reader&zeroDateTimeBehavior=CONVERT_TO_NULL";
  }

  @Test
  void sqliteKeepsAnyValueInAnyColumn() throws SQLException {
    String url = "jdbc:sqlite:" + dir + "/db";
    execute(
        url,
        "CREATE TABLE quirks (d date, n integer)",
        "INSERT INTO quirks VALUES (1767225600000, 1), (1769904000000, 'many'), (NULL, 2.5)");
    assertFiltersAgreeWithSpark(url, "d > '2026-01-15'", "d = '2026-01-01'", "n < 1", "n = 2");
  }

  @Test
  void derbyTakesNoJavaTime() throws SQLException {
    String url = "jdbc:derby:memory:quirks;create=true";
    execute(
        url,
        "CREATE TABLE quirks (d date, t timestamp, s varchar(2))",
        "INSERT INTO quirks VALUES ('2026-01-01', '2026-01-01 10:00:00', 'a'), ('2026-02-01', '2026-02-01 10:00:00', 'b'), (NULL, NULL, NULL)");
    assertFiltersAgreeWithSpark(
        url, "d > '2026-01-15'", "d = '2026-01-01'", "d != '2026-01-01'", "s IN ('a', 'too long')");
    for (String key : List.of("d", "t")) {
      Dataset<Row> ranges = table(url, "splitColumn", key, "numPartitions", 3).load();
      assertThat(ranges.rdd().getNumPartitions()).isEqualTo(3);
      assertSameRows(ranges, table(url).load());
    }
  }

  @Test
  void mariadbsZeroDateIsNull() throws SQLException {
    String url = mariadb();
    execute(
        url,
        "SET sql_mode = ''",
        "CREATE OR REPLACE TABLE quirks (d date, n int unsigned)",
        "INSERT INTO quirks VALUES ('0000-00-00', 1), ('2026-01-01', 2), (NULL, 3)");
    assertFiltersAgreeWithSpark(url, "d IS NULL", "d IS NULL OR d > '2025-01-01'", "n > -1");
    assertSameRows(table(url, "splitColumn", "d").load(), table(url).load());
  }

  @Test
  void anEarlyStopEndsMysqlsQuery() {
    String url = mariadb();
    Supplier<Long> sent =
        () ->
            Long.valueOf(
                rows(read(
                            "jdbc",
                            "url",
                            url,
                            "query",
                            "SELECT variable_value FROM information_schema.global_status WHERE variable_name = 'BYTES_SENT'")
                        .load())
                    .get(0));
    long before = sent.get();
    assertThat(
            read("dbinput", "url", url, "query", "SELECT repeat('x', 1000) s FROM seq_1_to_1500000")
                .load()
                .takeAsList(3))
        .hasSize(3);
    assertThat(sent.get() - before).isLessThan(50 << 20);
  }

  @Test
  void anOidComparesWithNoNegativeNumber() throws SQLException {
    assumeTrue(!System.getProperty("postgres", "").isEmpty(), "No PostgreSQL was started");
    String url = new PostgresIT().urlWithLogin(DbInputContract.PASSWORD);
    execute(
        url,
        "DROP TABLE IF EXISTS quirks",
        "CREATE TABLE quirks (o oid)",
        "INSERT INTO quirks VALUES (7), (4000000000)");
    assertFiltersAgreeWithSpark(url, "o > -1", "o < 5000000000");
  }

  @Test
  void aKeyWithADotReachesEveryConnection() {
    assertThat(
            rows(
                read(
                        "dbinput",
                        "url",
                        "jdbc:guarded:",
                        "driver",
                        GuardedDriver.class.getName(),
                        "query",
                        "SELECT 7 n",
                        GuardedDriver.PROPERTY,
                        "REQUIRED")
                    .load()))
        .containsExactly("7");
  }
}
