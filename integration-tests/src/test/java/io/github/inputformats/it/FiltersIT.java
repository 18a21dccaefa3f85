package io.github.inputformats.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TimeZone;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Filters that are pushed into the decoder, against Spark's own on the same rows. */
class FiltersIT extends SparkTest {
  private static final String LAYOUT =
      "k text(1), t text(3), c cstring(2), x bytes(1), i int32 null 2, l int64, u uint64, p packed(2) scale 1, z zoned(2), f float32, d float64, h float16, r real(4), b bool, "
          + "day number(8) as date 'yyyyMMdd' null 0, at int32 as timestamp seconds, ntz text(10) as timestamp 'yyyyMMddHH', s struct<n int8, w text(1)> when k = 'A', held int8 when k = 'B' carry, a int8[1] when k != 'A'";

  private static final Map<String, List<String>> LITERALS =
      new TreeMap<>(
          Map.ofEntries(
              Map.entry("k", List.of("'A'", "'a'", "''")),
              Map.entry(
                  "t",
                  List.of("'ab'", "'AB'", "'a'", "''", "' a'", "'ab '", "'é'", "'日'", "'abcd'")),
              Map.entry("c", List.of("'a'", "''")),
              Map.entry("x", List.of("X'00'", "X'FF'", "X''")),
              Map.entry("i", List.of("-1", "0", "2", "2147483647")),
              Map.entry("l", List.of("0", "1", "-9223372036854775808", "9223372036854775807")),
              Map.entry("u", List.of("0", "1", "18446744073709551615")),
              Map.entry("p", List.of("0.1", "-1.2", "0.15", "0")),
              Map.entry("z", List.of("-1", "12", "0")),
              Map.entry("f", List.of("0F", "-0.0F", "1.5F", "float('NaN')", "float('-Inf')")),
              Map.entry("d", List.of("0D", "-0.0D", "1.5D", "double('NaN')")),
              Map.entry("h", List.of("0F", "1F", "float('NaN')")),
              Map.entry("r", List.of("1.5D", "0D")),
              Map.entry("b", List.of("true", "false")),
              Map.entry("day", List.of("DATE'2026-01-02'", "DATE'1582-10-10'")),
              Map.entry("at", List.of("timestamp_seconds(1)", "timestamp_seconds(-2147483648)")),
              Map.entry("ntz", List.of("TIMESTAMP_NTZ'2026-03-29 02:00:00'")),
              Map.entry("s.n", List.of("0", "1")),
              Map.entry("s.w", List.of("'a'")),
              Map.entry("held", List.of("0", "1")),
              Map.entry("s", List.of()),
              Map.entry("a", List.of())));

  private final Random random = new Random(19);

  @SafeVarargs
  private <T> T any(T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  /** With {@code damaged}, some of its values are bad. */
  private byte[] record(Charset charset, boolean damaged) {
    Function<String, byte[]> text =
        value ->
            (damaged && random.nextInt(25) == 0 ? "?".repeat(value.length()) : value)
                .getBytes(charset);
    return ByteBuffer.allocate(76)
        .put(any("A", "B", "a", " ").getBytes(charset))
        .put(
            Arrays.copyOf(
                any("ab ", " ab", "AB ", "a  ", "   ", "abc", "é  ", "\ta\n").getBytes(charset), 3))
        .put(any("a\0", "\0b", "ab").getBytes(charset))
        .put(any((byte) 0, (byte) -1, (byte) 1))
        .putInt(any(-1, 0, 2, Integer.MAX_VALUE, Integer.MIN_VALUE))
        .putLong(any(0L, 1L, Long.MIN_VALUE, Long.MAX_VALUE))
        .putLong(any(0L, 1L, -1L, Long.MIN_VALUE))
        .putShort((short) (int) any(0x001C, 0x012D, 0x000C, 0x002C, damaged ? 0xFFFF : 0x000D))
        .put(text.apply(any("-1", "12", "  ", "00")))
        .putFloat(any(0f, -0f, 1.5f, Float.NaN, Float.NEGATIVE_INFINITY, -2f))
        .putDouble(any(0d, -0d, 1.5, Double.NaN, 2d))
        .putShort((short) (int) any(0, 0x8000, 0x3C00, 0x7E00))
        .put(text.apply(any(" 1.5", "-0.0", " NaN", "    ")))
        .put((byte) random.nextInt(damaged ? 3 : 2))
        .put(text.apply(any("20260102", "00000000", "15821010", "15821015")))
        .putInt(any(0, 1, Integer.MIN_VALUE))
        .put(text.apply(any("2026032902", "2026032903", " ".repeat(10))))
        .put((byte) random.nextInt(3))
        .put(any("a", "b").getBytes(charset))
        .put((byte) random.nextInt(3))
        .put((byte) random.nextInt(3))
        .array();
  }

  private String condition(int depth) {
    if (depth > 0 && random.nextBoolean()) {
      return any("(%s AND %s)", "(%s OR %s)", "NOT (%s AND %s)", "NOT (%s OR %s)")
          .formatted(condition(depth - 1), condition(depth - 1));
    }
    String column = random.nextInt(4) == 0 ? "t" : any(LITERALS.keySet().toArray(String[]::new));
    String[] literals = LITERALS.get(column).toArray(String[]::new);
    if (literals.length == 0 || random.nextInt(8) == 0) {
      return column + any(" IS NULL", " IS NOT NULL");
    }
    if (literals[0].startsWith("'") && random.nextInt(4) == 0) {
      return any("startswith(%s, %s)", "endswith(%s, %s)", "NOT startswith(%s, %s)")
          .formatted(column, any(literals));
    }
    return column
        + " "
        + any(
                "= %s",
                "= %s",
                "!= %s",
                "< %s",
                "<= %s",
                "> %s",
                ">= %s",
                "<=> %s",
                "IN (%s, %s)",
                "NOT IN (%s, %s)",
                "IN (%s, NULL)",
                "IS DISTINCT FROM %s")
            .formatted(any(literals), any(literals));
  }

  @ParameterizedTest
  @CsvSource({
    "FAILFAST, cp037, both, false",
    "PERMISSIVE, UTF-8, both, false",
    "DROPMALFORMED, ISO-8859-1, none, false",
    "PERMISSIVE, cp037, right, false",
    "FAILFAST, UTF-8, both, true"
  })
  void theRowsNeverDependOnWhatWasPushed(
      String mode, String charset, String trim, boolean collated) {
    assumeTrue(!collated || spark.version().startsWith("4"), "Collations came with Spark 4");
    ByteArrayOutputStream records = new ByteArrayOutputStream();
    IntStream.range(0, 150)
        .forEach(
            i -> records.writeBytes(record(Charset.forName(charset), !mode.equals("FAILFAST"))));
    DataFrameReader reader =
        read(
            "fixedlength",
            "layout",
            LAYOUT,
            "byteOrder",
            "big",
            "mode",
            mode,
            "encoding",
            charset,
            "trim",
            trim,
            "recordLength",
            76);
    String file = write("a", records.toByteArray());
    if (collated) {
      reader.schema(
          reader.load(file).schema().toDDL().replace("STRING", "STRING COLLATE UTF8_LCASE"));
    }
    Dataset<Row> pushed = reader.load(file).selectExpr("*", "_metadata.row_index n");
    spark.conf().set("spark.sql.codegen.wholeStage", false);
    List<String> conditions = Stream.generate(() -> condition(2)).limit(FULL ? 80 : 8).toList();
    // As columns, the conditions are Spark's alone.
    List<Row> truths =
        pushed
            .selectExpr(Stream.concat(conditions.stream(), Stream.of("n")).toArray(String[]::new))
            .collectAsList();
    List<String> all = rows(pushed);
    int spared = 0;
    for (int round = 0; round < conditions.size(); round++) {
      int column = round;
      Dataset<Row> query = pushed.where(conditions.get(round));
      assertThat(rows(query))
          .as(conditions.get(round))
          .isEqualTo(
              IntStream.range(0, all.size())
                  .filter(row -> Boolean.TRUE.equals(truths.get(row).get(column)))
                  .mapToObj(all::get)
                  .toList());
      spared +=
          plan(query).contains("BatchScan") && metric(query, "numOutputRows") < all.size() ? 1 : 0;
    }
    assertThat(spared)
        .as("queries in which the scan left rows out")
        .isGreaterThan(conditions.size() / 4);
  }

  @Test
  void aBadValueCountsOnlyInARowThatStaysOrInATestedField() {
    Dataset<Row> rows =
        read("lines", "layout", "k text(1), n number(1), m number(1)")
            .load(write("a", "A11\nB?2\nC33\n"));
    assertThat(rows(rows.where("k IN ('A', 'C')"))).containsExactly("A|1|1", "C|3|3");
    assertThat(rows(rows.where("m > 2"))).containsExactly("C|3|3");
    assertRefused(() -> rows.where("k = 'B'").collect(), "field n", "offset 5");
    assertRefused(() -> rows.where("n = 3").collect(), "field n", "offset 5");
    assertThat(scan(rows.where("m > 2")).scan().description()).contains("GreaterThan(m,2)");
  }

  @Test
  void keysOffsetsAndShortRecordsFollowTheRowsThatStay() throws IOException {
    String pairs =
        sequenceFile(
            "s",
            new IntWritable(1),
            new BytesWritable("A".getBytes(UTF_8)),
            new IntWritable(2),
            new BytesWritable("B".getBytes(UTF_8)));
    assertThat(rows(read("sequencefile", "layout", "k text(1)").load(pairs).where("k = 'B'")))
        .containsExactly("2|B");
    Dataset<Row> varying =
        read("variablelength", "framing", "varint", "layout", "k text(2), t text(2)")
            .load(write("v", "\4aabb\1b\3aab"));
    assertThat(rows(varying.where("t = 'b'").selectExpr("k", "_metadata.record_offset")))
        .containsExactly("aa|7");
    assertThat(rows(varying.where("t IS NULL"))).containsExactly("b|null");
    assertThat(
            rows(
                read("npy")
                    .load(ROOT + "/samples/tides.npy")
                    .where("port = 'Cork'")
                    .select("_metadata.row_index")))
        .containsExactly("1");
  }

  @Test
  void aCarriedMemberIsNullWhereItsStructIs() {
    Dataset<Row> read =
        read(
                "variablelength",
                "framing",
                "rdw",
                "layout",
                "kind text(1), body struct<h text(2) when kind = 'H' carry>")
            .load(write("a", "\0\7\0\0Hab\0\5\0\0D\0\7\0\0E.."));

    assertThat(rows(read)).containsExactly("H|{ab}", "D|null", "E|{ab}");
    assertThat(rows(read.where("body.h IS NULL"))).containsExactly("D|null");
  }

  @Test
  void aDayThatTheMachinesZoneOrCalendarSkipsIsFoundInFieldsAndFolders() {
    List<String> days =
        List.of("2011-12-30", "2011-12-31", "1582-10-10", "1582-10-15", "1850-01-01");
    days.forEach(day -> write("t/folder=" + day + "/a", day + "\n"));
    TimeZone zone = TimeZone.getDefault();
    TimeZone.setDefault(TimeZone.getTimeZone("Pacific/Apia"));
    try {
      Dataset<Row> read =
          read("lines", "layout", "field text(10) as date 'yyyy-MM-dd'").load(dir + "/t");
      for (String day : days) {
        for (String column : List.of("field", "folder")) {
          assertThat(rows(read.where(column + " = DATE'" + day + "'").selectExpr("string(field)")))
              .as(column)
              .containsExactly(day);
        }
      }
    } finally {
      TimeZone.setDefault(zone);
    }
  }

  @Test
  void aColumnWithACommentIsStillTestedFirst() {
    Dataset<Row> query =
        read("lines", "layout", "t text(1)")
            .schema("t string COMMENT 'kind'")
            .load(write("a", "a\nb\n"))
            .where("t = 'b'");

    assertThat(rows(query)).containsExactly("b");
    assertThat(metric(query, "numOutputRows")).isOne();
  }
}
