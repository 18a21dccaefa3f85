package io.github.inputformats.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SqlIT extends SparkTest {
  @AfterEach
  void dropTable() {
    spark.sql("DROP TABLE IF EXISTS t");
  }

  private List<String> sql(String query) {
    return rows(spark.sql(query.replace("$DIR", dir.toString())));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CREATE TEMPORARY VIEW t USING fixedlength OPTIONS (path '$DIR', layout 'k text(1), n number(2)')",
        "CREATE TABLE t USING fixedlength OPTIONS (path '$DIR', layout 'k text(1), n number(2)')",
        "CREATE TABLE t USING fixedlength OPTIONS (layout 'k text(1), n number(2)') LOCATION '$DIR'",
        "CREATE TABLE t (k string, n int, p int) USING fixedlength OPTIONS (layout 'k text(1), n number(2)') LOCATION '$DIR'"
      })
  void aTableIsQueriedDescribedRefreshedAndInsertedInto(String definition) {
    write("p=1/a", "A01");
    sql(definition);
    assertThat(sql("SELECT n, k FROM t WHERE p = 1")).containsExactly("1|A");
    assertThat(sql("DESCRIBE t")).startsWith("k|string|null", "n|int|null", "p|int|null");
    write("p=2/b", "B02");
    sql("REFRESH TABLE t");
    assertThat(sql("SELECT count(*), sum(n) FROM t")).containsExactly("2|3");
    sql("INSERT INTO t VALUES ('C', 3, 3)");
    assertThat(sql("SELECT * FROM t WHERE p > 1")).containsExactlyInAnyOrder("B|2|2", "C|3|3");
    sql("INSERT OVERWRITE t VALUES ('D', 4, 4)");
    assertThat(sql("SELECT * FROM t")).containsExactly("D|4|4");
    assertThat(dir.resolve("p=4")).isDirectory();
  }

  @Test
  void aDataFrameKeepsItsListingUntilItsViewIsRefreshed() {
    write("a", "1");
    read("lines").load(dir.toString()).createOrReplaceTempView("t");
    write("b", "2");
    assertThat(sql("SELECT * FROM t")).containsExactly("1");
    spark.catalog().refreshTable("t");
    assertThat(sql("SELECT * FROM t")).containsExactly("1", "2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CREATE TABLE t USING fixedlength OPTIONS (layout 'key int32 big, value text(3)') LOCATION '$DIR/new'",
        "CREATE TABLE t (key int, value string) USING sequencefile LOCATION '$DIR/new'",
        "CREATE TABLE t (key int, value string) USING sequencefile OPTIONS (compression 'zstd')",
        "CREATE TABLE t (key int, value string) USING fixedlength OPTIONS (layout 'key int32 big') PARTITIONED BY (value) LOCATION '$DIR/new'"
      })
  void aTableMayStartEmpty(String definition) {
    sql(definition);
    sql("INSERT INTO t VALUES (1, 'one')");
    assertThat(sql("SELECT * FROM t")).containsExactly("1|one");
  }

  @Test
  void whatWouldDropATableBeforeAnyCheckIsRefused() {
    sql("CREATE TABLE t USING fixedlength OPTIONS (layout 'k number(2)') AS SELECT 7 k");
    assertRefused(
        () -> spark.table("t").write().format("fixedlength").mode("overwrite").saveAsTable("t"),
        "saveAsTable",
        "CREATE TABLE");
    assertRefused(
        () ->
            sql(
                "CREATE OR REPLACE TABLE t USING fixedlength OPTIONS (layout 'k number(2)') AS SELECT * FROM t"),
        "REPLACE TABLE");
    assertRefused(
        () -> spark.table("t").writeTo("t").using("lines").createOrReplace(), "REPLACE TABLE");
    spark.conf().set("spark.sql.sources.partitionOverwriteMode", "dynamic");
    assertThatThrownBy(() -> sql("INSERT OVERWRITE t VALUES (9)"))
        .hasMessageContaining("dynamic overwrite");
    spark.sql("SELECT 8 k").write().insertInto("t");
    spark.table("t").write().format("parquet").saveAsTable("copy");
    assertThat(sql("SELECT * FROM copy")).containsExactlyInAnyOrder("7", "8");
    sql("DROP TABLE copy");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "path '$DIR/p=1/*.dat'|glob",
        "path '$DIR/p=1', pathGlobFilter '*.dat'|pathGlobFilter",
        "path '$DIR/p=1/a.dat', modifiedBefore '2999-01-01'|modifiedBefore"
      })
  void anInsertThatTheTableCouldNotSeeIsRefused(String options, String cause) {
    write("p=1/a.dat", "A");
    sql("CREATE TEMPORARY VIEW t USING fixedlength OPTIONS (layout 'k text(1)', " + options + ")");
    Stream.of("INTO", "OVERWRITE")
        .forEach(kind -> assertRefused(() -> sql("INSERT " + kind + " t VALUES ('B')"), cause));
    assertThat(sql("SELECT * FROM t")).containsExactly("A");
  }

  @Test
  void aCatalogTablePrunesFiles() {
    write("p=1/a", "1");
    write("p=2/b", "2");
    sql("CREATE TABLE t USING lines LOCATION 'mock:$DIR'");
    assertThat(sql("SELECT value FROM t WHERE p = 2")).containsExactly("2");
    assertThat(MockFileSystem.OPENS).hasValue(1);
  }

  @Test
  void whatCannotBeInsertedLeavesTheTableAsItWas() {
    write("a", "hA");
    sql(
        "CREATE TABLE t USING fixedlength OPTIONS (layout 'k text(1)', headerBytes 1) LOCATION '$DIR'");
    assertRefused(() -> sql("INSERT OVERWRITE t VALUES ('B')"), "headerBytes");
    sql("CREATE TEMPORARY VIEW v USING lines OPTIONS (path '$DIR')");
    assertRefused(() -> sql("INSERT OVERWRITE v VALUES ('B')"), "lines cannot be written");
    assertThat(sql("SELECT * FROM t")).containsExactly("A");
    assertRefused(
        () -> sql("CREATE TEMPORARY VIEW w USING lines OPTIONS (path '$DIR/none')"),
        "does not exist");
  }
}
