package io.github.inputformats.internal.format.lines;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.inputformats.error.CorruptFileException;
import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.format.keyvalue.KeyValueFormat;
import io.github.inputformats.internal.format.nline.NLineFormat;
import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.io.compress.Compression;
import io.github.inputformats.internal.scan.ReadOptions;
import io.github.inputformats.internal.scan.RecordBlock;
import io.github.inputformats.internal.scan.slice.FileSlice;
import io.github.inputformats.internal.scan.task.DecodedBlock;
import io.github.inputformats.internal.scan.task.Feed;
import io.github.inputformats.testing.FormatContract;
import io.github.inputformats.testing.Read;
import io.github.inputformats.testing.Samples;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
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
    return Read.of(new LinesFormat(), options);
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
      Read separated = separator == null ? read : read.with(LineOptions.SEPARATOR, separator);
      if (header + footer > expected.size()) {
        assertThatThrownBy(() -> separated.run(file))
            .isInstanceOf(CorruptFileException.class)
            .hasMessageContainingAll("its " + expected.size() + " lines", "headerLines");
      } else {
        assertThat(separated.sweep(file).firstColumn())
            .as("round %d", round)
            .isEqualTo(expected.subList(header, expected.size() - footer));
      }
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
            .inBlocksOf(512)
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
    SourceFile file =
        new SourceFile(
            "file:" + path, path.toFile().length(), path.toFile().lastModified(), false, List.of());
    List<String> lines = new ArrayList<>();
    try (Feed<DecodedBlock> blocks =
        lines()
            .spec(List.of(file), all -> all)
            .open(
                List.of(FileSlice.of(file, 0, cut), FileSlice.of(file, cut, file.length())),
                Read.CONF)) {
      for (DecodedBlock decoded = blocks.next(); decoded != null; decoded = blocks.next()) {
        RecordBlock block = decoded.records();
        for (int i = 0; i < block.count(); i++) {
          lines.add(
              new String(
                  block.bytes(), block.starts()[i], block.ends()[i] - block.starts()[i], UTF_8));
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

  @Test
  void aFileWithFewerLinesThanItsHeaderAndFooterIsCut() {
    Path file = Samples.write(dir, "a", "title\nnames");
    assertThat(lines("headerLines", 2).sweep(file).rows()).isEmpty();
    assertThat(lines("headerLines", 1, "footerLines", 1).sweep(file).rows()).isEmpty();
    for (Read read :
        List.of(
            lines("headerLines", 3),
            lines("footerLines", 3),
            lines("headerLines", 2, "footerLines", 1),
            Read.of(new NLineFormat(), "headerLines", 3))) {
      assertThatThrownBy(() -> read.with(ReadOptions.MAX_PARTITION_BYTES, 2).run(file))
          .hasMessageContaining("its 2 lines are fewer than headerLines");
      assertThatThrownBy(() -> read.run(Samples.write(dir, "empty", "")))
          .hasMessageContaining("its 0 lines are fewer than headerLines");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"a\nb\nEND\n\u001A", "a\r\nb\r\nEND\r\n\u001A\u001A", "a\nb\nEND\u001A"})
  void aFinalEndOfFileMarkIsNoLine(String text) {
    Path file = Samples.write(dir, "a", text);
    for (Read read :
        List.of(
            lines(),
            lines("layout", "v text(3)"),
            Read.of(new NLineFormat()),
            Read.of(new KeyValueFormat()))) {
      assertThat(read.with(LineOptions.FOOTER_LINES, 1).sweep(file).firstColumn())
          .containsExactly("a", "b");
    }
    assertThat(lines("layout", "v text(3)").sweep(file).firstColumn())
        .containsExactly("a", "b", "END");
  }

  @Test
  void aFileThatOnlyGrewStaysReadable() {
    for (Read read :
        List.of(
            lines("maxPartitionBytes", 9000),
            Read.of(new NLineFormat(), "linesPerPartition", 3000))) {
      Path file = Samples.write(dir, "a", "abcd\n".repeat(10_000));
      assertThat(
              read.run(all -> all, () -> Samples.write(dir, "a", "abcd\n".repeat(10_002)), file)
                  .rows())
          .hasSize(10_002);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
  void wideTextUnderAnotherEncodingIsRefusedEvenInACount(String charset) {
    Path file = Samples.write(dir, "a", "\uFEFFab\r\ncd\r\n".getBytes(Charset.forName(charset)));
    String swapped = charset.endsWith("LE") ? "UTF-16BE" : "UTF-16LE";
    for (Read read :
        List.of(
            lines(),
            lines("encoding", "latin1"),
            lines("encoding", "cp037"),
            lines("encoding", swapped))) {
      assertThatThrownBy(() -> read.run(all -> ColumnType.StructOf.of(), () -> {}, file))
          .hasMessageContaining("byte-order mark");
      assertThat(read.following("encoding to " + charset, file).firstColumn())
          .containsExactly("ab", "cd");
    }
  }

  @Test
  void onlyTextThatCannotBeWhatItSaysIsRefused() {
    assertThat(
            lines("encoding", "latin1")
                .run(Samples.write(dir, "a", Samples.hex("FF FE 61 0A")))
                .firstColumn())
        .containsExactly("ÿþa");
    Path unmarked = Samples.write(dir, "b", "ab\ncd\n".getBytes(StandardCharsets.UTF_16LE));
    assertThat(lines().following("encoding to UTF-16LE", unmarked).firstColumn())
        .containsExactly("ab", "cd");
    assertThat(lines("encoding", "UTF-8").run(unmarked).rows()).hasSize(3);
  }
}
