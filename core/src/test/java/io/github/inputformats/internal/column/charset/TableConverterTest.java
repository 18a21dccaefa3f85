package io.github.inputformats.internal.column.charset;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.column.ColumnType;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The tables against the JDK's own coders, in every charset that extends ASCII. */
class TableConverterTest {
  static Stream<Charset> charsets() {
    return Charset.availableCharsets().values().stream().filter(Encodings::extendsAscii);
  }

  @ParameterizedTest
  @MethodSource("charsets")
  void randomBytesAreTheSameTextOrInvalidToo(Charset charset) {
    Random random = new Random(1);
    Utf8Converter converter = Utf8Converter.of(charset, Trim.BOTH);
    Column column = new Column(ColumnType.Scalar.STRING);
    column.reset(1);
    for (int round = 0; round < 3000; round++) {
      byte[] raw = new byte[random.nextInt(7)];
      for (int at = 0; at < raw.length; at++) {
        raw[at] =
            (byte)
                (random.nextInt(5) == 0
                    ? " \n\r0".charAt(random.nextInt(4))
                    : random.nextInt(0x60, 0x100));
      }
      CharBuffer text = CharBuffer.allocate(16);
      boolean isValid = !charset.newDecoder().decode(ByteBuffer.wrap(raw), text, true).isError();
      boolean[] refused = {false};
      column.starts[0] = 0;
      column.ends[0] = raw.length;
      converter.convert(raw, column, 1, (slot, position) -> refused[0] = true);
      assertThat(refused[0]).as("%s", HexFormat.of().formatHex(raw)).isNotEqualTo(isValid);
      assertThat(isValid || !converter.isSurelyValid(raw, 0, raw.length)).isTrue();
      if (isValid) {
        assertThat(column.value(0)).isEqualTo(text.flip().toString().trim());
        // A line end is never part of another character.
        assertThat(text.chars().filter(c -> c == '\n').count())
            .isEqualTo(IntStream.range(0, raw.length).filter(at -> raw[at] == '\n').count());
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"cp037, ñ", "ISO-8859-1, ñ", "GB18030, 😀"})
  void textThatIsGivenAwayIsNeverOverwritten(Charset charset, String rare) {
    Random random = new Random(2);
    Utf8Converter converter = Utf8Converter.of(charset, Trim.NONE);
    Column column = new Column(ColumnType.Scalar.STRING);
    List<String> expected = new ArrayList<>();
    List<Supplier<String>> kept = new ArrayList<>();
    for (int block = 0; block < 500; block++) {
      String text = "a".repeat(random.nextInt(8)) + rare.repeat(random.nextInt(2)) + block;
      byte[] raw = text.getBytes(charset);
      column.reset(1);
      column.starts[0] = 0;
      column.ends[0] = raw.length;
      converter.convert(raw, column, 1, (slot, position) -> fail(text));
      if (random.nextBoolean()) {
        assertThat(column.giveAwayBytes()).isTrue();
        ByteBuffer value =
            ByteBuffer.wrap(column.bytes, column.starts[0], column.ends[0] - column.starts[0]);
        kept.add(() -> UTF_8.decode(value).toString());
        expected.add(text);
      }
    }
    assertThat(kept.stream().map(Supplier::get)).containsExactlyElementsOf(expected);
  }

  @Test
  void textThatStaysInTheBlockIsNotGivenAway() {
    Column column = new Column(ColumnType.Scalar.STRING);
    column.reset(1);
    column.ends[0] = 2;
    Utf8Converter.of(UTF_8, Trim.NONE)
        .convert("ab".getBytes(UTF_8), column, 1, (slot, position) -> fail("valid"));
    assertThat(column.giveAwayBytes()).isFalse();
  }

  @Test
  void theUsualCodePagesAreAmongThemAndThoseWithShiftsAreNot() {
    assertThat(charsets().map(Charset::name))
        .contains("Shift_JIS", "windows-31j", "EUC-JP", "EUC-KR", "GBK", "GB18030", "Big5")
        .doesNotContain("UTF-8", "ISO-2022-JP", "x-windows-50220", "x-IBM939", "x-JIS0208");
  }
}
