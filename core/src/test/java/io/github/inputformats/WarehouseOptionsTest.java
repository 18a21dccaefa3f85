package io.github.inputformats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.inputformats.internal.column.ColumnType.StructMember;
import io.github.inputformats.internal.format.fixedlength.FixedLengthFormat;
import io.github.inputformats.internal.format.lines.LineSettings;
import io.github.inputformats.internal.format.lines.LineWriter;
import io.github.inputformats.internal.format.lines.LinesFormat;
import io.github.inputformats.internal.io.read.Storage;
import io.github.inputformats.internal.layout.encode.RecordEncoder;
import io.github.inputformats.internal.layout.print.LayoutPrinter;
import io.github.inputformats.record.RecordCodec;
import io.github.inputformats.testing.Read;
import io.github.inputformats.testing.Records;
import io.github.inputformats.testing.Samples;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The options {@code flatten}, {@code fillers}, {@code decimalMark} and {@code finalLineSep}, both
 * ways.
 */
class WarehouseOptionsTest {
  @TempDir Path dir;

  private static Read fixed(Object... options) {
    return Read.of(new FixedLengthFormat(), options);
  }

  private static List<String> names(String layout) {
    return Records.schema("layout", layout, "flatten", true).columns().members().stream()
        .map(StructMember::name)
        .toList();
  }

  /** The rows of a file, after checking that they are written as the same bytes. */
  private String bothWays(Read read, String file) {
    Path path = Samples.write(dir, "a", file.getBytes(ISO_8859_1));
    List<byte[]> written = Records.encodeFile(read, RecordEncoder.Ending.FIXED, read.runRaw(path));
    assertThat(new String(Samples.concat(written.toArray(byte[][]::new)), ISO_8859_1))
        .isEqualTo(file);
    return read.run(path).values().toString();
  }

  @Test
  void aFlatColumnTakesAsManyNamesAsMakeItUnique() {
    assertThat(
            names(
                "id int8, home struct<at struct<city text(1), zip int8>>, work struct<at struct<city text(1)>, id int8>"))
        .containsExactly("id", "home_at_city", "zip", "work_at_city", "work_id");
    assertThat(names("n int8, items struct<qty int8, grid int8[2]>[2], rest int8[n]"))
        .containsExactly(
            "n", "qty_1", "grid_1_1", "grid_1_2", "qty_2", "grid_2_1", "grid_2_2", "rest");
    assertThat(names("qty_1 int8, t struct<qty int8>[2]"))
        .containsExactly("qty_1", "t_qty_1", "t_qty_2");
    assertThatThrownBy(() -> names("a_1 int8, A int8[1]"))
        .hasMessageContaining("a_1 and A would both be");
    assertThatThrownBy(() -> names("s struct<v int8[100000]>"))
        .hasMessageContainingAll("field s.v", "20000");
    assertThatThrownBy(
            () ->
                Records.schema(
                    "layout",
                    "k int8, a int8 when k = 1, b int8 when k = 2 under a",
                    "nest",
                    true,
                    "flatten",
                    true))
        .hasMessageContaining("flatten cannot be used beside nest");
  }

  @Test
  void slotsPastTheCountAreNullAndNullSlotsWithinItAreKept() {
    String copybook = "01 R. 05 N PIC 9. 05 T OCCURS 0 TO 3 DEPENDING ON N. 10 QTY PIC 99.";
    assertThat(
            bothWays(
                fixed("copybookText", copybook, "encoding", "US-ASCII", "flatten", true),
                "20102  " + "203    " + "0      "))
        .isEqualTo("[[2, 1, 2, null], [2, 3, null, null], [0, null, null, null]]");
  }

  @Test
  void anAlternativeOfOnlyNullsIsStillWritten() {
    assertThat(
            bothWays(
                fixed(
                    "flatten",
                    true,
                    "layout",
                    "k text(1), a struct<x number(1)> when k = 'A', b struct<y number(1)> at a when k = 'B'"),
                "A1B B2"))
        .isEqualTo("[[A, 1, null], [B, null, null], [B, null, 2]]");
  }

  @Test
  void aKeptFillerHasItsBytesWrittenBack() {
    String copybook =
        "01 R. 05 A PIC X. 05 FILLER PIC XX. 05 G. 10 FILLER PIC 9 OCCURS 2. 10 B PIC 9. 05 FILLER REDEFINES G PIC XXX. 05 PIC X.";
    Object[] options = {"copybookText", copybook, "encoding", "ISO-8859-1", "fillers", "keep"};
    assertThat(bothWays(fixed(options), "a \377x?7!"))
        .isEqualTo("[[a, 20ff, {FILLER_1=783f, B=7}, 21]]");
    assertThat(Records.schema(ArrayUtils.addAll(options, "flatten", true)).columns().members())
        .extracting(StructMember::name)
        .containsExactly("A", "FILLER_1", "G_FILLER_1", "B", "FILLER_2");
    Path lines = Samples.write(dir, "b", "a  x?7!\nb\n");
    assertThat(Read.of(new LinesFormat(), options).run(lines).values())
        .hasToString(
            "[[a, 2020, {FILLER_1=783f, B=7}, 21], [b, 2020, {FILLER_1=2020, B=null}, 20]]");
    assertThatThrownBy(
            () -> Read.of(new LinesFormat(), options).with(Map.of("encoding", "UTF-8")).run(lines))
        .hasMessageContaining("widths=bytes");
  }

  @Test
  void aKeptFillerThatIsSkippedOrNullIsWrittenAsItsValue() {
    String copybook =
        "01 R. 05 A PIC X. 05 FILLER PIC 9(2) VALUE 7. 05 FILLER PIC X OCCURS 3 VALUE 'Q'. 05 FILLER PIC S9(3) COMP-3 VALUE 5. 05 FILLER PIC 9.";
    Object[] options = {"copybookText", copybook, "encoding", "US-ASCII", "fillers", "keep"};
    byte[] expected = {'a', '0', '7', 'Q', 'Q', 'Q', 0, 0x5C, '0'};
    String skips = "FILLER_1 skip, FILLER_2 skip, FILLER_3 skip, FILLER_4 skip";
    assertThat(Records.encode(List.of("a"), ArrayUtils.addAll(options, "clauses", skips)))
        .isEqualTo(expected);
    RecordCodec codec =
        new RecordCodec(
            Map.of(
                "copybookText",
                copybook,
                "encoding",
                "US-ASCII",
                "fillers",
                "keep",
                "writeNulls",
                "initial"),
            Read.CONF);
    assertThat(codec.encode(Map.of("A", "a"))).isEqualTo(expected);
  }

  @Test
  void keepingFillersRenamesNoOtherColumn() {
    String copybook = "01 R. 05 FILLER PIC X. 05 FILLER. 49 FILLER PIC X. 49 Y PIC X. 49 Z PIC X.";
    Object[] options = {"copybookText", copybook, "encoding", "US-ASCII", "fillers", "keep"};
    assertThat(Records.schema(options).columns().members())
        .extracting(StructMember::name)
        .containsExactly("FILLER_2", "FILLER_1");
    Object[] pair = {
      "copybookText",
      "01 R. 49 FILLER PIC X. 49 Y PIC X.",
      "encoding",
      "US-ASCII",
      "fillers",
      "keep"
    };
    assertThat(bothWays(fixed(pair), "?y")).isEqualTo("[[3f, y]]");
    assertThat(bothWays(fixed(options), "!?yz")).isEqualTo("[[21, {FILLER_1=3f, Y=y, Z=z}]]");
  }

  @Test
  void aCommaInAValueIsADecimalMarkOnlyIfTheOptionSaysSo() {
    String copybook = "01 R. 05 A PIC 9. 88 OK VALUES 1,2. 05 B PIC X.";
    assertThatThrownBy(
            () ->
                Records.schema(
                    "copybookText", copybook, "encoding", "US-ASCII", "clauses", "B when OK"))
        .hasMessageContaining("OK");
  }

  @Test
  void aDecimalCommaIsReadAndWritten() {
    String layout = "a number(6,2), b real(6), c picture('Z.ZZ9,99-'), d number(5,1) implied 1";
    assertThat(bothWays(fixed("layout", layout, "decimalMark", ","), "-12,50  1,251.234,56-00017"))
        .isEqualTo("[[-12.50, 1.25, -1234.56, 1.7]]");
    String copybook =
        "01 R. 05 A PIC 9(3),99. 88 HALF VALUE 0,5. 05 B PIC X. 05 FILLER PIC 9,9 VALUE 1,5.";
    Object[] options = {
      "copybookText", copybook, "encoding", "US-ASCII", "decimalMark", ",", "clauses", "B when HALF"
    };
    assertThat(bothWays(fixed(options), "000,50x1,5")).isEqualTo("[[0.50, x]]");
    assertThat(LayoutPrinter.print(Records.schema("layout", layout, "decimalMark", ",")))
        .contains("'Z.ZZ9,99-'");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "number(4,1) | 12,5 | .",
        "real(4) | 12,5 | .",
        "picture('99,9') | 12,5 | .",
        "picture('Z.ZZ9,9') | 1.212,5 | .",
        "number(4,1) | 12.5 | ,",
        "real(4) | 12.5 | ,",
        "picture('Z9.9') | 12.5 | ,"
      })
  void theOtherMarkIsAnErrorThatNamesTheOption(String type, String text, String mark) {
    assertThatThrownBy(
            () -> Records.decode(text.getBytes(UTF_8), "layout", "a " + type, "decimalMark", mark))
        .hasMessageContaining("decimalMark");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16", "cp037"})
  void theLastLineMayHaveNoLineEnd(String charset) throws IOException {
    LineSettings settings =
        LineSettings.of(
            Read.parse(new LinesFormat(), "encoding", charset, "lineSep", "\r\n"),
            new Storage(Read.CONF));
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (LineWriter out = new LineWriter(settings, false, file)) {
      for (String line : List.of("", "a", "", "é")) {
        out.writeText(line.getBytes(UTF_8));
      }
    }
    assertThat(file.toString(Charset.forName(charset))).isEqualTo("\r\na\r\n\r\né");
    LineWriter endsEmpty = new LineWriter(settings, false, file);
    endsEmpty.writeText(new byte[0]);
    assertThatThrownBy(endsEmpty::close).hasMessageContaining("finalLineSep");
    LineWriter endsInMark = new LineWriter(settings, false, file);
    endsInMark.writeText(new byte[] {0x1A});
    assertThatThrownBy(endsInMark::close).hasMessageContaining("0x1A");
  }
}
