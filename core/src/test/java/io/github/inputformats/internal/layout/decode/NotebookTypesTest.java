package io.github.inputformats.internal.layout.decode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.inputformats.internal.layout.encode.RecordEncoder;
import io.github.inputformats.internal.scan.BlockDecoder;
import io.github.inputformats.internal.scan.Decoding;
import io.github.inputformats.testing.Records;
import io.github.inputformats.testing.Samples;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code as double}, {@code implied} and {@code bfloat16}, read and written. */
class NotebookTypesTest {
  private static Object read(String type, String text) {
    return Records.decode(text.getBytes(UTF_8), "layout", "v " + type).get(0);
  }

  private static String written(String type, Object value) {
    return new String(
        Records.encode(Collections.singletonList(value), "layout", "v " + type), UTF_8);
  }

  @Test
  void asDoubleIsTheNearestDoubleOfAnyNumberAndIsWrittenBack() {
    Random random = new Random(1);
    for (int round = 0; round < 3000; round++) {
      int digits = 1 + random.nextInt(30);
      int scale = random.nextInt(-2, 26);
      String stored =
          List.of("packed(16)", "zoned(31)", "int128 big").get(round % 3) + " scale " + scale;
      BigDecimal exact =
          new BigDecimal(new BigInteger(120, random).mod(BigInteger.TEN.pow(digits)), scale)
              .multiply(BigDecimal.valueOf(round % 2 * 2 - 1));
      byte[] record = Records.encode(List.of(exact), "layout", "v " + stored);
      List<Object> row = Records.decode(record, "layout", "v " + stored + " as double");
      assertThat(row).as(stored).containsExactly(Double.parseDouble(exact.toString()));
      if (digits <= 15 && scale <= 18) {
        assertThat(Records.encode(row, "layout", "v " + stored + " as double"))
            .as("%s in %s", exact, stored)
            .isEqualTo(record);
      }
    }
  }

  @Test
  void asDoubleKeepsTheOtherClauses() {
    assertThat(
            Records.decode(
                Samples.hex("D8F1 0762 3FC00000 07"),
                "byteOrder",
                "big",
                "layout",
                "a int16 scale 1 null -9999 as double, b int16 scale 2 as double, c float32 as double, d uint8 when b = 18.9"))
        .containsExactly(null, 18.9, 1.5, 7L);
    assertThat(
            Records.decode(
                "123".getBytes(UTF_8),
                "copybookText",
                "01 R. 05 V PIC 9V99.",
                "encoding",
                "ascii",
                "clauses",
                "V as double"))
        .containsExactly(1.23);
    assertThatThrownBy(() -> written("zoned(4) scale 1 as double", 0.25))
        .hasMessageContaining("round it first");
    Stream.of("text(2)", "bool", "struct<a int8>")
        .forEach(
            type ->
                assertThatThrownBy(() -> Records.layout("layout", "v " + type + " as double"))
                    .hasMessageContaining("is no number"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      ignoreLeadingAndTrailingWhitespace = false,
      value = {
        "number(6) implied 2|  1234|12.34|001234",
        "number(6) implied 2| 12.5 |12.50|001250",
        "number(6) implied 2|-5    |-0.05|-00005",
        "number(6) implied 2|12345.|12345.00|12345.",
        "number(6,3) implied 1 right| 1.234|1.234| 1.234",
        "number(6,3) implied 1 right|    12|1.200|    12",
        "zoned(4) implied 2|123J|-12.31|123J",
        "zoned(6) implied 3|1234.E|1234.500|1234.E",
        "number(3) implied 2|  0|0.00|000",
        "real(6) implied 2|  1234|12.34| 12.34",
        "real(4) implied 2|1234|12.34|1234",
        "real(6) implied 2|1234E2|1234.0|1234.0",
        "real(6) implied 2|12345.|12345.0|12345.",
        "real(4) implied 1|1.E9|1.0E9|1.E9"
      })
  void aWrittenPointStandsAndAnotherIsImplied(
      String type, String text, String value, String again) {
    Object found = read(type, text);
    assertThat(found).hasToString(value);
    assertThat(written(type, found)).isEqualTo(again);
    assertThat(read(type, again)).isEqualTo(found);
  }

  @Test
  void aNullCodeWithNoPointIsTheStoredOne() {
    for (String type : List.of("number(5) implied 2 null -9999", "real(5) implied 2 null -9999")) {
      assertThat(read(type, "-9999")).isNull();
      assertThat(written(type, null)).isEqualTo("-9999");
    }
    assertThatThrownBy(() -> read("number(5) implied 2", "1.234"))
        .hasMessageContaining("more decimal places");
    assertThatThrownBy(() -> Records.layout("layout", "v number(5) implied 2 scale 1"))
        .hasMessageContaining("contradicts");
  }

  @Test
  void everyBfloat16IsTheFirstHalfOfAFloat() {
    Decoding decoding = Records.decoding("layout", "v bfloat16 big");
    BlockDecoder decoder = decoding.decoder(decoding.columns());
    RecordEncoder encoder =
        new RecordEncoder(Records.schema("layout", "v bfloat16 big"), 2, decoding.columns());
    for (int bits = 0; bits <= 0xFFFF; bits++) {
      byte[] record = {(byte) (bits >> 8), (byte) bits};
      float expected = Float.intBitsToFloat(bits << 16);
      decoder.decode(Records.block(record, 2));
      assertThat(decoder.columns().get(0).value(0).equals(expected)).isTrue();
      assertThat(
              Float.isNaN(expected)
                  || Arrays.equals(encoder.encode(Records.values(List.of(expected))), record))
          .isTrue();
    }
    // Each of these lies halfway between two, and goes to the even one.
    assertThat(
            Records.encodeAll(
                List.of(List.of(1.00390625), List.of(1.01171875)), "layout", "v bfloat16 little"))
        .isEqualTo(Samples.hex("803F 823F"));
    assertThatThrownBy(() -> written("bfloat16 big", 3.4e38))
        .hasMessageContaining("overflows bfloat16");
  }
}
