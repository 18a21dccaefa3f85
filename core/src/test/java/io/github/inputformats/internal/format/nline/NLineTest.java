package io.github.inputformats.internal.format.nline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.inputformats.error.CorruptFileException;
import io.github.inputformats.internal.io.compress.Compression;
import io.github.inputformats.testing.FormatContract;
import io.github.inputformats.testing.Read;
import io.github.inputformats.testing.Samples;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NLineTest extends FormatContract {
  private static Read nline(Object... options) {
    return Read.of(new NLineFormat(), options);
  }

  private static List<String> partitions(Read.Result result) {
    return result.tasks().stream()
        .map(task -> task.stream().map(row -> row.values().get(0).toString()).collect(joining(",")))
        .toList();
  }

  private static byte[] numbered(int from, int to) {
    return IntStream.range(from, to).mapToObj(i -> i + "\n").collect(joining()).getBytes(UTF_8);
  }

  @Override
  protected Read read() {
    return nline("linesPerPartition", 3);
  }

  @Override
  protected byte[] file(List<String> words) {
    return String.join("\n", words).getBytes(UTF_8);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1\n2\n3\n4\n5",
        "1\n2\n3\n4\n5\n",
        "1\r\n2\r\n3\r\n4\r\n5\r\n",
        "\uFEFF1\n2\n3\n4\n5"
      })
  void eachPartitionHasNLinesAndNoneIsEmpty(String text) {
    Samples.write(dir, "empty", "");
    Samples.write(dir, "a", text);
    assertThat(partitions(nline("linesPerPartition", 2).run(dir)))
        .containsExactly("1,2", "3,4", "5");
  }

  @Test
  void blankLinesCountAndSeparatorsAreHonoured() {
    assertThat(
            partitions(nline("linesPerPartition", 2).run(Samples.write(dir, "a", "\n2\n3\n4\n5"))))
        .containsExactly(",2", "3,4", "5");
    assertThat(
            partitions(
                nline("linesPerPartition", 2, "lineSep", "||")
                    .run(Samples.write(dir, "b", "1||2|||3"))))
        .containsExactly("1,2", "|3");
    assertThatThrownBy(() -> nline("linesPerPartition", 0))
        .hasMessageContaining("linesPerPartition");
    assertThatThrownBy(() -> nline("splittable", false).run(dir))
        .hasMessageContaining("splittable");
  }

  @ParameterizedTest
  @ValueSource(ints = {10, 1000, 100_000})
  void linesAreCountedAfterDecompression(int n) {
    Path file =
        Samples.write(
            dir,
            "a.gz",
            Samples.concat(
                Samples.compress(Compression.GZIP, numbered(0, 333)),
                Samples.compress(Compression.GZIP, numbered(333, 1000))));
    Read.Result result = nline("linesPerPartition", n).run(file);
    assertThat(result.tasks()).allSatisfy(task -> assertThat(task).hasSize(Math.min(n, 1000)));
    assertThat(result.firstColumn())
        .isEqualTo(IntStream.range(0, 1000).mapToObj(Integer::toString).toList());
  }

  @Test
  void tasksSeekIntoALargeFileAndNumberItsLines() {
    Path file =
        Samples.write(
            dir,
            "a",
            Samples.concat("h\nh\n".getBytes(UTF_8), numbered(0, 400_000), "f\n".getBytes(UTF_8)));
    Read.Result result =
        nline("linesPerPartition", 7001, "headerLines", 2, "footerLines", 1).run(file);
    assertThat(result.tasks().subList(0, result.tasks().size() - 1))
        .hasSize(57)
        .allMatch(task -> task.size() == 7001);
    assertThat(result.rows())
        .hasSize(400_000)
        .allMatch(row -> row.values().get(0).equals("" + row.index()));
  }

  @Test
  void linesPerRecordGroupsLinesAndCutsBetweenRecords() {
    Path file = Samples.write(dir, "a", numbered(0, 30_000));
    for (Read read :
        List.of(
            nline("linesPerRecord", 3, "maxPartitionBytes", 40_000),
            nline("linesPerRecord", 3, "linesPerPartition", 9000))) {
      Read.Result result = read.run(file);
      assertThat(result.tasks()).hasSizeGreaterThan(2);
      assertThat(result.rows())
          .hasSize(10_000)
          .allMatch(
              row ->
                  row.values()
                      .get(0)
                      .equals(
                          LongStream.range(0, 3)
                              .mapToObj(i -> "" + (3 * row.index() + i))
                              .toList()));
    }
    assertThatThrownBy(() -> nline("linesPerRecord", 7).run(file))
        .hasMessageContaining("5 of its 7 lines");
    assertThatThrownBy(() -> nline("linesPerRecord", 3, "linesPerPartition", 4).run(file))
        .hasMessageContaining("multiple");
  }

  @Test
  void aFileRewrittenAfterItsCountFails() {
    Path file = Samples.write(dir, "a", "abcd\n".repeat(10_000));
    assertThatThrownBy(
            () ->
                nline("linesPerPartition", 3000)
                    .run(
                        all -> all,
                        () -> Samples.write(dir, "a", "abcdefghi\n".repeat(5000)),
                        file))
        .hasMessageContaining("when they were counted");
  }

  @Test
  void plansJustPastTheLimitsAreRefused() {
    assertThatThrownBy(() -> nline().run(Samples.write(dir, "a", "\n".repeat(100_001))))
        .hasMessageContainingAll("100001 partitions", "maxPartitions");
    Path packed =
        Samples.write(
            dir,
            "b.gz",
            Samples.compress(
                Compression.GZIP, ("x".repeat(1 << 17) + "\n").repeat(129).getBytes(UTF_8)));
    assertThatThrownBy(() -> nline().run(packed))
        .hasMessageContainingAll("b.gz", "64 times", "linesPerPartition");
    assertThat(nline("linesPerPartition", 50).run(packed).tasks()).hasSize(3);
  }

  @Test
  void aFileReplacedAfterItsCountLosesAndDoublesNoLine() {
    Random random = new Random(2);
    for (int round = 0; round < 20; round++) {
      Path file = Samples.write(dir, "a", numbered(10_000, 20_000));
      int from = random.nextInt(9990, 10_001);
      try {
        assertThat(
                nline("linesPerPartition", 3000)
                    .run(all -> all, () -> Samples.write(dir, "a", numbered(from, 21_000)), file)
                    .firstColumn())
            .isEqualTo(IntStream.range(from, 21_000).mapToObj(Integer::toString).toList());
      } catch (CorruptFileException refusal) {
        assertThat(refusal).hasMessageContaining("when they were counted");
      }
    }
  }
}
