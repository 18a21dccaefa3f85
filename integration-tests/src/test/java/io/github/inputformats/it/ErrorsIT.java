package io.github.inputformats.it;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.Test;

/** The column {@code _errors} through Spark. */
class ErrorsIT extends SparkTest {
  private static final String LAYOUT = "k text(1), v number(1)[2]";

  private static List<String> reasons(Dataset<Row> rows) {
    return rows(rows.selectExpr("explode(_errors) e").selectExpr("e.field", "e.bytes"));
  }

  @Test
  void inEveryFormatThatHasAMode() throws IOException {
    String lines = write("lines", "a12\nb1?\n");
    List<Dataset<Row>> reads =
        List.of(
            read("lines", "layout", LAYOUT, "mode", "PERMISSIVE").load(lines),
            read("nline", "layout", LAYOUT, "mode", "PERMISSIVE").load(lines),
            read("fixedlength", "layout", LAYOUT, "mode", "PERMISSIVE", "header", "h text(1)")
                .load(write("fixed", "Ha12b1?")),
            read("variablelength", "layout", LAYOUT, "mode", "PERMISSIVE", "framing", "varint")
                .load(write("varint", "\3a12\3b1?")),
            read("sequencefile", "layout", LAYOUT, "mode", "PERMISSIVE")
                .load(
                    sequenceFile(
                        "pairs",
                        new IntWritable(1),
                        new BytesWritable("a12".getBytes(UTF_8)),
                        new IntWritable(2),
                        new BytesWritable("b1?".getBytes(UTF_8)))));
    for (Dataset<Row> rows : reads) {
      assertThat(rows.columns()).doesNotContain("_errors");
      assertThat(reasons(rows)).containsExactly("v[1]|3f");
      assertThat(reasons(rows.where("k = 'b'"))).containsExactly("v[1]|3f");
      assertThat(reasons(rows.where("k = 'a'"))).isEmpty();
      assertThat(rows(rows.where("_errors IS NULL").select("k"))).containsExactly("a");
      assertThat(rows(rows.selectExpr("_errors.field"))).containsExactly("null", "[v[1]]");
    }
    String header = "{'descr': '|S1', 'fortran_order': False, 'shape': (2,), }\n";
    String npy =
        write(
            "a.npy",
            ("\u0093NUMPY\1\0" + (char) header.length() + "\0" + header + "a\u00FF")
                .getBytes(ISO_8859_1));
    assertThat(reasons(read("npy", "mode", "PERMISSIVE").load(npy))).containsExactly("value|ff");
  }

  @Test
  void inTablesAndStreamsAndNeverWritten() throws Exception {
    write("in/a", "a12\nb1?\n");
    spark
        .catalog()
        .createTable(
            "with_errors",
            "lines",
            options("layout", LAYOUT, "mode", "PERMISSIVE", "path", dir + "/in"));
    assertThat(
            rows(
                spark.sql(
                    "SELECT k, _errors[0].offset, _errors[0].problem FROM with_errors WHERE _errors IS NOT NULL")))
        .containsExactly("b|6|The bytes are not a number.");
    Dataset<Row> all = spark.sql("SELECT k, v, _errors FROM with_errors");
    assertRefused(
        () -> all.write().format("lines").option("layout", LAYOUT).save(dir + "/out"),
        "_errors is not null");
    all.where("_errors IS NULL")
        .write()
        .format("lines")
        .option("layout", LAYOUT)
        .save(dir + "/out");
    assertThat(rows(spark.read().text(dir + "/out"))).containsExactly("a12");
    spark.sql("DROP TABLE with_errors");

    spark
        .readStream()
        .format("lines")
        .options(options("layout", LAYOUT, "mode", "PERMISSIVE"))
        .load(dir + "/in")
        .select("k", "_errors")
        .writeStream()
        .option("checkpointLocation", dir + "/checkpoint")
        .trigger(Trigger.AvailableNow())
        .start(dir + "/landed")
        .awaitTermination();
    assertThat(reasons(spark.read().parquet(dir + "/landed"))).containsExactly("v[1]|3f");
  }

  @Test
  void aSkippedLengthIsNoColumnAndIsFilledIn() {
    Map<String, String> options =
        options(
            "prefix",
            "_ bytes(2), n uint16 little skip",
            "recordLength",
            "n",
            "layout",
            "t text(*)");
    Dataset<Row> rows = read("variablelength").options(options).load(write("a", "\0\0\2\0ab"));
    assertThat(rows.columns()).containsExactly("t");
    rows.write().format("variablelength").options(options).save(dir + "/out");
    assertThat(rows(read("wholefile").load(dir + "/out").select("content")))
        .containsExactly("000002006162");
  }

  @Test
  void aPairOfTheWrongLengthKeepsItsOwnOffsetBesideCarry() throws IOException {
    String file =
        sequenceFile(
            "pairs",
            new IntWritable(1),
            new BytesWritable("H1".getBytes(UTF_8)),
            new IntWritable(2),
            new BytesWritable("D22".getBytes(UTF_8)));
    assertThat(
            rows(
                read(
                        "sequencefile",
                        "layout",
                        "k text(1), h number(1) when k = 'H' carry",
                        "mode",
                        "PERMISSIVE")
                    .load(file)
                    .selectExpr("_errors[0].offset = _metadata.record_offset")))
        .containsExactly("null", "true");
  }
}
