package io.github.inputformats.internal.format.lines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.inputformats.error.CorruptFileException;
import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.charset.Encodings;
import io.github.inputformats.internal.format.LayoutOptions;
import io.github.inputformats.internal.io.read.Storage;
import io.github.inputformats.testing.Read;
import io.github.inputformats.testing.Records;
import io.github.inputformats.testing.Samples;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Lines under a layout. */
class FixedWidthLinesTest {
  @TempDir Path dir;

  private static Read lines(Object... options) {
    return Read.of(new LinesFormat(), options);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "José 12ab\nAl   -3\n",
        "José 12ab\r\nAl   -3  \r\n",
        "\uFEFFJosé 12ab\nAl   -3",
        "\nJosé 12ab   \n  \n\nAl   -3\n\n\u001A",
        "José 12ab\rAl   -3\r"
      })
  void fixedWidthTextAsPeopleSaveIt(String text) {
    List<List<Object>> expected = List.of(List.of("José", 12L, "ab"), List.of("Al", -3L, ""));
    String layout = "name text(4), n number(3), tag text(2)";
    assertThat(lines("layout", layout).sweep(Samples.write(dir, "a", text)).values())
        .isEqualTo(expected);
    for (String charset : List.of("cp037", "windows-1252", "UTF-16")) {
      assertThat(
              lines("layout", layout, "encoding", charset)
                  .run(
                      Samples.write(
                          dir, "b", text.replace("\uFEFF", "").getBytes(Charset.forName(charset))))
                  .values())
          .isEqualTo(expected);
    }
  }

  @Test
  void textPastTheLayoutIsBadWhateverIsSelected() {
    Path file = Samples.write(dir, "a", "é1\né2  x\n");
    Read read = lines("layout", "k text(1), n number(1)");
    assertThatThrownBy(() -> read.run(all -> ColumnType.StructOf.of(), () -> {}, file))
        .hasMessageContainingAll("offset 9", "bytes 78", "may lack a field");
    assertThat(read.with(LineOptions.EXTRA_TEXT, "ignore").run(file).rows()).hasSize(2);
    assertThat(read.with(LayoutOptions.MODE, "permissive").run(file).values().get(1))
        .containsExactly("é", 2L, "c3a932202078");
    assertThatThrownBy(() -> lines("layout", "n int8").run(file)).hasMessageContaining("binary");
  }

  @Test
  void aStrayBlankLineCannotPushAHeaderOrFooterAmongTheRows() {
    assertThatThrownBy(
            () ->
                lines("layout", "v text(5)", "footerLines", 1)
                    .run(Samples.write(dir, "a", "row\nTOTAL\n\n")))
        .hasMessageContainingAll("blank lines", "footerLines");
    assertThatThrownBy(
            () ->
                lines("layout", "v text(5)", "headerLines", 1)
                    .run(Samples.write(dir, "b", "\nNAME\nrow\n")))
        .hasMessageContainingAll("blank lines", "headerLines");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "cp037", "UTF-16", "Shift_JIS"})
  void everyCutOfTheLastLineInsideANumberIsRefused(String charset) {
    Read read =
        lines(
            "layout",
            "k text(1), n number(4), days struct<v zoned(3), f text(1)>[2]",
            "encoding",
            charset);
    String last = "B0123456x789y";
    for (int length = 1; length <= last.length(); length++) {
      String text = "A0001002x003y\n" + last.substring(0, length);
      Path cut = Samples.write(dir, "a", text.getBytes(Charset.forName(charset)));
      if (Set.of(1, 5, 8, 9, 12, 13).contains(length)) {
        assertThat(read.run(cut).rows()).hasSize(2);
        continue;
      }
      assertThatThrownBy(() -> read.run(all -> ColumnType.StructOf.of(), () -> {}, cut))
          .isInstanceOf(CorruptFileException.class)
          .hasMessageContainingAll("no line end", "inside a number");
      assertThat(read.following("ignoreCorruptFiles=true", cut).firstColumn()).containsExactly("A");
      assertThat(
              read.run(Samples.write(dir, "b", (text + "\n").getBytes(Charset.forName(charset))))
                  .rows())
          .hasSize(2);
    }
  }

  @Test
  void aNumberThatDoesNotApplyToTheLastLineIsNotCut() {
    Read read = lines("layout", "k text(1), note text(4), n number(4) at 1 when k = 'N'");
    assertThat(read.sweep(Samples.write(dir, "a", "N0001\nT12")).rows()).hasSize(2);
    assertThatThrownBy(() -> read.run(Samples.write(dir, "b", "N0001\nN12")))
        .hasMessageContaining("in field n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"number(6) scale 2", "zoned(6) scale 2", "number(5) scale -1"})
  void aShortNumberUnderAnImpliedPointIsBad(String type) {
    assertThatThrownBy(() -> lines("layout", "n " + type).run(Samples.write(dir, "a", "1234\n")))
        .hasMessageContainingAll("bad value in field n", "implied point");
  }

  @ParameterizedTest
  @CsvSource({"UTF-8,Zoë", "Shift_JIS,Zo漢", "x-IBM939,漢"})
  void aLineThatFitsOnlyInBytesNeedsWidths(String charset, String name) {
    Path file =
        Samples.write(
            dir, "a", ("Al   007\n" + name + " 123\n").getBytes(Charset.forName(charset)));
    for (Read read :
        List.of(
            lines("layout", "a text(5), n number(3)"),
            lines("layout", "a text(5), n number(3), blank text(9)", "mode", "permissive"),
            lines("copybookText", "05 A PIC X(5). 05 N PIC 9(3)."))) {
      Read encoded = read.with(Encodings.OPTION, charset);
      assertThat(encoded.following("widths=bytes", file).values().get(1)).startsWith(name, 123L);
      assertThat(encoded.following("widths=characters", file).rows()).hasSize(2);
    }
  }

  @Test
  void widthsNeedNotBeStatedWhereBothReadingsAgree() {
    assertThat(
            lines("layout", "n number(3), a text(4)")
                .run(Samples.write(dir, "a", "123Zoë\n"))
                .values())
        .containsExactly(List.of(123L, "Zoë"));
  }

  @ParameterizedTest
  @MethodSource("io.github.inputformats.testing.Samples#ebcdicPages")
  void everyEbcdicPageHasBothLineEndsAndTheSameSigns(Charset page) {
    Path file = Samples.write(dir, "a", Samples.hex("F4 C0 25 F4 D0 15 F4 C1 0D 25"));
    assertThat(lines("encoding", page, "copybookText", "05 N PIC S9(2).").run(file).firstColumn())
        .containsExactly(40L, -40L, 41L);
  }

  @Test
  void linesOfDoubleByteTextSplitAndAreCheckedWhereverBlocksEnd() {
    Read read =
        Read.of(
            new LinesFormat(),
            "encoding",
            "Shift_JIS",
            "widths",
            "bytes",
            "layout",
            "k text(1), h text(2) when k = 'H' carry, _ text(2)");
    assertThat(
            read.sweep(
                    Samples.write(
                        dir, "a", "H表\r\nD  ソ\r\nHカ\nD".getBytes(Charset.forName("Shift_JIS"))))
                .values())
        .hasToString("[[H, 表], [D, 表], [H, カ], [D, カ]]");
    Path broken = Samples.write(dir, "b", Samples.hex("486162 0A 4420202089 0A"));
    IntStream.range(1, 12)
        .forEach(
            block ->
                assertThatThrownBy(() -> read.inBlocksOf(block).run(broken))
                    .hasMessageContaining("at offset 8 are not valid"));
    assertThat(
            read.with(Encodings.OPTION, "GB18030")
                .run(Samples.write(dir, "c", Samples.hex("84319533 486162 0A")))
                .values())
        .hasToString("[[H, ab]]");
  }

  @Test
  void aLiteralInHexCannotMakeALineInvalid() {
    LineSettings settings =
        LineSettings.of(
            Read.parse(
                new LinesFormat(),
                "encoding",
                "Shift_JIS",
                "widths",
                "bytes",
                "layout",
                "k text(1), a text(2) null x'FFFF'"),
            new Storage(Read.CONF));
    byte[] line =
        new LineEncoder(settings, settings.decoding().columns())
            .encode(Records.values(Arrays.asList("k", null)));
    assertThatThrownBy(
            () -> new LineWriter(settings, true, OutputStream.nullOutputStream()).write(line))
        .hasMessageContaining("not valid Shift_JIS");
  }
}
