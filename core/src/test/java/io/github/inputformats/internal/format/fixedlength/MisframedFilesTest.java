package io.github.inputformats.internal.format.fixedlength;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.column.charset.Encodings;
import io.github.inputformats.internal.format.LayoutOptions;
import io.github.inputformats.internal.format.RecordLength;
import io.github.inputformats.internal.io.compress.Compression;
import io.github.inputformats.internal.scan.ReadOptions;
import io.github.inputformats.testing.Read;
import io.github.inputformats.testing.Samples;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Files that are not plain records are refused with a remedy that works, and look-alikes are read.
 */
class MisframedFilesTest {
  private static final String TWO_TEXTS = "a text(5), b text(5)";
  private static final String COPYBOOK = "01 R. 05 A PIC X(4). 05 N PIC S9(9) COMP.";

  @TempDir Path dir;

  private static Read fixed(Object... options) {
    return Read.of(new FixedLengthFormat(), options);
  }

  /** No option and no kind of query gets past the refusal. */
  private void assertAlwaysRefused(Read read, byte[] bytes, String cause) {
    for (Compression codec : List.of(Compression.NONE, Compression.GZIP)) {
      Path file = Samples.write(dir, "a" + codec.extension(), Samples.compress(codec, bytes));
      for (Read variant :
          List.of(
              read,
              read.with(ReadOptions.IGNORE_CORRUPT, true),
              read.with(FixedLengthFormat.PARTIAL_RECORD, "drop"))) {
        for (UnaryOperator<StructOf> select :
            List.<UnaryOperator<StructOf>>of(all -> all, all -> StructOf.of())) {
          assertThatThrownBy(
                  () ->
                      variant
                          .with(
                              LayoutOptions.MODE,
                              read.options().has(RecordLength.OPTION) ? "FAILFAST" : "PERMISSIVE")
                          .run(select, () -> {}, file))
              .hasMessageContaining(cause)
              .hasMessageNotContainingAny("headerBytes", "partialRecord", "ignoreCorruptFiles");
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "cp037", "cp1047", "UTF-16BE"})
  void linesAreRefusedHoweverTheLengthWasGiven(String name) {
    Charset charset = Charset.forName(name);
    int unit = Encodings.unitBytes(charset);
    Read read = fixed("layout", "a text(%d), b text(%<d)".formatted(5 * unit), "encoding", charset);
    Map.of(
            "a0000b0000\n",
            10,
            "a0000b0000\r\n",
            11,
            "a0000b\nab\n" + "a    b00\n",
            10,
            "ab\n",
            10,
            "a0000b0000cc\n",
            10)
        .forEach(
            (line, length) ->
                assertAlwaysRefused(
                    read.with(RecordLength.OPTION, length * unit),
                    line.repeat(110).getBytes(charset),
                    "format lines"));
  }

  @Test
  void theLengthThatIsOfferedReadsTheLines() {
    Path file = Samples.write(dir, "a", "a0000b0000\r\n".repeat(110));
    assertThat(fixed("layout", TWO_TEXTS).following("recordLength=12", file).values())
        .hasSize(110)
        .containsOnly(List.of("a0000", "b0000"));
  }

  @Test
  void aLineThatIsShortOnlyFarIntoTheFileIsRefused() {
    Path file =
        Samples.write(
            dir,
            "a",
            "a0000b0000\n".repeat(2000)
                + "a0000\nb000\na\na0000b00\n"
                + "ab\na0000b0000\na0000b0\n");
    assertThatThrownBy(() -> fixed("layout", TWO_TEXTS, "recordLength", 11).run(file))
        .hasMessageContainingAll("offset 22022", "format lines");
  }

  @Test
  void recordsThatHoldLineEndsOfTheirOwnAreRead() {
    Map.of(
            "a0000b000\n",
            TWO_TEXTS,
            "ab\ncdefgh\n",
            "a text(2), _ text(1), b text(6), _ text(1)",
            "line\nbreak",
            "v text(10)",
            "a\nb  c    " + "ab\nc d\ne  ",
            TWO_TEXTS,
            "0123456789".repeat(3) + "one\nbreak.",
            TWO_TEXTS)
        .forEach(
            (records, layout) ->
                assertThat(
                        fixed("layout", layout)
                            .run(Samples.write(dir, "a", records.repeat(60)))
                            .rows())
                    .hasSize(6 * records.length()));
  }

  @Test
  void descriptorWordsAreNamedAndSkippingThemWorks() {
    byte[] records = Samples.hex("000C0000 C1C2C3C4 00000007".repeat(4));
    assertAlwaysRefused(
        fixed("copybookText", COPYBOOK, "encoding", "cp037"), records, "framing=rdw");
    assertAlwaysRefused(
        fixed("copybookText", COPYBOOK, "encoding", "cp037", "recordLength", 12),
        records,
        "descriptor word");
    assertThat(
            fixed(
                    "copybookText",
                    COPYBOOK.replace("R.", "R. 05 FILLER PIC X(4)."),
                    "encoding",
                    "cp037")
                .run(Samples.write(dir, "b", records))
                .values())
        .hasSize(4)
        .containsOnly(List.of("ABCD", 7L));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "000A0000 C1C2C3C4C5C6 00060000 C1C2",
        "00060000 C1C2C3C4C5C6 00020000 C1C2",
        "00000600 C1C2C3C4C5C6 00000200 C1C2",
        "00140000 000A0000 C1C2C3C4C5C6 00060000 C1C2"
      })
  void recordsOfSeveralLengthsAreNamedInEveryUsualForm(String hex) {
    assertAlwaysRefused(
        fixed("copybookText", COPYBOOK, "encoding", "cp037"),
        Samples.hex(hex.repeat(40)),
        "descriptor word");
    assertAlwaysRefused(fixed("recordLength", 7), Samples.hex(hex.repeat(40)), "descriptor word");
  }

  @Test
  void smallIntegersAreNoDescriptorWords() {
    Random random = new Random(1);
    for (int round = 0; round < 400; round++) {
      ByteBuffer data =
          ByteBuffer.allocate(8 << round % 11)
              .order(round % 2 == 0 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
      while (data.hasRemaining()) {
        data.putInt(1 + random.nextInt(1 << round % 13));
      }
      Path file = Samples.write(dir, "a", data.array());
      assertThat(
              fixed(
                      "copybookText",
                      "05 A PIC S9(9) COMP. 05 B PIC S9(9) COMP.",
                      "encoding",
                      "cp037")
                  .run(file)
                  .rows())
          .hasSize(data.capacity() / 8);
      assertThat(fixed("recordLength", 12, "partialRecord", "drop").run(file).rows())
          .hasSize(data.capacity() / 12);
    }
    assertThat(
            fixed("layout", "a int32 little, b int32 little")
                .run(Samples.write(dir, "b", Samples.hex("000C0000 01000000 02000000".repeat(4))))
                .rows())
        .hasSize(6);
  }

  @Test
  void onlyRemediesThatTheFirstRecordsSupportAreOffered() {
    Read read = fixed("layout", "k text(1), n number(3)");
    Map.of(
            "A001B002C0",
            "partialRecord=drop",
            "hhA001B002",
            "headerBytes=2",
            "\uFEFFA001B002",
            "headerBytes=3",
            "A001B002\r\n\u001A",
            "footerBytes=3",
            "A001;B002;",
            "recordLength=5")
        .forEach(
            (text, remedy) -> {
              Path file = Samples.write(dir, "a", text);
              assertThat(read.following(remedy, file).values())
                  .containsExactly(List.of("A", 1L), List.of("B", 2L));
              assertThat(
                      catchThrowable(() -> read.run(file))
                          .getMessage()
                          .replace("ignoreCorruptFiles=", ""))
                  .containsOnlyOnce("=");
            });
  }
}
