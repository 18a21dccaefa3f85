package io.github.inputformats.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;

/** The sources {@code describe} and {@code guess}, and their verbs. */
class DescribeIT extends SparkTest {
  @Test
  void withNoPathEachFieldOfTheLayoutIsARow() {
    Dataset<Row> fields =
        read(
                "describe",
                "layout",
                "n uint8, s struct<a int32>, t text(n), z bool",
                "byteOrder",
                "big")
            .load();
    assertThat(fields.columns())
        .containsExactly("record", "field", "offset", "width", "type", "hex", "value", "problem");
    assertThat(rows(fields.select("field", "offset", "width", "type")))
        .containsExactly(
            "n|0|1|smallint", "s|1|4|struct", "s.a|1|4|int", "t|5|null|string", "z|null|1|boolean");
    assertRefused(() -> read("describe", "layout", "n uint8").load("a", "b"), "one path");
    assertRefused(
        () -> read("describe", "layout", "n uint8", "lineSep", ";").load(), "Unknown option");
    assertRefused(
        () -> read("describe", "layout", "n uint8").load(dir + "/none"), "does not exist");
  }

  @Test
  void recordsShowTheirBytesAndEveryProblem() {
    assertThat(
            rows(
                read(
                        "describe",
                        "layout",
                        "k text(1), v number(1)[5] when k = 'a'",
                        "header",
                        "h text(1)",
                        "rows",
                        9)
                    .load(write("a", "Ha1?34!b.....xy"))
                    .drop("type")))
        .map(row -> row.replaceFirst("file:.*(2 bytes left over).*", "$1"))
        .containsExactly(
            "null|_header.h|0|1|48|H|null",
            "0|k|0|1|61|a|null",
            "0|v[0]|1|1|31|1|null",
            "0|v[1]|2|1|3F|null|The bytes are not a number.",
            "0|v[2]|3|1|33|3|null",
            "0|v|1|5|31 3F 33 34 21|5 elements in all|null",
            "0|v[4]|5|1|21|null|The bytes are not a number.",
            "1|k|0|1|62|b|null",
            "null|null|null|null|null|null|2 bytes left over");
    assertThat(
            rows(
                read("describe", "prefix", "n uint8", "recordLength", "n", "layout", "t text(2)")
                    .load(write("b", "\1a\3abc"))
                    .select("record", "field", "offset", "hex")))
        .containsExactly("0|n|-1|01", "0|t|0|61", "1|n|-1|03", "1|t|0|61 62", "1|null|2|63");
  }

  @Test
  void aLengthOverTheLimitFollowsTheRecordsBeforeIt() {
    assertThat(
            rows(
                read(
                        "describe",
                        "prefix",
                        "n uint8",
                        "recordLength",
                        "n",
                        "layout",
                        "t text(2)",
                        "maxRecordBytes",
                        10)
                    .load(write("a", "\2ab\100" + "x".repeat(64)))
                    .select("value", "problem")))
        .satisfiesExactly(
            row -> assertThat(row).isEqualTo("2|null"),
            row -> assertThat(row).isEqualTo("ab|null"),
            row -> assertThat(row).contains("maxRecordBytes"));
  }

  @Test
  void linesCountCharactersAndPassOverBlankOnes() {
    assertThat(
            rows(
                read(
                        "describe",
                        "format",
                        "lines",
                        "layout",
                        "t text(3), n number(2)",
                        "header",
                        "h text(2)")
                    .load(write("a", "\uFEFFHi\r\néa 12\r\n\r\nb\r\nnot shown"))
                    .select("record", "field", "offset", "width", "hex", "value")))
        .containsExactly(
            "null|_header.h|0|2|48 69|Hi",
            "0|t|0|3|C3 A9 61 20|éa",
            "0|n|3|2|31 32|12",
            "1|t|0|3|62|b",
            "1|n|3|2||null");
  }

  @Test
  void aGuessCanBeDescribedAndRead() {
    String file = ROOT + "/samples/sensors.bin";
    Row best = read("guess").load(file).first();
    Map<String, String> options = best.getJavaMap(1);
    assertThat(
            rows(
                read("describe", "format", best.getString(0), "rows", 1)
                    .options(options)
                    .load(file)
                    .select("value")))
        .containsExactly("1767225600", "100", "1850", "roof");
    assertThat(read(best.getString(0)).options(options).load(file).count()).isEqualTo(120);
    assertThat(read("guess").load(write("empty", "")).count()).isZero();
    assertRefused(() -> read("guess").load(), "one path");
  }

  @Test
  void aLookAtAHugeFileReadsLittleOfIt() throws IOException {
    String file = sparse("huge", 1L << 40);
    Assertions.assertTimeout(
        Duration.ofSeconds(60),
        () -> {
          assertThat(read("guess").load(file).count()).isZero();
          assertThat(read("describe", "dtype", "<f8").load(file).count()).isEqualTo(2);
        });
  }
}
