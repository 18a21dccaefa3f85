package io.github.inputformats.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.inputformats.spark.cli.Main;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code variablelength} through Spark: writes, tables, splits and the command line. */
class VariableLengthIT extends SparkTest {
  private Dataset<Row> blobs(int count, int longest) {
    return spark
        .range(0, count, 1, 1)
        .selectExpr(
            "cast(substr(repeat(sha2(string(id), 256), 2000), 1, pmod(id * 7919, "
                + longest
                + ")) AS binary) value");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "framing;rdw",
        "framing;bdw",
        "framing;fortran;byteOrder;little",
        "framing;fortran;byteOrder;big;compression;zstd",
        "framing;tfrecord",
        "framing;varint",
        "prefix;_ bytes(1), n uint32 big;recordLength;n - 5"
      })
  void whatIsWrittenReadsBack(String settings) {
    Map<String, String> options = options((Object[]) settings.split(";"));
    Dataset<Row> rows = blobs(40, 100_000);
    rows.write().format("variablelength").options(options).save(dir + "/t");
    assertSameRows(
        read("variablelength", "maxPartitionBytes", 100_000)
            .options(options)
            .load(dir + "/t")
            .select("value"),
        rows);
  }

  @Test
  void blocksAreFilledUpToTheirSizeAndOnlyALongerRecordIsSpanned() {
    spark
        .sql(
            "SELECT unhex(col) value FROM (SELECT explode(array('41', '42', '43', '000102030405060708')))")
        .coalesce(1)
        .write()
        .format("variablelength")
        .options(options("framing", "bdw", "blockBytes", 14))
        .save(dir + "/t");
    assertThat(rows(read("binaryFile").load(dir + "/t").select("content")))
        .containsExactly(
            "000e0000 0005000041 0005000042  00090000 0005000043  000e0000 000a0100000102030405  000b0000 00070200060708"
                .replace(" ", ""));
  }

  @Test
  void aLengthColumnMustAgreeWithItsRecord() {
    assertRefused(
        () ->
            spark
                .sql("SELECT 3 n, x'4142' value")
                .write()
                .format("variablelength")
                .options(options("prefix", "n uint8", "recordLength", "n"))
                .save(dir + "/a"),
        "record of 2 bytes",
        "has 3");
    assertRefused(
        () ->
            blobs(9, 1000)
                .write()
                .format("variablelength")
                .options(options("prefix", "n uint8", "recordLength", "n"))
                .save(dir + "/b"),
        "field n");
    assertRefused(
        () ->
            spark
                .sql("SELECT x'41' value, 1 other")
                .write()
                .format("variablelength")
                .option("framing", "rdw")
                .save(dir + "/c"),
        "other",
        "lost");
  }

  @Test
  void oneFileIsReadByManyTasksWithNoJobBeforeThem() {
    blobs(30_000, 200).write().format("variablelength").option("framing", "rdw").save(dir + "/t");
    Dataset<Row> split =
        read("variablelength", "framing", "rdw", "maxPartitionBytes", "300k").load(dir + "/t");
    assertThat(work(() -> split.write().format("noop").mode("append").save()))
        .extracting(Work::jobs, Work::records)
        .containsExactly(1, 30_000L);
    assertThat(split.selectExpr("spark_partition_id()").distinct().count()).isGreaterThan(8);
    assertThat(split.count()).isEqualTo(30_000);
    assertThat(rows(split.selectExpr("_metadata.record_offset", "crc32(value)")))
        .isEqualTo(
            rows(
                read("variablelength", "framing", "rdw", "splittable", false)
                    .load(dir + "/t")
                    .selectExpr("_metadata.record_offset", "crc32(value)")));
    spark.conf().set("spark.sql.files.ignoreCorruptFiles", "true");
    assertThat(
            read("variablelength", "framing", "rdw", "maxPartitionBytes", "300k")
                .load(dir + "/t")
                .rdd()
                .getNumPartitions())
        .isOne();
  }

  @Test
  void aTableTakesInsertsOfFieldsThatVary() {
    for (String framing :
        List.of(
            "framing 'layout'",
            "framing 'bdw'",
            "prefix '_ bytes(1), size uint8', recordLength 'size'")) {
      spark.sql(
          "CREATE TABLE varying USING variablelength OPTIONS ("
              + framing
              + ", layout 'n uint8, tags struct<k uint8, tag text(k)>[n], z packed(2)') LOCATION '"
              + dir
              + "/t"
              + framing.length()
              + "'");
      String size = framing.startsWith("prefix") ? "%d, " : "";
      spark.sql(
          "INSERT INTO varying VALUES ("
              + size.formatted(8)
              + "2, array(struct(1, 'a'), struct(2, 'é')), 7), ("
              + size.formatted(3)
              + "0, array(), null)");
      assertThat(rows(spark.sql("SELECT tags.tag, z FROM varying ORDER BY n")))
          .containsExactly("[]|null", "[a,é]|7");
      spark.sql("DROP TABLE varying");
    }
  }

  private String run(String... args) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    assertThat(Main.run(args, new PrintStream(out), System.err, () -> spark)).isZero();
    return out.toString(UTF_8);
  }

  @Test
  void theCommandLineShowsConvertsAndDescribes() {
    String file = write("a", HexFormat.of().parseHex("00080000024142070006000000" + "09"));
    String layout = "n int8, t text(n), z int8";
    assertThat(run("show", "variablelength", file, "--framing", "rdw", "--layout", layout))
        .contains("|  2| AB|  7|");
    assertThat(run("convert", "variablelength", file, "--framing", "rdw", "--output", dir + "/p"))
        .contains("Wrote 2 rows");
    assertThat(run("describe", "variablelength", file, "--framing", "rdw", "--layout", layout))
        .contains(
            "t      1       varies  string",
            "z      moves",
            "0       z      3       1      tinyint  07     7",
            "1       z      1       1      tinyint  09     9");
  }
}
