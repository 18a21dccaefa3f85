package io.github.inputformats.internal.option;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.inputformats.internal.format.fixedlength.FixedLengthFormat;
import io.github.inputformats.internal.format.lines.LinesFormat;
import io.github.inputformats.internal.format.npy.NpyFormat;
import io.github.inputformats.internal.scan.Format;
import io.github.inputformats.testing.Read;
import io.github.inputformats.testing.Samples;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptionHintsTest {
  @TempDir Path dir;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "false|endian|byteOrder=big|n int16|01|[[12337]]",
        "false|offset|headerBytes=4|t text(2)|headab|[[ab]]",
        "false|skiprows|headerBytes=4|t text(4)|headabcd|[[abcd]]",
        "true|skipRows|headerLines=1|t text(2)|head/ab|[[ab]]",
        "true|skip_header|headerLines=1|t text(2)|head/ab|[[ab]]",
        "false|skipfooter|footerBytes=4|t text(2)|abfoot|[[ab]]",
        "true|skip_footer|footerLines=1|t text(2)|ab/foot|[[ab]]",
        "false|itemsize|recordLength=4|t text(2)|ab..cd..|[[ab], [cd]]",
        "false|shape|dtype=\"(2,)<i2\"||0011|[[[12336, 12593]]]",
        "true|colspecs|layout=\"code text(2), n number(2)\"||ab12|[[ab, 12]]",
        "true|lineterminator|lineSep=\";\"||a;b|[[a], [b]]",
        "false|charset|encoding=cp037|t text(2)|ÁÂ|[[AB]]",
        "true|na_values|layout=\"n number(4) null 'NA'\"||NA/|[[null]]",
        "true|dateFormat|layout=\"day text(8) as date 'yyyyMMdd'\"||20260102|[[2026-01-02]]",
        "false|ignoreLeadingWhiteSpace|trim=right|t text(3)|` a `|[[ a]]",
        "true|on_bad_lines|mode=DROPMALFORMED|n number(1)|x/1|[[1]]"
      })
  void followingTheHintReadsTheFile(
      boolean isText, String name, String setting, String layout, String content, String rows) {
    Format format = isText ? new LinesFormat() : new FixedLengthFormat();
    assertThatThrownBy(() -> Read.of(format, name, "1"))
        .hasMessageContainingAll("Unknown option '" + name, setting)
        .hasMessageNotContainingAny("The options here", "Did you mean");
    String[] option = setting.replace("\"", "").split("=");
    Read read = Read.of(format, option[0], option[1]);
    Path file = Samples.write(dir, "data", content.replace('/', '\n').getBytes(ISO_8859_1));
    assertThat(read.with(layout == null ? Map.of() : Map.of("layout", layout)).run(file).values())
        .hasToString(rows);
  }

  @Test
  void someAreNoOptionHere() {
    Map.of("nrows", "Call limit", "usecols", "Call select", "delimiter", "format csv")
        .forEach(
            (name, hint) ->
                assertThatThrownBy(() -> Read.of(new LinesFormat(), name, "1"))
                    .hasMessageContaining(hint));
  }

  @Test
  void allOptionsAreListedOnlyWhereNoHintHolds() {
    assertThatThrownBy(() -> Read.of(new LinesFormat(), "layuot", "1"))
        .hasMessage("Unknown option 'layuot'. Did you mean layout?");
    assertThatThrownBy(() -> Read.of(new NpyFormat(), "endian", "big"))
        .hasMessageContaining("The options here are datetimes")
        .hasMessageNotContaining("byteOrder");
  }
}
