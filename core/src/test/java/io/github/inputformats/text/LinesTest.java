package io.github.inputformats.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.inputformats.block.FileSlice;
import io.github.inputformats.block.ReadOptions;
import io.github.inputformats.block.RecordBlock;
import io.github.inputformats.block.SliceReader;
import io.github.inputformats.column.ColumnType;
import io.github.inputformats.compress.Compression;
import io.github.inputformats.decode.LayoutOptions;
import io.github.inputformats.option.Options;
import io.github.inputformats.storage.SourceFile;
import io.github.inputformats.testing.FormatContract;
import io.github.inputformats.testing.Read;
import io.github.inputformats.testing.Samples;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.io.Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LinesTest extends FormatContract {
  private static Read lines(Object... options) {
    return Read.of(new LineBlockFormat(), options);
  }

  @Override
  protected Read read() {
    return lines();
  }

  @Override
  protected byte[] file(List<String> words) {
    return (String.join("\r\n", words) + "\r\n").getBytes(UTF_8);
  }

  @Test
  void aSeparatorOfSeveralCharacters() {
    Read.Result result =
        lines("lineSep", "<|>").sweep(Samples.write(dir, "a", "a<|>bb<|><|>c<|d<|>e"));
    assertThat(result.firstColumn()).containsExactly("a", "bb", "", "c<|d", "e");
    assertThat(result.rows()).extracting(Read.Row::offset).containsExactly(0L, 4L, 9L, 12L, 19L);
    assertThat(lines("lineSep", "||").sweep(Samples.write(dir, "b", "x|||y||||z")).firstColumn())
        .containsExactly("x", "|y", "", "z");
  }

  @Test
  void randomTextAgreesWithHadoopsLineReaderAndLosesItsHeaderAndFooter() throws IOException {
    Random random = new Random(1);
    for (int round = 0; round < 60; round++) {
      String separator = round % 3 == 0 ? "é;" : null;
      String text =
          random
              .ints(random.nextInt(22), 0, 7)
              .mapToObj(i -> List.of("\r", "\n", "\r\n", "a", "bc", "é", ";").get(i))
              .collect(joining());
      List<Object> expected = new ArrayList<>();
      try (org.apache.hadoop.util.LineReader judge =
          new org.apache.hadoop.util.LineReader(
              new ByteArrayInputStream(text.getBytes(UTF_8)),
              separator == null ? null : separator.getBytes(UTF_8))) {
        for (Text line = new Text(); judge.readLine(line) > 0; ) {
          expected.add(line.toString());
        }
      }
      int header = random.nextInt(3);
      int footer = random.nextInt(3);
      Read read = lines("headerLines", header, "footerLines", footer);
      Path file = Samples.write(dir, "a", (round % 2 == 0 ? "\uFEFF" : "") + text);
      assertThat(
              (separator == null ? read : read.with(LineOptions.SEPARATOR, separator))
                  .sweep(file)
                  .firstColumn())
          .as("round %d", round)
          .isEqualTo(
              header + footer >= expected.size()
                  ? List.of()
                  : expected.subList(header, expected.size() - footer));
    }
  }

  @Test
  void anyCharset() {
    assertThat(
            lines("encoding", "UTF-16")
                .sweep(
                    Samples.write(
                        dir, "a", Samples.hex("FF FE 61 00 0A 00 0A 01 0A 00 41 0A 00 4E 0A 00")))
                .firstColumn())
        .containsExactly("a", "\u010A", "\u0A41\u4E00");
    assertThat(
            lines("encoding", "cp037")
                .sweep(Samples.write(dir, "b", Samples.hex("C1 15 C2 25 C3 0D 25 0A")))
                .firstColumn())
        .containsExactly("A", "B", "C", "\u008E");
    assertThat(lines("encoding", "cp037", "lineSep", "\n").sweep(dir.resolve("b")).firstColumn())
        .containsExactly("A", "B", "C\r", "\u008E");
    Path latin = Samples.write(dir, "c", Samples.hex("78 0A 63 61 66 E9 0A"));
    assertThat(lines("encoding", "ISO-8859-1").run(latin).firstColumn())
        .containsExactly("x", "café");
    assertThatThrownBy(() -> lines().run(latin))
        .hasMessageContainingAll(latin.toString(), "E9 at offset 5", "encoding");
    assertThatThrownBy(() -> lines("encoding", "Shift_JIS").run(latin))
        .hasMessageContainingAll("offset 5", "encoding");
  }

  @Test
  void eachFileLosesItsByteOrderMark() {
    Samples.write(dir, "a", "\uFEFFone\n");
    Samples.write(dir, "b", "\uFEFFtwo");
    Samples.write(dir, "c", "\uFEFF");
    assertThat(lines().run(dir).firstColumn()).containsExactly("one", "two");
    assertThatThrownBy(() -> lines("encoding", "latin1").run(dir))
        .hasMessageContaining("byte-order mark");
  }

  @Test
  void bzip2SplitsAnywhereNearItsBlocks() {
    for (int shift = 0; shift < 8; shift++) {
      List<String> expected =
          IntStream.range(0, 30_000)
              .mapToObj(i -> i == 0 ? "" : "n" + i)
              .collect(Collectors.toList());
      expected.set(0, "x".repeat(shift));
      Path file =
          Samples.write(
              dir,
              "a.bz2",
              Samples.compress(
                  Compression.BZIP2, (String.join("\r\n", expected) + "\r\n").getBytes(UTF_8)));
      for (long border : blockBorders(file)) {
        for (long cut = Math.max(1, border - 1); cut <= border + 1; cut++) {
          assertThat(readInTwo(file, cut)).as("shift %d, cut %d", shift, cut).isEqualTo(expected);
        }
      }
    }
  }

  private static List<Long> blockBorders(Path file) {
    List<Long> borders =
        lines()
            .with(ReadOptions.BLOCK_BYTES, 512)
            .with(ReadOptions.MAX_PARTITION_BYTES, file.toFile().length() - 1)
            .run(file)
            .rows()
            .stream()
            .map(Read.Row::offset)
            .distinct()
            .toList();
    assertThat(borders).hasSizeGreaterThan(2);
    return borders;
  }

  private static List<String> readInTwo(Path path, long cut) {
    SourceFile file = new SourceFile("file:" + path, path.toFile().length(), 0, false, List.of());
    List<String> lines = new ArrayList<>();
    try (SliceReader reader =
        new SliceReader(
            new LineFraming(Options.NONE),
            Options.NONE,
            List.of(FileSlice.of(file, 0, cut), FileSlice.of(file, cut, file.length())),
            Read.CONF)) {
      for (RecordBlock block = reader.next(); block != null; block = reader.next()) {
        for (int i = 0; i < block.count; i++) {
          lines.add(
              new String(block.bytes, block.starts[i], block.ends[i] - block.starts[i], UTF_8));
        }
      }
    }
    return lines;
  }

  @Test
  void joinedBzip2StreamsSplitAtEveryKindOfBorder() {
    List<String> parts = List.of("a\r", "\nb<|", "", ">c\n", "d\r", "e<|>", "f");
    Path file =
        Samples.write(
            dir,
            "a.bz2",
            Samples.concat(
                parts.stream()
                    .map(part -> Samples.compress(Compression.BZIP2, part.getBytes(UTF_8)))
                    .toArray(byte[][]::new)));
    for (int split = 5; split < file.toFile().length(); split += 7) {
      assertThat(lines("maxPartitionBytes", split).run(file).firstColumn())
          .containsExactly("a", "b<|>c", "d", "e<|>f");
      assertThat(lines("maxPartitionBytes", split, "lineSep", "<|>").run(file).firstColumn())
          .containsExactly("a\r\nb", "c\nd\re", "f");
    }
  }

  @Test
  void rowsBeforeDamageStayWhenItIsIgnored() {
    byte[] packed =
        Samples.compress(
            Compression.GZIP,
            IntStream.range(0, 1000).mapToObj(i -> i + "\n").collect(joining()).getBytes(UTF_8));
    Samples.write(dir, "a.gz", Arrays.copyOf(packed, packed.length - 12));
    Samples.write(dir, "b", "last");
    Read.Result result = lines("ignoreCorruptFiles", true).run(dir);
    assertThat(result.firstColumn())
        .hasSizeBetween(990, 1000)
        .startsWith("0", "1")
        .endsWith("last");
    assertThat(result.skippedFiles()).isOne();
  }

  @Test
  void splittableFalseGivesOneSliceUnderEitherName() {
    Path file = Samples.write(dir, "a", "1\n2\n3\n");
    assertThat(lines("maxPartitionBytes", 2).run(file).tasks()).hasSize(3);
    assertThat(lines("maxPartitionBytes", 2, "pydoop.input.issplitable", false).run(file).tasks())
        .hasSize(1);
  }

  @Test
  void aLineJustPastTheDefaultLimitIsRefusedInASmallHeap() throws IOException {
    Path file =
        Samples.sparse(
            dir, "long", "ok\n".getBytes(UTF_8), 3 + ReadOptions.DEFAULT_RECORD_LIMIT + 1);
    assertThatThrownBy(() -> lines().run(file))
        .hasMessageContainingAll("long", "offset 3", "maxRecordBytes");
    assertThat(
            lines("maxRecordBytes", 4).sweep(Samples.write(dir, "b", "\uFEFFabcd\r\nefgh")).rows())
        .hasSize(2);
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
        .hasMessageContainingAll("offset 9", "bytes 78", "extraText=ignore");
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
}
