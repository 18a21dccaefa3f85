package io.github.inputformats.internal.format.edge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.inputformats.error.CorruptFileException;
import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.format.ExtraBytes;
import io.github.inputformats.internal.format.LayoutOptions;
import io.github.inputformats.internal.format.fixedlength.FixedLengthFormat;
import io.github.inputformats.internal.format.lines.LinesFormat;
import io.github.inputformats.internal.format.variablelength.VariableLengthFormat;
import io.github.inputformats.internal.io.compress.Compression;
import io.github.inputformats.internal.scan.ReadOptions;
import io.github.inputformats.testing.FormatContract;
import io.github.inputformats.testing.Read;
import io.github.inputformats.testing.Samples;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A file's own header and footer. The contract runs on files that say where their records lie. */
class EdgesTest extends FormatContract {
  /** Of splits and of blocks. */
  private static final int[] SIZES = {1, 5, 1000};

  private static final String HEADER =
      "_ text(1) expect 'H', start number(2), size number(1), n number(3)";

  @Override
  protected Read read() {
    return Read.of(
        new FixedLengthFormat(),
        "layout",
        "word text(4)",
        "header",
        HEADER,
        "headerBytes",
        "start",
        "recordLength",
        "size",
        "recordCount",
        "n");
  }

  @Override
  protected byte[] file(List<String> words) {
    int spare = words.size() % 3;
    return ("H%02d%d%03d".formatted(7 + spare, 4 + spare, words.size())
            + "h".repeat(spare)
            + words.stream().map(word -> word + "-".repeat(spare)).collect(joining()))
        .getBytes(UTF_8);
  }

  private List<Path> plainAndCompressed(String text) {
    return List.of(
        Samples.write(dir, "a", text),
        Samples.write(dir, "a.gz", Samples.compress(Compression.GZIP, text.getBytes(UTF_8))));
  }

  /** Each row with its hidden columns, the same under every split size. */
  private static List<String> withEdges(Read read, Path path) {
    return withEdges(read, path, SIZES);
  }

  private static List<String> withEdges(Read read, Path path, int[] sizes) {
    StructOf hidden = Edges.of(read.options()).columns();
    List<List<String>> results =
        IntStream.of(sizes)
            .mapToObj(
                size ->
                    read
                        .with(ReadOptions.MAX_PARTITION_BYTES, size)
                        .inBlocksOf(size)
                        .run(all -> all.and(hidden), () -> {}, path)
                        .values()
                        .stream()
                        .map(String::valueOf)
                        .toList())
            .distinct()
            .toList();
    assertThat(results).hasSize(1);
    return results.get(0);
  }

  @Test
  void eachRowHasItsOwnFilesHeaderAndWhatFollowsTheCountIsSkippedOnRequest() {
    Samples.write(dir, "a", "H074002aaaabbbbtrailing\nnotes\n");
    Samples.write(
        dir, "b.gz", Samples.compress(Compression.GZIP, "H095001..cccc.dddd.".getBytes(UTF_8)));
    Samples.write(dir, "c", "H074000");
    Stream.of("a", "b.gz")
        .forEach(
            name ->
                assertThatThrownBy(() -> read().run(dir.resolve(name)))
                    .isInstanceOf(CorruptFileException.class)
                    .hasMessageContaining("extraBytes=ignore"));
    assertThat(read().run(Samples.write(dir, "_end", "H074001aaaa\u001A")).firstColumn())
        .containsExactly("aaaa");
    assertThat(withEdges(read().with(ExtraBytes.OPTION, "ignore"), dir))
        .containsExactly(
            "[aaaa, {start=7, size=4, n=2}]",
            "[bbbb, {start=7, size=4, n=2}]",
            "[cccc, {start=9, size=5, n=1}]");
  }

  @Test
  void aCutExactlyBetweenRecordsIsNoticedAlsoByACount() {
    for (Path file : plainAndCompressed("H074003aaaabbbb")) {
      assertThatThrownBy(() -> read().run(all -> StructOf.of(), () -> {}, file))
          .isInstanceOf(CorruptFileException.class)
          .hasMessageContainingAll("should have 3 records", "but has 2.", "cut");
      Read.Result kept = read().with(ReadOptions.IGNORE_CORRUPT, true).run(file);
      assertThat(kept.firstColumn()).containsExactly("aaaa", "bbbb");
      assertThat(kept.skippedFiles()).isOne();
    }
  }

  @Test
  void besideAFooterTheCountIsExact() {
    Read read =
        Read.of(
            new FixedLengthFormat(),
            "layout",
            "v text(2)",
            "header",
            "n number(1)",
            "footer",
            "_ text(1) expect 'T', n number(1)",
            "footerBytes",
            3,
            "recordCount",
            "_footer.n - 2");
    for (Path file : plainAndCompressed("9aabbT4\n")) {
      assertThat(withEdges(read, file)).containsExactly("[aa, {n=9}, {n=4}]", "[bb, {n=9}, {n=4}]");
    }
    Map.of("9aabbccT4\n", "but has 3.", "9aabbcc", "footer has a bad value", "9T", "too few")
        .forEach(
            (text, cause) ->
                plainAndCompressed(text)
                    .forEach(
                        file ->
                            assertThatThrownBy(() -> read.run(file))
                                .isInstanceOf(CorruptFileException.class)
                                .hasMessageContaining(cause)));
  }

  @ParameterizedTest
  @CsvSource({
    "X074001aaaa, expected 'H'",
    "H034001aaaa, inside the 7 bytes",
    "H994001aaaa, 99",
    "H070001aaaa, at least 4",
    "H074-01aaaa, negative recordCount",
    "'H074   aaaa', field n is null",
    "H07, too few"
  })
  void anImpossibleHeaderIsCorruptInEveryMode(String text, String cause) {
    for (Path file : plainAndCompressed(text)) {
      assertThatThrownBy(() -> read().with(LayoutOptions.MODE, "PERMISSIVE").run(file))
          .isInstanceOf(CorruptFileException.class)
          .hasMessageContaining(cause);
    }
  }

  @Test
  void aHugeClaimAllocatesNothing() {
    Read read =
        Read.of(
            new FixedLengthFormat(),
            "header",
            "a uint64, b uint64, c uint64",
            "byteOrder",
            "big",
            "headerBytes",
            "a",
            "recordLength",
            "b",
            "recordCount",
            "c * 2");
    long[] claims = {24, 100 << 20, Integer.MAX_VALUE, 1L << 62, -1};
    for (int i = 0; i < 125; i++) {
      byte[] header =
          ByteBuffer.allocate(30)
              .putLong(claims[i % 5])
              .putLong(claims[i / 5 % 5])
              .putLong(claims[i / 25])
              .array();
      for (Path file :
          List.of(
              Samples.write(dir, "a", header),
              Samples.write(dir, "a.gz", Samples.compress(Compression.GZIP, header)))) {
        assertThatThrownBy(() -> read.run(file))
            .isInstanceOf(InputException.class)
            .hasMessageContaining(file.toString());
      }
    }
  }

  @Test
  void aHeaderMayVaryAndEveryKindOfValueIsRepeated() {
    Read read =
        Read.of(
            new FixedLengthFormat(),
            "layout",
            "v text(1)",
            "byteOrder",
            "big",
            "headerBytes",
            "n + 29",
            "header",
            "n uint8, i int32, wide uint128, none int8 null 0, pair struct<a int8>[2], day int40 as date days, name text(n)");
    Path file =
        Samples.write(
            dir,
            "a",
            Samples.hex(
                "02 00000007 00000000000000010000000000000000 00 0102 0000000001 4142 616263"));
    assertThat(withEdges(read, file))
        .hasSize(3)
        .allMatch(
            row ->
                row.endsWith(
                    "{n=2, i=7, wide=18446744073709551616, none=null, pair=[{a=1}, {a=2}], day=1970-01-02, name=AB}]"));
  }

  @Test
  void variableRecordsFollowAHeaderOfItsOwnLength() {
    Samples.write(dir, "a", Samples.hex("01 0141 024243 EE"));
    Samples.write(dir, "b", Samples.hex("03FFFF 0144 DD"));
    assertThat(
            withEdges(
                Read.of(
                    new VariableLengthFormat(),
                    "framing",
                    "varint",
                    "header",
                    "n uint8",
                    "headerBytes",
                    "n",
                    "footer",
                    "f bytes(1)",
                    "byteOrder",
                    "big"),
                dir))
        .containsExactly("[41, {n=1}, {f=ee}]", "[4243, {n=1}, {f=ee}]", "[44, {n=3}, {f=dd}]");
  }

  @Test
  void linesHaveTheirFirstAndLastHoweverTheyAreSaved() {
    Read read =
        Read.of(
            new LinesFormat(),
            "header",
            "name text(3), day text(8) as date 'yyyyMMdd'",
            "footer",
            "_ text(1) expect 'T', n number(2)");
    for (String text :
        List.of(
            "Zoë20260131 and more\na\nb\nT02\n",
            "\uFEFFZoë20260131\r\na\r\nb\r\nT02",
            "Zoë20260131\na\nb\nT02" + " ".repeat(9000) + "\n\u001A")) {
      for (Path file : plainAndCompressed(text)) {
        StructOf hidden = Edges.of(read.options()).columns();
        assertThat(
                read.with(ReadOptions.MAX_PARTITION_BYTES, 1 + text.length() / 9)
                    .run(all -> all.and(hidden), () -> {}, file)
                    .values()
                    .toString())
            .isEqualTo(
                "[[a, {name=Zoë, day=2026-01-31}, {n=2}], [b, {name=Zoë, day=2026-01-31}, {n=2}]]");
      }
    }
    for (String text :
        List.of(
            "Zoë20260131\na\nT01\n\n",
            "\n \nZoë20260131\r\na\r\nT01\r\n  \r\n\r\n\u001A",
            "Zoë20260131\na\nT01" + "\n".repeat(9000))) {
      // Each split reads the footer, so splits of one byte would read a long one thousands of
      // times.
      int[] sizes = text.length() > 1000 ? new int[] {97, 1 + text.length() / 9, 1 << 20} : SIZES;
      assertThat(withEdges(read, Samples.write(dir, "a", text), sizes))
          .containsExactly("[a, {name=Zoë, day=2026-01-31}, {n=1}]");
    }
    assertThatThrownBy(() -> read.run(Samples.write(dir, "a", "\n \n")))
        .isInstanceOf(CorruptFileException.class)
        .hasMessageContaining("only blank lines");
    assertThatThrownBy(() -> read.run(Samples.write(dir, "a", "Zoë20260131\na\nb\n")))
        .isInstanceOf(CorruptFileException.class)
        .hasMessageContaining("footer has a bad value");
    assertThatThrownBy(() -> read.run(Samples.write(dir, "a", "")))
        .hasMessageContaining("no lines, and so no header");
  }

  @Test
  void optionsThatContradictAreRefused() {
    Path file = Samples.write(dir, "a", "H074000");
    Map.of(
            "Did you mean start",
            read().with(BinaryEdges.HEADER_BYTES, "strat"),
            "layout needs 7",
            read().with(BinaryEdges.HEADER_BYTES, "2 * 3"),
            "Option header: Layout error",
            read().with(Edges.HEADER, "a int33"),
            "footer has one size",
            read().with(Edges.FOOTER, "a text(*)"),
            "beside partialRecord",
            read().with(FixedLengthFormat.PARTIAL_RECORD, "drop"),
            "headerLines is 0",
            Read.of(new LinesFormat(), "header", "a text(1)", "headerLines", 0))
        .forEach(
            (cause, read) -> assertThatThrownBy(() -> read.run(file)).hasMessageContaining(cause));
  }
}
