package io.github.inputformats.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Trees of record types in Spark, flat and nested: queries, streams, tables and writes. */
class RecordTreesIT extends SparkTest {
  private static final String LAYOUT =
      """
      K text(1), HDR number(4) when K = 'H' first, ACCT struct<NUM number(2), OWNER text(2)> at HDR when K = 'A',
      PAY struct<REF number(1), AMOUNT number(3)> at HDR when K = 'P' under ACCT, TRL struct<N number(1), SUM number(3)> at HDR when K = 'T' last""";
  private static final String FILE = "H2027\nA01ab\nP1010\nP2020\nA02cd\nA03éf\nP3300\nT6330\n";
  private static final List<String> NESTED =
      List.of(
          "H|2027|null|null",
          "A|2027|{1,ab,[{P,1,10},{P,2,20}]}|null",
          "A|2027|{2,cd,[]}|null",
          "A|2027|{3,éf,[{P,3,300}]}|null",
          "T|2027|null|{6,330}");
  private static final Map<String, String> ENDS =
      options(
          "firstRecord",
          "K = 'H', HDR = 2027",
          "lastRecord",
          "K = 'T', TRL.N = count(*), TRL.SUM = sum(PAY.AMOUNT)");

  private Dataset<Row> feed(boolean nest) {
    return read("lines", "layout", LAYOUT, "nest", nest, "maxPartitionBytes", 20)
        .load(write("in/feed", FILE));
  }

  private DataFrameWriter<Row> writer(Dataset<Row> rows, boolean nest) {
    return rows.write()
        .format("lines")
        .mode("overwrite")
        .options(options("layout", LAYOUT, "nest", nest));
  }

  @Test
  @Tag(EVERY_RELEASE)
  void nestedRowsAreColumnarAndPrunedAndNeedNoShuffle() {
    Dataset<Row> trees = feed(true);
    assertThat(rows(trees)).containsExactlyInAnyOrderElementsOf(NESTED);
    Dataset<Row> amounts =
        trees.where("ACCT.NUM != 2").selectExpr("ACCT.PAY.AMOUNT", "_metadata.record_offset");
    assertThat(rows(amounts)).containsExactlyInAnyOrder("[10,20]|6", "[300]|30");
    assertThat(plan(amounts)).contains("ColumnarToRow").doesNotContain("Exchange");
    assertThat(scan(amounts).schema().apply("ACCT").dataType().catalogString())
        .isEqualTo("struct<NUM:int,PAY:array<struct<AMOUNT:int>>>");
    assertThat(trees.count()).isEqualTo(5);
  }

  @Test
  void aFilterDoesNotHideAMissingTrailer() {
    String cut = write("cut", FILE.replace("T6330\n", ""));
    assertRefused(
        () -> read("lines", "layout", LAYOUT).load(cut).where("K = 'H'").count(), "It may be cut");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theEndsComeFromTheRowsOrFromTheOptions(boolean nest) {
    Dataset<Row> rows = feed(nest).orderBy("_metadata.record_offset");
    writer(rows, nest).option("fileName", "whole").save(dir + "/out");
    assertThat(dir.resolve("out/whole")).hasContent(FILE);
    Dataset<Row> middle = rows.where("K IN ('A', 'P')").drop("TRL");
    writer(middle.drop("HDR"), nest).options(ENDS).option("fileName", "made").save(dir + "/out");
    assertThat(dir.resolve("out/made")).hasContent(FILE);
    assertRefused(
        () -> writer(middle, nest).options(ENDS).save(dir + "/kept"), "HDR", "Drop the column");
  }

  @Test
  void aTaskWithNoRowsWritesNoFileThatWouldBeCorrupt() {
    Dataset<Row> whole = read("lines", "layout", LAYOUT).load(write("feed", FILE));
    writer(whole.where("length(K) > 1").union(whole), false).save(dir + "/out");
    assertSameRows(read("lines", "layout", LAYOUT).load(dir + "/out"), whole);
    assertRefused(
        () -> writer(whole.limit(0), false).option("fileName", "none").save(dir + "/out"),
        "does not start with");
  }

  @Test
  void totalsCountACarriedParentOnce() {
    String layout =
        "k text(1), e number(3) when k = '6' carry, a text(3) at e when k = '7', t number(3) at e when k = '9'";
    read("lines", "layout", layout)
        .load(write("in", "6100\n7abc\n7def\n"))
        .write()
        .format("lines")
        .options(
            options(
                "layout", layout, "lastRecord", "k = '9', t = sum(e) + count(e)", "fileName", "a"))
        .save(dir + "/out");
    assertThat(dir.resolve("out/a")).hasContent("6100\n7abc\n7def\n9101\n");
  }

  @Test
  @Tag(SLOW)
  void streamsAndTablesGiveTheSameTrees() {
    Dataset<Row> accounts = feed(true).where("K = 'A'").select("K", "ACCT");
    streamOnce(
        spark
            .readStream()
            .format("lines")
            .options(options("layout", LAYOUT, "nest", true))
            .load(dir + "/in"),
        "trees");
    assertThat(rows(spark.table("trees"))).isEqualTo(NESTED);
    String middle = LAYOUT.replaceAll("HDR number.*?first,|, TRL.*", "").replace("at HDR", "at 1");
    spark.sql(
        "CREATE TABLE nested_accounts USING lines OPTIONS (layout \"%s\", nest 'true') LOCATION '%s/table'"
            .formatted(middle, dir));
    try {
      accounts.write().insertInto("nested_accounts");
      assertSameRows(spark.table("nested_accounts"), accounts);
      assertThat(
              rows(
                  spark.sql(
                      "SELECT sum(p.AMOUNT) FROM nested_accounts LATERAL VIEW explode(ACCT.PAY) AS p")))
          .containsExactly("330");
    } finally {
      spark.sql("DROP TABLE nested_accounts");
    }
  }

  @Test
  @Tag(SLOW)
  void everyFormatOfRecordsWritesTreesAndReadsThemBack() {
    Dataset<Row> trees = feed(true).orderBy("_metadata.record_offset");
    Map<Map<String, String>, String> formats =
        Map.of(
            options(), "fixedlength",
            options("framing", "bdw"), "variablelength",
            options("prefix", "n uint16 big skip", "recordLength", "n"), "variablelength",
            options("recordLength", 5), "sequencefile");
    formats.forEach(
        (own, format) -> {
          Map<String, String> options =
              options("layout", LAYOUT, "nest", true, "encoding", "cp037");
          options.putAll(own);
          Dataset<Row> rows =
              format.equals("sequencefile") ? trees.selectExpr("1 AS key", "*") : trees;
          rows.write()
              .format(format)
              .options(options)
              .option("fileName", "a")
              .mode("overwrite")
              .save(dir + "/out");
          assertThat(rows(read(format).options(options).load(dir + "/out").drop("key")))
              .as(format)
              .isEqualTo(NESTED);
        });
  }

  @Test
  void columnsOfTheWrongShapeAreRefusedBeforeAnyTaskRuns() {
    Map<String, String> problems =
        options(
            "1 AS PAY", "PAY is an array inside ACCT",
            "1 AS ACCT", "ACCT is int, but under nest it must be a struct",
            "struct(1 AS NUM, 'a' AS OWNER, struct(1 AS REF) AS PAY) AS ACCT",
                "must be an array of structs",
            "struct(1 AS NUM, 'a' AS OWNER, array(struct(1 AS REF, 2 AS AMOUNT)) AS PAY) AS ACCT",
                "In the row it is string, and in the elements missing",
            "struct(1 AS NUM, 'a' AS OWNER, array(struct('P' AS K, 1 AS REF, 2 AS AMOUNT, 3 AS X)) AS PAY) AS ACCT",
                "PAY.X has no field");
    problems.forEach(
        (column, problem) ->
            assertRefused(
                () -> writer(spark.sql("SELECT 'A' AS K, " + column), true).save(dir + "/out"),
                problem));
  }
}
