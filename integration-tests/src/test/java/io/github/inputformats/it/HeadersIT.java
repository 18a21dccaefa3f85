package io.github.inputformats.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that describe themselves, through Spark. */
class HeadersIT extends SparkTest {
  private static final Object[] OWN = {
    "layout",
    "v int32",
    "byteOrder",
    "big",
    "header",
    "start uint8, size uint8, n int32, tags text(1)[2]",
    "headerBytes",
    "start",
    "recordLength",
    "size",
    "recordCount",
    "n"
  };

  /** The values 0 to {@code count}, less one. */
  private static byte[] file(int start, int size, int count) {
    ByteBuffer bytes =
        ByteBuffer.allocate(start + size * count)
            .put((byte) start)
            .put((byte) size)
            .putInt(count)
            .put("ab".getBytes(UTF_8));
    IntStream.range(0, count).forEach(value -> bytes.putInt(start + size * value, value));
    return bytes.array();
  }

  private static byte[] npy(int count, ByteOrder order) {
    String header =
        "%-117s\n"
            .formatted(
                "{'descr': '"
                    + (order == ByteOrder.BIG_ENDIAN ? ">" : "<")
                    + "i4', 'fortran_order': False, 'shape': ("
                    + count
                    + ",), }");
    ByteBuffer bytes =
        ByteBuffer.allocate(128 + 4 * count)
            .order(order)
            .put(("\u0093NUMPY\1\0v\0" + header).getBytes(StandardCharsets.ISO_8859_1));
    IntStream.range(0, count).forEach(bytes::putInt);
    return bytes.array();
  }

  @Test
  void theHiddenColumnsAreThereWhenNamedInALoadAndInATable() {
    write("d/a", file(8, 4, 2));
    write("d/b", file(9, 6, 1));
    Map<String, String> options = options(OWN);
    options.put("path", dir + "/d");
    spark.catalog().createTable("own_headers", "fixedlength", options);
    for (Dataset<Row> rows :
        List.of(read("fixedlength", OWN).load(dir + "/d"), spark.table("own_headers"))) {
      assertThat(rows.columns()).containsExactly("v");
      assertThat(
              rows(rows.selectExpr("_header.tags[1]", "v", "_header.size", "_metadata.file_name")))
          .containsExactly("b|0|4|a", "b|1|4|a", "b|0|6|b");
      assertThat(rows(rows.where("_header.start = 9").select("_header")))
          .containsExactly("{9,6,1,[a,b]}");
      assertThat(rows(rows.groupBy(functions.col("_header.n")).count()))
          .containsExactlyInAnyOrder("2|2", "1|1");
    }
    spark.sql("DROP TABLE own_headers");
    assertRefused(
        () ->
            spark
                .range(1)
                .toDF("v")
                .write()
                .format("fixedlength")
                .options(options(OWN))
                .save(dir + "/out"),
        "header",
        "in a write");
  }

  @ParameterizedTest
  @ValueSource(strings = {"fixedlength", "npy"})
  void largeFilesSplitCountAndSeek(String format) {
    int count = 1_000_000;
    boolean isNpy = format.equals("npy");
    write("a", isNpy ? npy(count, ByteOrder.LITTLE_ENDIAN) : file(8, 4, count));
    write("b", isNpy ? npy(count, ByteOrder.BIG_ENDIAN) : file(99, 5, count));
    Dataset<Row> loaded =
        (isNpy ? read(format) : read(format, OWN))
            .option("maxPartitionBytes", "1m")
            .load(dir.toString());
    String column = loaded.columns()[0];
    Work all =
        work(
            () ->
                assertThat(rows(loaded.selectExpr("sum(" + column + ")")))
                    .containsExactly("" + (long) count * (count - 1)));
    assertThat(all.tasks()).isGreaterThan(7);
    assertThat(work(() -> assertThat(loaded.count()).isEqualTo(2L * count)).bytes())
        .isLessThan(1000);
    Work seek =
        work(
            () ->
                assertThat(rows(loaded.where("_metadata.row_index = 777777")))
                    .containsExactly("777777", "777777"));
    assertThat(seek.bytes()).isLessThan(1000);
    assertThat(loaded.limit(3).queryExecution().toRdd().count()).isEqualTo(3);
    assertThat(scan(loaded.limit(3)).inputPartitions().size()).isOne();
  }

  @Test
  void aSlowStoreIsOpenedOnceAFileAndNeverInTurnOnTheDriver() {
    IntStream.range(0, 200).forEach(i -> write("d/" + i, file(8 + i % 9, 4, 1 + i % 2 * 200_000)));
    Dataset<Row> loaded =
        read("fixedlength", OWN)
            .option("splittable", false)
            .option(MockFileSystem.DELAY_MILLIS, 5)
            .load("mock:" + dir + "/d");
    loaded.queryExecution().toRdd().getNumPartitions();
    assertThat(MockFileSystem.OPENS).hasValue(0);
    assertThat(rows(loaded.selectExpr("count(v)", "max(_header.start)")))
        .containsExactly(200 + 100 * 200_000 + "|16");
    assertThat(MockFileSystem.OPENS).hasValue(200);
    MockFileSystem.reset();
    loaded.where("_metadata.row_index = 5").queryExecution().toRdd().getNumPartitions();
    assertThat(MockFileSystem.MOST_AT_ONCE).hasValueGreaterThan(4);
    assertThat(MockFileSystem.OPEN_NOW).hasValue(0);
  }

  @Test
  void timesFlagsAndCodesAreWrittenAndReadInAnySessionZone() {
    String layout =
        "d number(8) as date 'yyyyMMdd' null 0, t int64 as timestamp millis, n text(19) as timestamp 'yyyy-MM-dd HH:mm:ss', b bool, h float16, r real(9), m int8[2][1], c int16 scale 1 null -9999";
    String values =
        "DATE'1500-03-01' d, TIMESTAMP'2026-03-29 01:30:00.125Z' t, TIMESTAMP_NTZ'2026-03-29 02:30:00' n, true b, 0.5F h, 1.5E-100 r, array(array(1Y), array(2Y)) m, cast(null AS decimal(5,1)) c";
    spark.conf().set("spark.sql.session.timeZone", "Europe/Paris");
    spark
        .sql("SELECT " + values)
        .write()
        .format("fixedlength")
        .options(options("layout", layout, "byteOrder", "big"))
        .save(dir + "/out");
    assertThat(
            rows(
                read(
                        "fixedlength",
                        "layout",
                        "d text(8), t int64, n text(19), c int16 at 49",
                        "byteOrder",
                        "big",
                        "recordLength",
                        51)
                    .load(dir + "/out")))
        .containsExactly("15000301|1774747800125|2026-03-29 02:30:00|-9999");
    spark.conf().set("spark.sql.session.timeZone", "Asia/Tokyo");
    assertSameRows(
        read("fixedlength", "layout", layout, "byteOrder", "big").load(dir + "/out"),
        spark.sql("SELECT " + values));
  }
}
