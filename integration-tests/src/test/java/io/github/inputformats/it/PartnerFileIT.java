package io.github.inputformats.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.spark.sql.functions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One file with an agreed name, a first record and a last one with totals. */
class PartnerFileIT extends SparkTest {
  private static final String LAYOUT =
      "kind text(1), head struct<day number(8)> at 1 when kind = 'H', "
          + "pay struct<id number(3), amount number(5)> at 1 when kind = 'D', "
          + "tail struct<n number(4), hash number(4)> at 1 when kind = 'T'";

  private Dataset<Row> payments(int count) {
    return spark
        .range(0, count, 1, 5)
        .selectExpr("'D' kind", "named_struct('id', id, 'amount', id * 7) pay");
  }

  private static DataFrameWriter<Row> writer(Dataset<Row> rows, String format) {
    return rows.write()
        .format(format)
        .options(
            options(
                "layout",
                LAYOUT,
                "fileName",
                "PAY.DAT",
                "firstRecord",
                "kind = 'H', head.day = 20270101",
                "lastRecord",
                "kind = 'T', tail.n = count(*), tail.hash = sum(pay.amount) % 10000"));
  }

  private String text() throws IOException {
    return Files.readString(dir.resolve("PAY.DAT"), UTF_8);
  }

  private String[] names() {
    return new File(dir.toString()).list();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "fixedlength | encoding | cp037",
        "fixedlength | compression | gzip",
        "lines | compression | bzip2",
        "variablelength | framing | rdw",
        "variablelength | framing | bdw",
        "variablelength | framing | tfrecord",
        "variablelength | framing | varint",
        "variablelength | framing | layout"
      })
  void readsBackAsThreeRecordTypesInOrder(String format, String option, String value) {
    writer(payments(300).orderBy(col("pay.id").desc()), format)
        .option(option, value)
        .save(dir.toString());

    List<String> expected = new ArrayList<>(List.of("H|20270101"));
    IntStream.range(0, 300).forEach(i -> expected.add("D|" + (299 - i)));
    expected.add("T|300:" + 7 * 299 * 150 % 10000);
    assertThat(names()).containsExactly("PAY.DAT");
    assertThat(
            rows(
                read(format, "layout", LAYOUT, option, value)
                    .load(dir + "/PAY.DAT")
                    .selectExpr("kind", "concat_ws(':', head.day, pay.id, tail.n, tail.hash)")))
        .isEqualTo(expected);
  }

  @Test
  void noRowsStillGiveBothRecords() throws IOException {
    writer(payments(0), "lines").option("lineSep", "\r\n").save(dir.toString());
    assertThat(text()).isEqualTo("H20270101\r\nT00000000\r\n");
  }

  @Test
  void theStagesBeforeTheWriteRunInParallel() {
    assertThat(work(() -> writer(payments(50), "lines").save(dir.toString())).tasks()).isEqualTo(6);
  }

  @Test
  void eachFileOfAFolderHasItsOwnTotals() {
    Map<String, String> layout = options("layout", LAYOUT);
    payments(5)
        .coalesce(1)
        .write()
        .format("lines")
        .options(layout)
        .options(
            options(
                "lastRecord",
                "kind = 'T', tail.n = count(pay.id), tail.hash = sum(pay.id)",
                "maxRecordsPerFile",
                3))
        .save(dir + "/out");
    assertThat(
            rows(
                read("lines")
                    .options(layout)
                    .load(dir + "/out")
                    .where("kind = 'T'")
                    .select("tail.*")))
        .containsExactlyInAnyOrder("3|3", "2|7");
  }

  @Test
  void theModeConcernsThatFileAlone() throws IOException {
    write("OTHER.DAT", "other");
    writer(payments(1), "fixedlength").save(dir.toString());
    String first = text();
    assertThatThrownBy(() -> writer(payments(2), "fixedlength").save(dir.toString()))
        .hasMessageContaining("PAY.DAT already exists");
    assertRefused(
        () -> writer(payments(2), "fixedlength").mode("append").save(dir.toString()), "append");
    writer(payments(2), "fixedlength").mode("ignore").save(dir.toString());
    assertThat(text()).isEqualTo(first);
    writer(payments(2), "fixedlength").mode("overwrite").save(dir.toString());
    assertThat(text()).isEqualTo("H20270101D00000000D00100007T00020007");
    assertThat(names()).containsExactlyInAnyOrder("OTHER.DAT", "PAY.DAT");
  }

  @Test
  void aTotalThatDoesNotFitNamesItsFieldAndTheRemainder() {
    assertRefused(
        () ->
            writer(payments(300), "lines")
                .option("lastRecord", "kind = 'T', tail.n = 0, tail.hash = sum(pay.amount)")
                .save(dir.toString()),
        "tail.hash",
        "%");
    assertThat(names()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"a/b", "..", ".hidden", "_hidden", "a\\b"})
  void aNameIsOneVisibleName(String name) {
    assertRefused(
        () -> writer(payments(1), "lines").option("fileName", name).save(dir.toString()),
        "fileName");
  }

  @Test
  void whatWouldMakeSeveralFilesIsRefused() {
    assertRefused(
        () -> writer(payments(1), "lines").partitionBy("kind").save(dir.toString()),
        "fileName",
        "partitionBy");
    assertRefused(
        () -> writer(payments(1), "lines").option("maxRecordsPerFile", 1).save(dir.toString()),
        "fileName",
        "maxRecordsPerFile");
    assertRefused(() -> read("lines", "fileName", "x").load(write("x", "x")), "fileName");
  }

  @Test
  void aSequenceFileTakesAName() {
    spark
        .range(0, 4, 1, 4)
        .selectExpr("id key", "string(id) value")
        .write()
        .format("sequencefile")
        .option("fileName", "pairs.seq")
        .save(dir.toString());
    assertThat(names()).containsExactly("pairs.seq");
    assertThat(rows(read("sequencefile").load(dir.toString())))
        .containsExactly("0|0", "1|1", "2|2", "3|3");
  }

  @Test
  void initialNullsAreSpacesAndZeros() throws IOException {
    spark
        .sql("SELECT string(null) name, int(null) n")
        .write()
        .format("fixedlength")
        .options(
            options(
                "layout",
                "name text(2), n number(3)",
                "fileName",
                "PAY.DAT",
                "writeNulls",
                "initial"))
        .save(dir.toString());
    assertThat(text()).isEqualTo("  000");
  }

  @Test
  void aRecordTypeThatRepeatsTheTypeByteIsInitializedAroundIt() throws IOException {
    String layout =
        "kind text(1), head struct<t text(1), n number(4)> at 0 when kind = 'H', pay struct<t text(1), id number(4)> at 0 when kind = 'D'";
    spark
        .sql("SELECT 'D' kind, named_struct('t', 'D', 'id', 7) pay")
        .write()
        .format("fixedlength")
        .options(
            options(
                "layout",
                layout,
                "fileName",
                "PAY.DAT",
                "writeNulls",
                "initial",
                "firstRecord",
                "kind = 'H'"))
        .save(dir.toString());
    assertThat(text()).isEqualTo("H0000D0007");
  }

  @Test
  void aTotalOfALengthThatNoColumnGivesIsRefused() {
    assertRefused(
        () ->
            spark
                .range(1)
                .write()
                .format("variablelength")
                .options(
                    options(
                        "prefix",
                        "len uint8",
                        "recordLength",
                        "len",
                        "layout",
                        "id number(3)",
                        "lastRecord",
                        "id = sum(len)"))
                .save(dir + "/out"),
        "total of len");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "framing;fortran;byteOrder;big",
        "prefix;size uint16 big skip;recordLength;size",
        "prefix;size number(3);recordLength;size - 3"
      })
  void theFirstAndLastRecordsGetTheirFramingToo(String framing) {
    Map<String, String> options = options((Object[]) framing.split(";"));
    writer(payments(2), "variablelength").options(options).save(dir.toString());
    assertThat(
            rows(
                read("variablelength", "layout", LAYOUT)
                    .options(options)
                    .load(dir + "/PAY.DAT")
                    .selectExpr("kind", "concat_ws(':', head.day, pay.id, tail.n, tail.hash)")))
        .containsExactly("H|20270101", "D|0", "D|1", "T|2:7");
  }

  @Test
  void aTaskThatFailsHalfwayAndRunsAgainCountsEachRowOnce() {
    spark
        .udf()
        .register(
            "failOnce",
            (UDF1<Long, Long>)
                id -> {
                  if (id == 60 && TaskContext.get().attemptNumber() == 0) {
                    throw new IllegalStateException("The first attempt fails");
                  }
                  return id;
                },
            DataTypes.LongType);
    Work work =
        work(
            () ->
                spark
                    .range(0, 100, 1, 1)
                    .selectExpr("'D' kind", "named_struct('id', failOnce(id), 'amount', id) pay")
                    .write()
                    .format("lines")
                    .options(
                        options(
                            "layout",
                            LAYOUT,
                            "lastRecord",
                            "kind = 'T', tail.n = count(*), tail.hash = sum(pay.amount)"))
                    .save(dir + "/out"));
    assertThat(work.tasks()).isEqualTo(2);
    assertThat(
            rows(
                read("lines", "layout", LAYOUT)
                    .load(dir + "/out")
                    .where("kind = 'T'")
                    .select("tail.*")))
        .containsExactly("100|4950");
  }
}
