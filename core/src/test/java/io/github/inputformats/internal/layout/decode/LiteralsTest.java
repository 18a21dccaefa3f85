package io.github.inputformats.internal.layout.decode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.inputformats.internal.format.fixedlength.FixedLengthFormat;
import io.github.inputformats.internal.format.lines.LinesFormat;
import io.github.inputformats.internal.format.variablelength.VariableLengthFormat;
import io.github.inputformats.internal.layout.print.LayoutPrinter;
import io.github.inputformats.testing.Read;
import io.github.inputformats.testing.Records;
import io.github.inputformats.testing.Samples;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * A literal means the same in every clause, and in a block's decoders as in the measuring of one
 * record.
 */
class LiteralsTest {
  @TempDir Path dir;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "uint16 big|x'0800'|0800|0320",
        "uint16 little|x'0800'|0800|0008",
        "uint16 little|0x0800|0008|0800",
        "int16 big scale 1|x'FFFF'|FFFF|0001",
        "text(2)|x'4142'|4142|3431",
        "packed(2)|x'012F'|012F|012C",
        "zoned(2)|x'3132'|3132|2031",
        "bytes(2)|x'0A0B'|0A0B|0A0C",
        "float16 big|x'8000'|8000|0000",
        "uint16 big|(7, x'0800')|0007|0320"
      })
  void hexIsStoredBytesAndANumberWith0xIsANumber(
      String type, String literal, String matching, String other) {
    Path file = Samples.write(dir, "a", Samples.hex(matching + "07" + other + "09"));
    String test = literal.startsWith("(") ? "in " + literal : "= " + literal;
    String layout = "k %s, v uint8 when k %s".formatted(type, test);
    for (String text : List.of(layout, LayoutPrinter.print(Records.schema("layout", layout)))) {
      assertThat(Read.of(new FixedLengthFormat(), "layout", text).run(file).values())
          .extracting(row -> row.get(1))
          .containsExactly(7L, null);
    }
    assertThat(
            Read.of(
                    new FixedLengthFormat(),
                    "layout",
                    "k %s null %s, v uint8".formatted(type, literal))
                .run(file)
                .firstColumn())
        .map(Objects::isNull)
        .containsExactly(true, false);
    Path framed = Samples.write(dir, "b", Samples.hex(matching + "07" + other + matching + "08"));
    assertThat(
            Read.of(new VariableLengthFormat(), "framing", "layout", "layout", layout)
                .run(framed)
                .values())
        .extracting(row -> row.get(1))
        .containsExactly(7L, null, 8L);
  }

  @Test
  void hexNeedsNoValidValueAndServesACopybook() {
    assertThat(
            Records.decode(
                Samples.hex("0000C1"),
                "copybookText",
                "01 R. 05 N PIC S9(3) COMP-3. 05 T PIC X.",
                "encoding",
                "cp037",
                "clauses",
                "N skip, T when N = x'0000'"))
        .containsExactly("A");
  }

  @Test
  void aLiteralThatCouldNeverMatchIsRefused() {
    Map.of(
            "k uint16 big, v int8 when k = x'08'",
            "2 bytes in hex",
            "k int16 big, v int8 when k = 0xFFFF",
            "cannot hold",
            "k text(2), v int8 when k = 0x41",
            "x'",
            "k text(2) null 0x41",
            "x'",
            "k uint8 bits 0-3, v int8 when k = x'01'",
            "bits")
        .forEach(
            (layout, cause) ->
                assertThatThrownBy(() -> Records.layout("layout", layout))
                    .hasMessageContaining(cause));
    assertThatThrownBy(
            () ->
                Read.of(new LinesFormat(), "layout", "k text(1) null x'80'")
                    .run(Samples.write(dir, "a", "é")))
        .hasMessageContaining("widths=bytes");
  }
}
