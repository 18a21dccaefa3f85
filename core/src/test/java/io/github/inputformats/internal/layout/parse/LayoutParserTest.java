package io.github.inputformats.internal.layout.parse;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.format.fixedlength.FixedLengthFormat;
import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.layout.field.Endian;
import io.github.inputformats.testing.Read;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LayoutParserTest {
  private static Layout parse(String text) {
    return LayoutParser.parse(
        text, new LayoutDefaults(Optional.of(Endian.BIG), LayoutDefaults.PACKED));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "int8|tinyint",
        "uint8|smallint",
        "uint16|int",
        "uint24|int",
        "uint32|bigint",
        "uint56|bigint",
        "uint64|decimal(20,0)",
        "int128|decimal(38,0)",
        "int32 scale 2|decimal(10,2)",
        "int8 scale -1|smallint",
        "int64 scale -1|decimal(20,0)",
        "float32|float",
        "float16|float",
        "bool|boolean",
        "real(8)|double",
        "cstring(2)|string",
        "uint16 bits 0-6|tinyint",
        "uint16 bits 0-7|smallint",
        "int8[3][4]|array<array<tinyint>>",
        "number cols 3-12|bigint",
        "text(8) as date 'yyyyMMdd'|date",
        "int64 as timestamp millis|timestamp",
        "number(10) as timestamp 'yyyyMMddHH'|timestamp_ntz",
        "text(13) as timestamp 'yyyyMMddHHX'|timestamp",
        "ibm32|double",
        "number(9)|int",
        "zoned(10)|bigint",
        "number(19)|decimal(19,0)",
        "number(5,2)|decimal(7,2)",
        "packed(5)|int",
        "packed(3) scale 7|decimal(7,7)",
        "number(8) scale -2|bigint",
        "struct<a bytes(2)>[3]|array<struct<a:binary>>"
      })
  void aColumnHasTheSmallestTypeThatHoldsEveryValue(String type, String expected) {
    assertThat(parse("v " + type).root().fields().get(0).type().columnType()).hasToString(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "a int8,\\n  b flaot64|line 2, column 5|float64",
        "a double|column 3|float64",
        "a int8 b int8|column 8|comma",
        "a text|column 7|text(8)",
        "a text(0)|column 8|from 1",
        "a int8, A int8|column 9|already",
        "a int8[2] limit n|column 17|earlier field",
        "a text(1), b int8[2] limit a|column 28|whole number",
        "a text(1), b int8 when a = 'xy'|column 28|never match",
        "a float32 scale 2|column 3|scale",
        "a struct<b int8|column 16|'>'",
        "`a int8|column 1|never closed",
        "a int8 at 1 at 2|column 13|repeats",
        "a text(2000000000)[2000000000]|column 1|2 GiB",
        "a-b int8|column 2|back quotes",
        "a int8,,|column 8|field name",
        "a number(3) cols 1-4|column 3|width of 4",
        "a int8 cols 3-2|column 14|cols 2-3",
        "a int8 at 1 cols 2|column 13|contradicts",
        "a uint8 bits 4-8|column 3|no bit 8",
        "a text(1) bits 0|column 3|bits applies",
        "a uint8 null -1|column 14|never match",
        "a number(4) null 99999|column 18|never match",
        "a int16 null x'00'|column 15|2 bytes",
        "a int8 null 'NA'|column 13|plain number",
        "a struct<b int8> null 0|column 3|single values",
        "a text(6) as date 'yyMMdd'|column 19|from 1950",
        "a text(8) as date 'yyyymmdd'|column 19|MM is the month",
        "a text(8) as date 'YYYYMMdd'|column 19|YYYY is not a part",
        "a text(8) as date 'yyyyMd'|column 19|separator",
        "a text(12) as timestamp 'yyyyMMddhhmm'|column 25|HH counts to 24",
        "a int32 as date 'yyyy-MM-dd'|column 17|only digits",
        "a int32 as date seconds|column 17|counts days",
        "a float64 as timestamp seconds|column 24|whole number",
        "a cstring(4) right|column 3|right applies"
      })
  void anErrorPointsAtItsPlace(String layout, String place, String hint) {
    assertThatThrownBy(() -> parse(layout.replace("\\n", "\n")))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll(place, hint);
  }

  @Test
  void byteOrderIsRequiredOnlyWhereItMatters() {
    assertThat(
            LayoutParser.parse(
                    "a uint8, _ int32, b int16 big, c struct<d int32> little",
                    new LayoutDefaults(Optional.empty(), LayoutDefaults.PACKED))
                .width())
        .isEqualTo(11);
    assertThatThrownBy(
            () ->
                LayoutParser.parse(
                    "a int16", new LayoutDefaults(Optional.empty(), LayoutDefaults.PACKED)))
        .hasMessageContaining("byteOrder");
  }

  @Test
  void eachLimitHoldsAtItsValueAndRefusesJustPastIt() {
    IntFunction<String> nested = depth -> "s struct<".repeat(depth) + "a int8" + ">".repeat(depth);
    IntFunction<String> wide =
        count -> IntStream.range(0, count).mapToObj(i -> "f" + i + " int8").collect(joining(","));
    assertThat(parse(nested.apply(64)).width()).isOne();
    assertThat(parse(wide.apply(20_000)).width()).isEqualTo(20_000);
    assertThat(parse("a int8[16777216]").width()).isEqualTo(1 << 24);
    Stream.of(65, 100_000)
        .forEach(
            depth ->
                assertThatThrownBy(() -> parse(nested.apply(depth)))
                    .hasMessageContaining("over 64 deep"));
    assertThatThrownBy(() -> parse(wide.apply(20_001))).hasMessageContaining("over 20000 fields");
    assertThatThrownBy(() -> parse("a int8[16777217]"))
        .hasMessageContaining("over 16777216 values");
  }

  @Test
  void onlyANearNameIsSuggested() {
    assertThatThrownBy(() -> parse("a uuid"))
        .hasMessageContaining("The types are")
        .hasMessageNotContaining("Did you mean");
    assertThatThrownBy(() -> Read.of(new FixedLengthFormat(), "record_kind", "F"))
        .hasMessageContaining("Unknown option")
        .hasMessageNotContaining("Did you mean");
    assertThatThrownBy(() -> Read.of(new FixedLengthFormat(), "record_length", "1"))
        .hasMessageContaining("use recordLength");
    assertThatThrownBy(() -> Read.of(new FixedLengthFormat(), "recordLenght", "1"))
        .hasMessageContaining("Did you mean recordLength?");
  }

  @Test
  void aLayoutPastedFromAPageMayHaveNoBreakSpaces() {
    assertThat(parse("\uFEFFa\u00A0text(2),\u202F`b\u00A0c` int8"))
        .isEqualTo(parse("a text(2), `b\u00A0c` int8"));
    assertThat(parse("`b\u00A0c` int8").root().fields().get(0).name()).isEqualTo("b\u00A0c");
  }
}
