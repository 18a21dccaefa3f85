package io.github.inputformats.internal.layout.decode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.column.Times;
import io.github.inputformats.internal.format.fixedlength.FixedLengthFormat;
import io.github.inputformats.internal.layout.decode.locate.FieldReader;
import io.github.inputformats.internal.layout.field.Field;
import io.github.inputformats.internal.layout.field.Real;
import io.github.inputformats.testing.Read;
import io.github.inputformats.testing.Records;
import io.github.inputformats.testing.Samples;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The types and clauses that turn stored values into what they mean. */
class MeaningsTest {
  private static Object text(String type, String stored) {
    return Records.decode(stored.getBytes(UTF_8), "layout", "v " + type).get(0);
  }

  private static List<Object> hex(String layout, String stored) {
    return Records.decode(Samples.hex(stored), "layout", layout, "byteOrder", "big");
  }

  private static String written(String layout, Object... row) {
    return new String(Records.encode(Arrays.asList(row), "layout", layout), UTF_8);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "real(8)|0.15+101|1.5E100",
        "real(8)|-1.5D-03|-0.0015",
        "real(4)|\"  12\"|12.0",
        "real(3)|+.5|0.5",
        "real(4)|-Inf|-Infinity",
        "real(3)|NaN|NaN",
        "real(2)|\"  \"|null",
        "real(6) null -1e30|-1E+30|null",
        "text(8) as date 'yyyyMMdd'|20240229|2024-02-29",
        "text(8) as date 'yyyyMMdd'|\"        \"|null",
        "text(8) as date 'yyyyMMdd' null 0|00000000|null",
        "number(6) as date 'yyMMdd' from 1950|\"   101\"|2000-01-01",
        "number(6) as date 'yyMMdd' from 1950|500101|1950-01-01",
        "text(9) as date 'dd-MMM-yy' from 1950|05-SEP-49|2049-09-05",
        "text(8) as date 'M/d/yyyy'|3/1/0001|0001-03-01",
        "text(7) as date 'yyyyDDD'|2024366|2024-12-31",
        "text(6) as date 'yyyyMM'|158210|1582-10-01",
        "text(26) as timestamp 'yyyy-MM-dd-HH.mm.ss.SSSSSS'|2026-03-29-02.30.00.000001|2026-03-29T02:30:00.000001",
        "text(22) as timestamp 'yyyy-MM-dd''T''HH:mmXXX'|2026-01-01T00:15-05:30|2026-01-01T05:45:00Z",
        "number(3) as timestamp nanos|-01|1969-12-31T23:59:59.999999Z",
        "number(2) as date days|-1|1969-12-31",
        "number(5) scale 1 null -9999|-9999|null",
        "number(5) scale 1 null -999.9|-9999|null",
        "number(5) scale 1 null -9999|-9998|-999.8",
        "number(6,1) null -99|\" -99.0\"|null",
        "number(4) null 'NA' null '-'|\" -  \"|null",
        "text(4) null ('NA', '')|\"  NA\"|null",
        "text(4) null 'NA'|NANA|NANA",
        "text(4) expect ('a', 'b')|\"b   \"|b"
      })
  void characters(String type, String stored, String expected) {

    assertThat(String.valueOf(text(type, stored))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "real(4)|1.5E|not a number",
        "real(4)|****|not a number",
        "real(3)|1 5|not a number",
        "real(1)|.|not a number",
        "real(5)|1e999|range of a double",
        "text(8) as date 'yyyyMMdd'|20230229|not a date",
        "text(8) as date 'yyyyMMdd'|19000229|not a date",
        "text(8) as date 'yyyyMMdd'|00000000|null clause",
        "text(8) as date 'yyyyMMdd'|\"2023011 \"|not a date",
        "text(9) as date 'yyyyMMdd'|202301011|not a date",
        "number(9) as date 'yyyyMMdd'|120230101|not a date",
        "number(9) as date 'yyyyMMdd'|-20230101|not a date",
        "text(7) as date 'yyyyDDD'|2023366|not a date",
        "text(12) as timestamp 'yyyyMMddHHmm'|202301012401|not a timestamp",
        "number(13) as timestamp seconds|1767225600000|check the unit",
        "number(25) as timestamp seconds|1000000000000000000000000|years 1 to 9999",
        "text(4) expect 'LASF'|LASX|expected 'LASF'",
        "number(1) expect 1|\" \"|expected '1'",
        "bool|A|0 or 1"
      })
  void badValues(String type, String stored, String problem) {
    assertThatThrownBy(() -> text(type, stored))
        .hasMessageContainingAll("bad value in field v", problem);
  }

  @Test
  void aRealIsTheDoubleThatTheJdkParses() {
    Random random = new Random(3);
    FieldReader probe =
        new FieldReader(
            new Field("v", 0, new Real(60, 0), 0, 0),
            Records.schema("layout", "v real(60)").reading());
    for (int round = 0; round < 200_000; round++) {
      double seed =
          Math.scalb(
              1 + random.nextDouble(),
              round % 3 == 0 ? random.nextInt(-1074, 1023) : random.nextInt(-70, 70));
      BigDecimal exact = new BigDecimal(seed);
      // Half of them lie at or beside the middle between two doubles.
      BigDecimal near =
          random.nextBoolean()
              ? exact
              : exact.add(new BigDecimal(Math.ulp(seed)).multiply(new BigDecimal("0.5")));
      String printed = near.round(new MathContext(1 + random.nextInt(30))).toString();
      assertThat(probe.read("%60s".formatted(printed).getBytes(UTF_8), 0).value(0))
          .as(printed)
          .isEqualTo(Double.valueOf(printed));
    }
  }

  @Test
  void everyDayIsTheOneThatTheJdkCounts() {
    for (int year = -500; year <= 10_000; year++) {
      for (int month = 1; month <= 12; month++) {
        assertThat(Times.firstDay(year, month))
            .isEqualTo(LocalDate.of(year, month, 1).toEpochDay());
      }
    }
  }

  @Test
  void binaryValues() {
    assertThat(hex("a float16, b float16, c float16, d float16", "3C00 8001 7BFF FC00"))
        .containsExactly(1f, -0x1p-24f, 65504f, Float.NEGATIVE_INFINITY);
    assertThat(
            hex(
                "a cstring(4), b cstring(2), c cstring(6) encoding 'UTF-16LE'",
                "4100FFFF 4243 4100 0001 0000"))
        .containsExactly("A", "BC", "AĀ");
    assertThat(hex("a uint16 bits 0-2, b int16 at 0 bits 12-15, c bool at 1 bits 7", "F085"))
        .containsExactly(5L, -1L, true);
    assertThat(
            hex(
                "a packed(2) null x'0000', b ibm32 null -9999.9, c bool null 255",
                "0000 C4270FE6 FF"))
        .containsOnlyNulls();
    assertThat(hex("m int8[2][3]", "010203 040506"))
        .containsExactly(List.of(List.of(1L, 2L, 3L), List.of(4L, 5L, 6L)));
    assertThat(hex("on bool, n int8 when on = true, m int8 when on = false", "01 02 03"))
        .containsExactly(true, 2L, null);
  }

  @Test
  void bitFieldsShareTheirBytesInAWrite() {
    String layout = "a uint8 bits 0-2, b uint8 at 0 bits 3-5 null 7, c bool at 0 bits 7";
    assertThat(Records.encode(List.of(5L, 2L, true), "layout", layout))
        .isEqualTo(Samples.hex("95"));
    assertThat(Records.encode(Arrays.asList(1L, null, false), "layout", layout))
        .isEqualTo(Samples.hex("39"));
    assertThat(Records.encode(List.of(1L, 0xF1L), "layout", "a uint8 bits 0-2, all uint8 at 0"))
        .isEqualTo(Samples.hex("F1"));
    assertThatThrownBy(() -> written(layout, 8L, 0L, true))
        .hasMessageContaining("overflows the field's 3 bits");
    assertThatThrownBy(() -> written("a uint8 bits 0-2, b uint8 at 0 bits 2-3", 4L, 0L))
        .hasMessageContaining("earlier field");
  }

  @Test
  void columnsCommentsAndAFinalComma(@TempDir Path dir) {
    String layout =
        "\uFEFF# from the data dictionary\r\nyear number cols 3-6, # it's 4 wide\r\nflags text[2] cols 7-8,\r\ntag text cols 1 null '#',\r\n";
    assertThat(
            Records.decode(
                "#.2026ab".getBytes(UTF_8), "layoutFile", Samples.write(dir, "a.layout", layout)))
        .containsExactly(2026L, List.of("a", "b"), null);
    assertThatThrownBy(() -> Records.layout("layoutFile", "a int8"))
        .hasMessageContainingAll("no such file", "use layout");
  }

  @Test
  void anExpectedValueIsCheckedUnselectedAndWrittenUnnamed(@TempDir Path dir) {
    String layout = "_ text(2) expect 'ID', n number(1), mark text(1) expect '!'";
    assertThat(written(layout, 5L, "!")).isEqualTo("ID5!");
    for (String stored : List.of("XX5!", "ID5?")) {
      Path file = Samples.write(dir, "a", stored);
      assertThatThrownBy(
              () ->
                  Read.of(new FixedLengthFormat(), "layout", layout)
                      .run(all -> StructOf.of(), () -> {}, file))
          .hasMessageContaining("not the expected");
    }
  }

  @Test
  void aValueThatWouldReadBackAsAnotherIsNotWritten() {
    Map.<String, Object>of(
            "number(5) null -9999",
            -9999L,
            "text(2) null 'NA'",
            "NA",
            "text(2) expect 'ab'",
            "cd",
            "cstring(4)",
            "a\0b",
            "real(6)",
            1.0 / 3,
            "float16 big",
            65520.0,
            "text(6) as date 'yyMMdd' from 1950",
            LocalDate.of(2050, 1, 1),
            "int64 big as timestamp seconds",
            Instant.ofEpochMilli(1),
            "text(8) as timestamp 'yyyyMMdd'",
            LocalDateTime.of(2026, 1, 1, 1, 0),
            "int64 big as timestamp nanos",
            Instant.parse("2300-01-01T00:00:00Z"))
        .forEach(
            (type, value) ->
                assertThatThrownBy(() -> written("v " + type, value), type)
                    .hasMessageContaining("to field v"));
  }

  @Test
  void writtenForms() {
    assertThat(
            written(
                "a number(5) right, b number(5) right, c number(6,2) right, d number(5) null -9999, e number(3) null 'NA'",
                12L,
                -3L,
                new BigDecimal("-0.5"),
                null,
                null))
        .isEqualTo("   12   -3 -0.50-9999 NA");
    assertThat(
            written(
                "a real(6), b real(4), c real(7), d real(9)", 0.1f, 0.125, -1.5e100, 1.234e-101))
        .isEqualTo("   0.1" + ".125" + " -15E99" + "1234E-104");
  }

  @Test
  void theZoneAndLocaleOfTheJvmChangeNothing() {
    TimeZone zone = TimeZone.getDefault();
    Locale locale = Locale.getDefault();
    String layout =
        "a text(20) AS TIMESTAMP 'dd MMM yyyy hh:mm a', b number(4) AS TIMESTAMP MILLIS, c real(6)";
    try {
      TimeZone.setDefault(TimeZone.getTimeZone("Europe/Paris"));
      for (String tag : List.of("tr", "ar-EG", "th-TH-u-ca-buddhist-nu-thai")) {
        Locale.setDefault(Locale.forLanguageTag(tag));
        List<Object> row =
            List.of(LocalDateTime.of(2026, 3, 29, 2, 30), Instant.ofEpochSecond(1), 1.5e-9);
        assertThat(written(layout, row.toArray())).isEqualTo("29 Mar 2026 02:30 AM10001.5E-9");
        assertThat(
                Records.decode("29 MAR 2026 02:30 am1000 15-10".getBytes(UTF_8), "layout", layout))
            .isEqualTo(row);
      }
    } finally {
      TimeZone.setDefault(zone);
      Locale.setDefault(locale);
    }
  }
}
