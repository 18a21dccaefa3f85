package io.github.inputformats.internal.layout.encode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.inputformats.error.InputException;
import io.github.inputformats.testing.RandomLayouts;
import io.github.inputformats.testing.Read;
import io.github.inputformats.testing.Records;
import io.github.inputformats.testing.Samples;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RecordEncoderTest {
  private static Object comparable(Object value) {
    if (value instanceof Map<?, ?> members) {
      return comparable(new ArrayList<>(members.values()));
    }
    if (value instanceof List<?> list) {
      return list.stream().map(RecordEncoderTest::comparable).toList();
    }
    return value instanceof Long || value instanceof BigDecimal
        ? new BigDecimal(value.toString()).stripTrailingZeros()
        : Read.plain(value);
  }

  private static String hex(String layout, Object... row) {
    return HexFormat.of()
        .formatHex(Records.encode(Arrays.asList(row), "layout", layout, "byteOrder", "big"));
  }

  @Test
  void randomRowsOfRandomLayoutsReadBack() {
    RandomLayouts layouts = new RandomLayouts(new Random(6));
    for (int round = 0; round < 3000; round++) {
      RandomLayouts.Sample sample = layouts.fields(2);
      Object[] options = {
        "layout", sample.text(), "encoding", List.of("UTF-8", "cp037", "cp273").get(round % 3)
      };
      List<?> row = new ArrayList<>(((Map<?, ?>) sample.value().get()).values());
      assertThat(comparable(Records.raw(Records.encode(row, options), options)))
          .as(sample.text())
          .isEqualTo(comparable(row));
    }
  }

  @Test
  void knownBytes() {
    assertThat(
            hex(
                "a int16, b uint24 little, c packed(3) scale 2, d ibm32",
                -2L,
                1L,
                new BigDecimal("-123.45"),
                -5.0))
        .isEqualTo("fffe" + "010000" + "12345d" + "c1500000");
    assertThat(hex("a int8, b int8 at 2", 1L, 2L)).isEqualTo("010002");
    assertThat(
            new String(
                Records.encode(
                    Arrays.asList("a", -5L, null, new BigDecimal("1234"), -12L),
                    "layout",
                    "t text(2), n number(3) at 3, m number(2), p number(4,2), z zoned(3)"),
                UTF_8))
        .isEqualTo("a  -05  123401K");
  }

  @Test
  void whatDoesNotFitNamesFieldAndValue() {
    Map.<String, Object>of(
            "text(2)",
            "abc",
            "int8",
            128L,
            "uint8",
            -1L,
            "packed(2)",
            1000L,
            "number(2)",
            -10L,
            "int32 scale 1",
            new BigDecimal("0.25"),
            "float32",
            1e300,
            "ibm32",
            Double.NaN,
            "zoned(3)",
            1.5)
        .forEach(
            (type, value) ->
                assertThatThrownBy(() -> hex("v " + type, value))
                    .isInstanceOf(InputException.class)
                    .hasMessageContainingAll("field v", value.toString()));
    assertThatThrownBy(
            () -> Records.encode(List.of("€"), "layout", "v text(3)", "encoding", "cp037"))
        .hasMessageContaining("not in IBM037");
    assertThatThrownBy(
            () -> Records.encode(List.of("¥"), "layout", "v text(3)", "encoding", "Shift_JIS"))
        .hasMessageContaining("not in Shift_JIS");
    Stream.of("int8", "text(1)", "int8[1]", "struct<n number(1)>")
        .forEach(
            type ->
                assertThatThrownBy(() -> hex("v " + type, (Object) null))
                    .hasMessageContaining("null to field v"));
    assertThatThrownBy(() -> hex("v int8[2]", List.of(1L))).hasMessageContaining("2 slots");
  }

  @Test
  void overlappingFieldsMustAgreeOrBeNull() {
    String layout = "whole int16, low uint8 at 1";
    assertThat(hex(layout, 258L, 2L)).isEqualTo("0102");
    assertThat(hex(layout, 258L, null)).isEqualTo("0102");
    assertThat(hex(layout, null, 2L)).isEqualTo("0002");
    assertThatThrownBy(() -> hex(layout, 258L, 3L))
        .hasMessageContainingAll("3 to field low", "earlier field");
    assertThatThrownBy(() -> hex(layout, null, null)).hasMessageContaining("null to field whole");
    assertThat(hex("t text(2), n number(2) at 0", "7", 7L)).isEqualTo("3720");
  }

  @Test
  void whenAndLimitMustAgreeWithTheirFields() {
    String layout = "k text(1), n int8, v int8[2] limit n when k = 'A'";
    assertThat(hex(layout, "A", 1L, List.of(9L))).isEqualTo("41010900");
    assertThat(hex(layout, "B", 1L, null)).isEqualTo("42010000");
    assertThatThrownBy(() -> hex(layout, "B", 1L, List.of(9L)))
        .hasMessageContaining("read back as null");
    assertThatThrownBy(() -> hex(layout, "A", 2L, List.of(9L)))
        .hasMessageContaining("limit says 2");
    assertThatThrownBy(() -> hex(layout, "A", 1L, null)).hasMessageContaining("null to field v");
  }

  @ParameterizedTest
  @MethodSource("io.github.inputformats.testing.Samples#ebcdicPages")
  void bothEbcdicLineEndsAreWrittenBackAndSignsAsCAndD(Charset page) {
    Object[] options = {
      "layout", "t text(5), a zoned(2), b zoned(2), c zoned(2)", "encoding", page
    };
    List<Object> row = Records.raw(Samples.hex("C1 25 C2 15 C3 F1B3 F1A3 F1E3"), options);
    assertThat(row).endsWith(-13L, 13L, 13L);
    assertThat(Records.encode(row, options))
        .isEqualTo(Samples.hex("C1 25 C2 15 C3 F1D3 F1C3 F1C3"));
    assertThat(
            Records.decode(
                "a\nb".toUpperCase(Locale.ROOT).getBytes(page),
                "layout",
                "t text(3)",
                "encoding",
                page))
        .containsExactly("A\nB");
    assertThat(Records.decode(Samples.hex("25 C1 15 25"), "layout", "t text(4)", "encoding", page))
        .containsExactly("A");
  }

  @Test
  void aFloatIsWrittenExactlyWhereItsFieldCanHoldIt() {
    assertThat(hex("a int32, b int64", 1073741824f, 1767225600123456768d))
        .isEqualTo("40000000" + HexFormat.of().toHexDigits(1767225600123456768L));
    assertThat(hex("a packed(6) scale 3, b packed(2) scale 1", 1234567.875f, 0.1f))
        .isEqualTo("01234567875c" + "001c");
  }
}
