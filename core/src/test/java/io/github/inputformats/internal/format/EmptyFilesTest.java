package io.github.inputformats.internal.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.inputformats.error.CorruptFileException;
import io.github.inputformats.internal.format.fixedlength.FixedLengthFormat;
import io.github.inputformats.internal.format.lines.LinesFormat;
import io.github.inputformats.internal.format.variablelength.VariableLengthFormat;
import io.github.inputformats.internal.io.archive.Archives;
import io.github.inputformats.internal.io.compress.Compression;
import io.github.inputformats.internal.scan.ReadOptions;
import io.github.inputformats.testing.Read;
import io.github.inputformats.testing.Samples;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A transfer that fails at its start leaves a file of no bytes. */
class EmptyFilesTest {
  private static final String LAYOUT = "k text(1), v text(1)";
  private static final Read FIXED = Read.of(new FixedLengthFormat(), "layout", LAYOUT);
  private static final Read LINES = Read.of(new LinesFormat(), "layout", LAYOUT);
  private static final Read VARIABLE =
      Read.of(new VariableLengthFormat(), "layout", LAYOUT, "framing", "rdw");

  @TempDir Path dir;

  /** Each read whose options say that a file holds something. */
  static Stream<Read> demandingReads() {
    List<Map<String, String>> ofAll =
        List.of(
            Map.of("header", "h text(1)"),
            Map.of("footer", "f text(1)"),
            Map.of("layout", "k text(1), h text(1) when k = 'H' first"),
            Map.of("layout", "k text(1), t text(1) when k = 'T' last"));
    List<Map<String, String>> ofBinary =
        List.of(Map.of("headerBytes", "1"), Map.of("footerBytes", "1"));
    return Stream.of(
            Stream.of(FIXED, LINES, VARIABLE).flatMap(read -> ofAll.stream().map(read::with)),
            Stream.of(FIXED, VARIABLE).flatMap(read -> ofBinary.stream().map(read::with)),
            Stream.of(
                FIXED.with(Map.of("recordCount", "3")),
                FIXED.with(Map.of("headerBytes", "1", "partialRecord", "drop")),
                VARIABLE.with(Map.of("headerBytes", "1", "partialRecord", "drop")),
                LINES.with(Map.of("headerLines", "1")),
                LINES.with(Map.of("footerLines", "1")),
                Read.of(new LinesFormat(), "headerLines", 1)))
        .flatMap(reads -> reads);
  }

  private List<Path> emptyFiles() {
    return List.of(
        Samples.write(dir, "a", ""),
        Samples.write(dir, "a.gz", Samples.compress(Compression.GZIP, new byte[0])),
        Samples.write(dir, "a.bz2", Samples.compress(Compression.BZIP2, new byte[0])),
        Samples.write(dir, "a.zip", Samples.zip(Map.of("a", new byte[0]))));
  }

  @ParameterizedTest
  @MethodSource("demandingReads")
  void anEmptyFileIsCorruptIfItShouldHoldSomething(Read demanding) {
    for (Read read : List.of(demanding, demanding.onStore())) {
      for (Path file : emptyFiles()) {
        Read opening = read.with(Archives.OPTION, "auto");
        assertThatThrownBy(() -> opening.run(file), "%s", file)
            .isInstanceOf(CorruptFileException.class)
            .hasMessageContaining(file.toString());
        assertThat(opening.with(ReadOptions.IGNORE_CORRUPT, true).run(file).skippedFiles()).isOne();
      }
    }
  }

  @Test
  void anEmptyFileOfNothingButRecordsHasNoRows() {
    for (Read read : List.of(FIXED, LINES, VARIABLE, FIXED.with(Map.of("recordCount", "0")))) {
      for (Path file : emptyFiles()) {
        assertThat(read.with(Archives.OPTION, "auto").run(file).rows()).isEmpty();
      }
    }
  }

  @Test
  void whatEachCodecWritesForNoDataHasNoRows() {
    for (Samples.Packing packing : Samples.PACKINGS) {
      Path file =
          Samples.write(dir, "a" + packing.codec().extension(), packing.compress(new byte[0]));
      assertThat(LINES.run(file).rows()).as(packing.name()).isEmpty();
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"GZIP", "BZIP2", "DEFLATE"})
  void aFileOfNoBytesIsCutIfItsFormatMustStartWithAHeader(Compression codec) {
    Path file = Samples.write(dir, "a" + codec.extension(), "");
    for (Read read : List.of(FIXED, LINES, VARIABLE)) {
      assertThatThrownBy(() -> read.run(file))
          .isInstanceOf(CorruptFileException.class)
          .hasMessageContaining(codec + " data is cut");
    }
  }
}
