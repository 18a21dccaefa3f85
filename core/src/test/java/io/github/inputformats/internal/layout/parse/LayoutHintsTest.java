package io.github.inputformats.internal.layout.parse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.inputformats.internal.format.fixedlength.FixedLengthFormat;
import io.github.inputformats.testing.Read;
import io.github.inputformats.testing.Records;
import io.github.inputformats.testing.Samples;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LayoutHintsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      value = {
        "a int8, b int8 when a %s 1;==;=;write = in place of ==;0102;[1, 2]",
        "a int8, b int8 when a %s 1;=>;>=;write >= in place of =>;0002;[0, null]",
        "a int8, b int8 when a = 0 %s a = 1;||;or;or for |;0102;[1, 2]",
        "a int8, b int8 when a > 0 %s a < 2;&&;and;and for &;0102;[1, 2]",
        "a uint8 bits %s;7-4;4-7;Write bits 4-7.;A1;[10]",
        "a uint8 bits %s;7:4;4-7;Write bits 4-7.;A1;[10]",
        "a text cols %s;1..2;1-2;Write cols 1-2.;6162;[ab]",
        "a int8 scale %s;0.001;3;write scale 3.;05;[0.005]",
        "a int8 scale %s;.01;2;write scale 2.;05;[0.05]",
        "a int8 scale %s;1e-3;3;write scale 3.;05;[0.005]",
        "a int8 scale %s;100;2;divide by 100, write scale 2.;05;[0.05]",
        "a int8 scale %s;100;-2;multiply by it, write scale -2.;05;[500]",
        "a int8 %s;scale 0.25;\"\";multiply the column by 0.25;05;[5]",
        "a number(2) implied %s;0.1;1;write implied 1.;3135;[1.5]",
        "a float32 null %s;NaN;'NaN';as in 'NaN';7FC00000;[null]",
        "a float64 null %s;nan;'nan';as in 'nan';FFF8000000000001;[null]",
        "a float32 null %s;-inf;'-inf';as in '-inf';FF800000;[null]",
        "a real(3) null %s;NaN;'NaN';as in 'NaN';4E614E;[null]",
        "a text(2) null %s;NA;'NA';as in 'NA';4E41;[null]",
        "%s];h struct<n int8>, v int8[h.n;n int8, v int8[n;out of its struct;0107;[1, [7]]"
      })
  void followingTheHintReadsTheRecord(
      String layout, String wrong, String right, String hint, String hex, String values) {
    assertThatThrownBy(() -> Records.layout("layout", layout.formatted(wrong), "byteOrder", "big"))
        .hasMessageContaining(hint);
    assertThat(
            Records.decode(Samples.hex(hex), "layout", layout.formatted(right), "byteOrder", "big"))
        .hasToString(values);
  }

  @Test
  void aSizeFromTheHeaderGoesInRecordLength(@TempDir Path dir) {
    String layout = "id int32, v float32[*]";
    String length = "4 + 4 * _header.d";
    for (String wrong :
        List.of("v float32[_header.d]", "v text(_header.d)", "v int8[4] limit _header.d")) {
      assertThatThrownBy(() -> Records.layout("layout", wrong))
          .hasMessageContaining("layout=\"%s\" with recordLength=\"%s\"", layout, length);
    }
    Path file = Samples.write(dir, "data", Samples.hex("02000000073F80000040000000"));
    Object[] options = {
      "header", "d int8", "layout", layout, "recordLength", length, "byteOrder", "big"
    };
    assertThat(Read.of(new FixedLengthFormat(), options).run(file).values())
        .hasToString("[[7, [1.0, 2.0]]]");
    assertThatThrownBy(() -> Records.layout("layout", "v int8 when _header.d = 1"))
        .hasMessageContaining("Test them in the query");
  }
}
