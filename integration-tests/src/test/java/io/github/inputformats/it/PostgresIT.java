package io.github.inputformats.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URLEncoder;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

@EnabledIfSystemProperty(named = "postgres", matches = ".+")
class PostgresIT extends DbInputContract {
  private static final String OTHERS =
      " FROM pg_stat_activity WHERE usename = current_user AND backend_type = 'client backend' AND pid <> pg_backend_pid()";

  @Override
  String url() {
    return System.getProperty("postgres");
  }

  @Override
  String urlWithLogin(String password) {
    return url() + "?user=" + USER + "&password=" + URLEncoder.encode(password, UTF_8);
  }

  @Override
  String createKinds() {
    return "CREATE TABLE kinds (id serial PRIMARY KEY, a smallint, b bigint, c numeric, d float8, e real, f boolean, g text, h char(3), i bytea, j date, k timestamp, l timestamptz, m uuid, n jsonb, o int[], p bit(1)); "
        + "INSERT INTO kinds VALUES (1, 2, 3, 4.5, 'NaN', 7.5, true, 'é', 'h', '\\x01', '1500-01-02', '2026-01-02 03:04:05.678', '2026-01-02 03:04:05+09', gen_random_uuid(), '{\"a\": 1}', '{1,NULL}', '1'); INSERT INTO kinds (id) VALUES (2)";
  }

  @Override
  String countOtherSessions() {
    return "SELECT count(*)" + OTHERS;
  }

  @Override
  String ownSession() {
    return "SELECT pg_backend_pid()";
  }

  @Override
  String endOtherSessions() {
    return "SELECT pg_terminate_backend(pid)" + OTHERS + " AND pid <> $SPARED";
  }

  @Test
  void aResultLargerThanTheHeapStreams() {
    int megabytes = (int) (Runtime.getRuntime().maxMemory() >> 20) + 256;
    Dataset<Row> large =
        db(
                "dbinput",
                "query",
                "SELECT repeat('x', 16384) s FROM generate_series(1, " + megabytes * 64 + ")")
            .load();
    assertThat(rows(large.selectExpr("sum(octet_length(s))")))
        .containsExactly("" + ((long) megabytes << 20));
  }

  @Test
  void keysThatAreInfiniteOrNotANumberKeepTheirRows() {
    execute(
        "CREATE TABLE t (d date, n numeric, i int); INSERT INTO t VALUES ('infinity', 'NaN', 1), ('-infinity', 1, 2), ('2026-01-01', 2, 3)");
    Stream.of("d", "n")
        .forEach(
            key ->
                assertThat(
                        rows(
                            db(
                                    "dbinput",
                                    "dbtable",
                                    "public.t",
                                    "splitColumn",
                                    key,
                                    "numPartitions",
                                    3)
                                .load()
                                .select("i")))
                    .containsExactlyInAnyOrder("1", "2", "3"));
  }
}
