package io.github.inputformats.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag(SparkTest.EVERY_RELEASE)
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
  void aTableHasMetadataAndTheColumnarScan() {
    write("p=1/a", "A01B02");
    sql(
        "CREATE TABLE t USING fixedlength OPTIONS (layout 'k text(1), n number(2)') LOCATION '$DIR'");
    assertThat(scan(spark.table("t")).supportsColumnar()).isTrue();
    assertThat(sql("SELECT *, _metadata.row_index FROM t WHERE _metadata.file_name = 'a'"))
        .containsExactly("A|1|1|0", "B|2|1|1");
    assertThat(sql("SELECT * FROM t ORDER BY _metadata.record_offset DESC"))
        .containsExactly("B|2|1", "A|1|1");
    assertThat(
            sql(
                "SELECT x.k, y.k FROM t x JOIN t y ON x._metadata.row_index < y._metadata.row_index"))
        .containsExactly("A|B");
    assertThat(rows(spark.table("t").where("n = 2").select("_metadata.record_offset")))
        .containsExactly("3");
    assertThat(sql("SELECT (SELECT max(_metadata.file_size) FROM t)")).containsExactly("6");
    assertThat(sql("SHOW CREATE TABLE t").get(0))
        .contains("USING fixedlength", "'layout' = 'k text(1), n number(2)'");
    assertThat(sql("DESCRIBE EXTENDED t")).contains("Type|EXTERNAL|");
  }

  @Test
  void aTableFromAQueryHasTheTypesOfItsLayout() {
    sql(
        "CREATE TABLE t USING fixedlength OPTIONS (layout 'p text(1), n number(2)', mode 'PERMISSIVE') PARTITIONED BY (p) AS SELECT 'a' p, 7L n");
    assertThat(spark.table("t").schema().catalogString())
        .isEqualTo("struct<n:int,_corrupt_record:binary,p:string>");
    assertThat(sql("SELECT * FROM t")).containsExactly("7|null|a");
    sql("DROP TABLE t");
    sql("CREATE TABLE t USING wholefile AS SELECT 'a.txt' path, X'01' content");
    assertThat(sql("SELECT content, length FROM t")).containsExactly("01|1");
    sql("DROP TABLE t");
    sql(
        "CREATE TABLE t (key int, value varchar(3)) USING sequencefile COMMENT 'will replace table old, from March'");
    sql("INSERT INTO t VALUES (1, 'one')");
    assertThat(sql("SELECT * FROM t")).containsExactly("1|one");
  }

  @Test
  void whatATableWouldIgnoreIsRefusedWhenItIsCreated() {
    Map.of(
            "(a int, b string) USING fixedlength OPTIONS (layout 'a int32 big')",
            "make the two agree",
            "(a int) USING fixedlength OPTIONS (byteOrder 'big') CLUSTERED BY (a) INTO 2 BUCKETS",
            "no buckets",
            "(a int) USING fixedlength OPTIONS (byteOder 'big')",
            "byteOrder")
        .forEach(
            (definition, cause) -> assertRefused(() -> sql("CREATE TABLE t " + definition), cause));
    assertRefused(
        () -> sql("CREATE TABLE t USING fixedlength OPTIONS (layout 'b int8') AS SELECT 1 a"),
        "no such column");
    assertThat(spark.catalog().tableExists("t")).isFalse();
  }

  @Test
  void aSchemaCannotSayWhetherAFoldersColumnIsInTheRecords() {
    spark
        .sql("SELECT int(id) a, 7 p FROM range(0, 4, 1, 1)")
        .write()
        .format("fixedlength")
        .option("byteOrder", "big")
        .partitionBy("p")
        .save(dir + "/out");
    DataFrameReader reader = read("fixedlength", "byteOrder", "big").schema("a int, p int");
    assertRefused(() -> reader.load(dir + "/out/p=7"), "p=7", "basePath");
    assertThat(rows(reader.option("basePath", dir + "/out").load(dir + "/out/p=7")))
        .containsExactly("0|7", "1|7", "2|7", "3|7");
  }

  @Test
  void theExtensionLeavesOtherQueriesAlone() {
    spark.range(9).selectExpr("id", "id % 2 p").write().partitionBy("p").parquet(dir + "/pq");
    List<String> plans =
        Stream.of(spark, withoutExtension())
            .map(
                session -> {
                  session.read().parquet(dir + "/pq").createOrReplaceTempView("pq");
                  return session
                      .sql(
                          "SELECT p, max(_metadata.file_size) FROM parquet.`"
                              + dir
                              + "/pq` WHERE id IN (SELECT id FROM pq) GROUP BY p")
                      .queryExecution()
                      .optimizedPlan()
                      .canonicalized()
                      .toString();
                })
            .toList();
    assertThat(plans.get(0)).isEqualTo(plans.get(1));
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

  @ParameterizedTest
  @ValueSource(
      strings = {"INTO t VALUES ('new', 7)", "OVERWRITE t PARTITION (p = 7) VALUES ('new')"})
  void anInsertDoesNotListEveryPartition(String insert) {
    IntStream.range(0, 200).forEach(partition -> write("p=" + partition + "/a", "old"));
    sql("CREATE TABLE t (value string, p int) USING lines PARTITIONED BY (p) LOCATION 'mock:$DIR'");
    MockFileSystem.reset();
    sql("INSERT " + insert);
    assertThat(MockFileSystem.LISTINGS).hasValueLessThan(60);
    assertThat(sql("SELECT p FROM t WHERE value = 'new'")).containsExactly("7");
  }

  @ParameterizedTest
  @CsvSource({"notes.txt, true", "p=0/notes.txt, true", "notes.txt, false", "p=0/notes.txt, false"})
  void aStrayFileDoesNotHideThePartitionsFromAnOverwrite(String stray, boolean isDeclared) {
    IntStream.range(0, 40).forEach(p -> write("p=" + p + "/q=1/a", "old"));
    sql(
        "CREATE TABLE t %s OPTIONS (partitionOverwriteMode 'dynamic') LOCATION '$DIR'"
            .formatted(
                isDeclared
                    ? "(value string, p int, q int) USING lines PARTITIONED BY (p, q)"
                    : "USING lines"));
    write(stray, "stray");
    assertRefused(() -> sql("INSERT OVERWRITE t VALUES ('new', 0, 2)"), "partition folders");
    assertThat(dir.resolve("p=0/q=1/a")).exists();
  }

  @Test
  void withoutTheExtensionTruncateAfterAnInsertEmptiesFoldersThatWereCopiedIn() {
    SparkSession plain = withoutExtension();
    plain.sql("CREATE TABLE t (value string, p int) USING lines PARTITIONED BY (p)");
    String location =
        plain.sharedState().externalCatalog().getTable("default", "t").location().toString();
    plain.sql("SELECT 'copied' value").write().text(location + "/p=5");
    plain.sql("INSERT INTO t VALUES ('inserted', 1)");
    assertThat(plain.table("t").count()).isEqualTo(2);
    plain.sql("TRUNCATE TABLE t");
    assertThat(plain.table("t").count()).isZero();
    plain.sql("DROP TABLE t");
  }

  @Test
  void anInsertGivesTheCatalogThePartitionsThatARepairWould() {
    sql("CREATE TABLE t (value string, p string, q int) USING lines PARTITIONED BY (p, q)");
    sql("INSERT INTO t VALUES ('a', 'x/y=z', 1), ('b', NULL, 2), ('c', '50% off: it\\'s', NULL)");
    String inserted = partitionsInCatalog();
    assertThat(inserted).contains("p=x%2Fy%3Dz/q=1");
    sql("MSCK REPAIR TABLE t SYNC PARTITIONS");
    assertThat(partitionsInCatalog()).isEqualTo(inserted);
  }

  /** SHOW PARTITIONS would repair the table first. */
  private String partitionsInCatalog() {
    return spark
        .sharedState()
        .externalCatalog()
        .listPartitionNames("default", "t", scala.Option.empty())
        .mkString(",");
  }

  @Test
  void whatCannotBeInsertedLeavesTheTableAsItWas() {
    write("a", "hA");
    sql(
        "CREATE TABLE t USING fixedlength OPTIONS (layout 'k text(1)', headerBytes 1) LOCATION '$DIR'");
    assertRefused(() -> sql("INSERT OVERWRITE t VALUES ('B')"), "headerBytes");
    sql("CREATE TEMPORARY VIEW v USING nline OPTIONS (path '$DIR')");
    assertRefused(() -> sql("INSERT OVERWRITE v VALUES ('B')"), "nline cannot be written");
    assertThat(sql("SELECT * FROM t")).containsExactly("A");
    assertRefused(
        () -> sql("CREATE TEMPORARY VIEW w USING lines OPTIONS (path '$DIR/none')"),
        "does not exist");
  }

  @Test
  void anOverwriteWithAValueThatDoesNotFitKeepsTheOldRows() {
    sql(
        "CREATE TABLE t (n int, p int) USING fixedlength OPTIONS (layout 'n number(1)') PARTITIONED BY (p)");
    sql("INSERT INTO t VALUES (1, 1), (2, 2)");
    Stream.of("VALUES (3, 1), (44, 1)", "PARTITION (p = 1) VALUES (44)")
        .forEach(rest -> assertRefused(() -> sql("INSERT OVERWRITE t " + rest), "44 to field n"));
    assertThat(sql("SELECT * FROM t")).containsExactlyInAnyOrder("1|1", "2|2");
  }

  @Test
  void saveAsTableIsCheckedBeforeTheOldTableIsDropped() {
    assumeFalse(
        spark.version().matches("(3|4\\.0)\\..*"),
        "Before 4.1, Spark drops the table before any source or extension hears of it");
    sql("CREATE TABLE t USING sequencefile AS SELECT 1 key, 'one' value");
    assertRefused(
        () ->
            spark
                .sql("SELECT 'a' s")
                .write()
                .format("fixedlength")
                .mode("overwrite")
                .saveAsTable("t"),
        "layout");
    Dataset<Row> files = read("sequencefile").load(SCRATCH + "/warehouse/t");
    assertRefused(() -> files.write().mode("overwrite").saveAsTable("t"), "overlaps");
    assertThat(sql("SELECT * FROM t")).containsExactly("1|one");
  }

  @Test
  void aTableOnACopybookIsGivenClausesInPlace() {
    spark.sql(
        "CREATE TABLE ledger USING fixedlength OPTIONS (copybook '%s/samples/ledger.cpy', encoding 'cp037') LOCATION '%<s/samples/ledger.dat'"
            .formatted(ROOT));
    assertRefused(() -> spark.table("ledger").collect(), "PAYMENT when KIND =");
    spark.sql("ALTER TABLE ledger SET SERDEPROPERTIES (clauses \"PAYMENT when KIND = 'P'\")");
    spark.sql("REFRESH TABLE ledger");
    assertThat(rows(spark.sql("SELECT sum(PAYMENT.AMOUNT) FROM ledger"))).containsExactly("113.49");
    spark.sql("DROP TABLE ledger");
  }

  @Test
  void aTableReadsFoldersOfBoundedTextAndStreamsWithItsWriteOptions() throws Exception {
    write("t/c=ab/old", "1");
    spark.sql(
        "CREATE TABLE bounded (n int, c varchar(4)) USING fixedlength OPTIONS (layout 'n number(1)', maxRecordsPerFile '5') PARTITIONED BY (c) LOCATION '"
            + dir
            + "/t'");
    assertThat(rows(spark.table("bounded"))).containsExactly("1|ab");
    spark
        .readStream()
        .table("bounded")
        .writeStream()
        .format("memory")
        .queryName("streamed")
        .trigger(Trigger.AvailableNow())
        .start()
        .awaitTermination();
    assertThat(rows(spark.table("streamed"))).containsExactly("1|ab");
    spark.sql("DROP TABLE bounded");
  }

  @Test
  void aTableKeepsItsCopybooksAbsolutePathAndSaysWhatToDoWhenThatChanges() {
    String copybook = write("r.cpy", "01 R. 05 A PIC X. 05 B PIC X.");
    write("t/a", "xy");
    String using =
        "USING fixedlength OPTIONS (copybook '%s', encoding 'UTF-8')"
            .formatted(Path.of("").toAbsolutePath().relativize(Path.of(copybook)));
    spark.sql("CREATE TABLE booked %s LOCATION '%s/t'".formatted(using, dir));
    spark.sql("CREATE TABLE copied %s AS SELECT * FROM booked".formatted(using));
    Stream.of("booked", "copied")
        .forEach(
            table ->
                assertThat(rows(spark.sql("SHOW CREATE TABLE " + table)))
                    .singleElement()
                    .asString()
                    .contains("'file:" + copybook + "'"));

    write("r.cpy", "01 R. 05 AB PIC XX.");
    assertRefused(
        () -> spark.table("booked").collect(),
        "define a new table",
        "LOCATION 'file:" + dir + "/t'");
    spark.sql("CREATE TABLE renewed %s LOCATION 'file:%s/t'".formatted(using, dir));
    assertThat(rows(spark.table("renewed"))).containsExactly("xy");
    Stream.of("booked", "copied", "renewed").forEach(table -> spark.sql("DROP TABLE " + table));
  }
}
