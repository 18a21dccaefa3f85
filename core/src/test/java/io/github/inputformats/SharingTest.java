package io.github.inputformats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.inputformats.error.CorruptFileException;
import io.github.inputformats.internal.format.fixedlength.FixedLengthFormat;
import io.github.inputformats.internal.format.keyvalue.KeyValueFormat;
import io.github.inputformats.internal.format.lines.LinesFormat;
import io.github.inputformats.internal.format.nline.NLineFormat;
import io.github.inputformats.internal.format.npy.NpyFormat;
import io.github.inputformats.internal.format.variablelength.VariableLengthFormat;
import io.github.inputformats.internal.io.compress.Compression;
import io.github.inputformats.internal.scan.ReadOptions;
import io.github.inputformats.testing.Frames;
import io.github.inputformats.testing.Read;
import io.github.inputformats.testing.Samples;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Tasks that share a file which cannot be split give what one task gives. */
class SharingTest {
  private static final List<byte[]> RECORDS =
      IntStream.range(0, 300)
          .mapToObj(i -> "%04d%s".formatted(i, "abcdefgh".substring(i % 8)).getBytes(UTF_8))
          .toList();
  private static final byte[] LINES =
      RECORDS.stream()
          .map(record -> new String(record, UTF_8) + "\r\n")
          .collect(joining())
          .getBytes(UTF_8);

  @TempDir Path dir;
  private final Random random = new Random(44);

  static Stream<Arguments> files() {
    byte[] numbers = new byte[2400];
    new Random(1).nextBytes(numbers);
    return Stream.of(
        Arguments.of(Read.of(new LinesFormat(), "headerLines", 2, "footerLines", 1), LINES),
        Arguments.of(
            Read.of(new LinesFormat(), "encoding", "UTF-16", "layout", "n number(4), t text(8)"),
            new String(LINES, UTF_8).getBytes(StandardCharsets.UTF_16)),
        Arguments.of(Read.of(new KeyValueFormat(), "separator", "e"), LINES),
        Arguments.of(Read.of(new NLineFormat(), "linesPerRecord", 4), LINES),
        Arguments.of(
            Read.of(
                new FixedLengthFormat(),
                "recordLength",
                8,
                "header",
                "h bytes(16)",
                "footer",
                "f bytes(8)"),
            numbers),
        Arguments.of(
            Read.of(new VariableLengthFormat(), "framing", "bdw"), Frames.bdw(RECORDS, 5, 7)),
        Arguments.of(
            Read.of(new VariableLengthFormat(), "framing", "tfrecord"), Frames.tfrecord(RECORDS)),
        Arguments.of(Read.of(new NpyFormat()), Samples.npy("'<i2'", "(300, 4)", false, numbers)),
        Arguments.of(Read.of(new NpyFormat()), Samples.npy("'<i2'", "(300, 4)", true, numbers)));
  }

  @ParameterizedTest
  @MethodSource("files")
  void underEveryCodecAndInAZipWhateverTheEstimate(Read read, byte[] content) {
    List<Path> files =
        new ArrayList<>(
            List.of(
                Samples.write(dir, "plain", content),
                Samples.write(dir, "a.zip", Samples.zip(Map.of("a", content)))));
    Samples.CODECS.forEach(
        codec ->
            files.add(
                Samples.write(dir, "a" + codec.extension(), Samples.compress(codec, content))));
    for (Path file : files) {
      List<Read.Row> expected = read.shared(file, 1, 1).rows();
      assertThat(expected).hasSizeGreaterThan(70);
      for (long estimate : new long[] {content.length / 20, content.length, 5L * content.length}) {
        Read.Result shared =
            read.inBlocksOf(1 + random.nextInt(500)).shared(file, estimate, 2 + random.nextInt(7));
        assertThat(shared.rows()).as("%s, as if of %s bytes", file, estimate).isEqualTo(expected);
      }
      assertThat(read.shared(file, content.length / 2, 3).tasks())
          .as("%s", file)
          .noneMatch(List::isEmpty);
    }
  }

  @Test
  void damageFailsOrIsSkippedAndCountedOnce() {
    byte[] packed = Samples.compress(Compression.GZIP, Frames.rdw(RECORDS, 99));
    Read read = Read.of(new VariableLengthFormat(), "framing", "rdw").inBlocksOf(64);
    for (int length : new int[] {5, packed.length / 3, packed.length / 2, packed.length - 3}) {
      Path file = Samples.write(dir, "a.gz", Arrays.copyOf(packed, length));
      assertThatThrownBy(() -> read.shared(file, 3700, 4)).isInstanceOf(CorruptFileException.class);
      Read ignoring = read.with(ReadOptions.IGNORE_CORRUPT, true);
      Read.Result shared = ignoring.shared(file, 3700, 4);
      assertThat(shared.rows()).isEqualTo(ignoring.run(file).rows());
      assertThat(shared.skippedFiles()).isOne();
    }
  }
}
