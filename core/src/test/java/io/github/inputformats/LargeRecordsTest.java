package io.github.inputformats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.inputformats.error.CorruptFileException;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.format.fixedlength.FixedLengthFormat;
import io.github.inputformats.internal.format.lines.LinesFormat;
import io.github.inputformats.internal.format.npy.NpyFormat;
import io.github.inputformats.internal.format.variablelength.VariableLengthFormat;
import io.github.inputformats.internal.scan.ReadOptions;
import io.github.inputformats.testing.Read;
import io.github.inputformats.testing.Samples;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Records that are costly to decode, in the tests' heap of 512 MiB. Each is read, or refused by a
 * limit.
 */
@Timeout(30)
class LargeRecordsTest {
  @TempDir Path dir;

  private static long count(Read read, Path file) {
    return read.count(file);
  }

  @Test
  void aLargeParentIsDecodedOnceForAllItsChildren() {
    ByteBuffer file =
        ByteBuffer.allocate(10_005 + 5 * 10_000)
            .putInt(10_005 << 16)
            .put((byte) 'P')
            .position(10_005);
    while (file.hasRemaining()) {
      file.putInt(5 << 16).put((byte) 'C');
    }
    assertThat(
            count(
                Read.of(
                    new VariableLengthFormat(),
                    "framing",
                    "rdw",
                    "layout",
                    "k text(1), t int8[*] when k = 'P' carry"),
                Samples.write(dir, "a", file.array())))
        .isEqualTo(10_001);
  }

  @Test
  void aLargeTreeIsReadOrRefusedByName() throws IOException {
    Read read =
        Read.of(
            new FixedLengthFormat(),
            "nest",
            true,
            "layout",
            "k int8, p bytes(15) when k = 1, c bytes(15) at p when k = 0 under p");
    byte[] parent = {1};
    assertThat(count(read, Samples.sparse(dir, "a", parent, 4 << 20))).isOne();
    Path large = Samples.sparse(dir, "b", parent, 100 << 20);
    assertThatThrownBy(() -> count(read, large))
        .hasMessageContainingAll("tree of records at offset 0", "half of the heap", "without nest");
    Path shortLines = Samples.write(dir, "d", "A\n" + "Px\n".repeat(600_000));
    assertThatThrownBy(
            () ->
                count(
                    Read.of(
                        new LinesFormat(),
                        "nest",
                        true,
                        "layout",
                        "k text(1), a text(1) when k = 'A', p text(1)[200] at a when k = 'P' under a"),
                    shortLines))
        .hasMessageContaining("without nest");
    Path tooLarge = Samples.sparse(dir, "c", parent, ReadOptions.DEFAULT_RECORD_LIMIT + 16);
    assertThatThrownBy(() -> count(read, tooLarge))
        .hasMessageContainingAll("tree of records at offset 0", "maxRecordBytes");
  }

  @Test
  void aLongLineWithAnAccentIsReadOrRefused() throws IOException {
    Read read = Read.of(new LinesFormat(), "layout", "k text(1), t text(*)");
    assertThat(count(read, Samples.sparse(dir, "a", "kéx".getBytes(UTF_8), 60 << 20))).isOne();
    Path longer = Samples.sparse(dir, "b", "kéx".getBytes(UTF_8), 110 << 20);
    assertThatThrownBy(() -> count(read, longer))
        .hasMessageContainingAll("half of the heap", "offset 0");
  }

  @Test
  void tooManyValuesAreRefusedBeforeTheyAreDecoded() throws IOException {
    byte[] header = Samples.npy("'|u1'", "(2, 16000000)", false, new byte[0]);
    Path array = Samples.sparse(dir, "a.npy", header, header.length + 32_000_000);
    assertThatThrownBy(() -> count(Read.of(new NpyFormat()), array))
        .hasMessageContainingAll("field value", "half of the heap");
    for (int mebibytes : new int[] {30, 15}) {
      Path record = Samples.sparse(dir, "b", new byte[0], mebibytes << 20);
      assertThatThrownBy(
              () ->
                  count(
                      Read.of(
                          new FixedLengthFormat(),
                          "recordLength",
                          mebibytes + "m",
                          "layout",
                          "s int8[*]"),
                      record))
          .hasMessageContaining(mebibytes == 30 ? "over 16777216 elements" : "half of the heap");
    }
    assertThat(
            count(
                Read.of(new FixedLengthFormat(), "recordLength", "8m", "layout", "s int8[*]"),
                Samples.sparse(dir, "c", new byte[0], 8 << 20)))
        .isOne();
  }

  @Test
  void aCutFileOfRecordsThatVaryGetsTheUsualSizeError() {
    assertThatThrownBy(
            () ->
                Read.of(new FixedLengthFormat(), "recordLength", 2, "layout", "s uint8[*]")
                    .run(Samples.write(dir, "a", new byte[3])))
        .isInstanceOf(CorruptFileException.class)
        .hasMessageContaining("1 byte left over");
  }

  @ParameterizedTest
  @ValueSource(ints = {300, 2000})
  @Timeout(10)
  void aLayoutOfManyCountersDoesNotMakeSplittingSlow(int pairs) {
    String layout =
        IntStream.range(0, pairs)
            .mapToObj("n%d uint8, c%<d text(n%<d)"::formatted)
            .collect(joining(", "));
    int records = 2_000_000 / (4 * pairs);
    Path file = Samples.write(dir, "a", "\3abc".repeat(pairs * records));
    assertThat(
            Read.of(
                    new VariableLengthFormat(),
                    "framing",
                    "layout",
                    "layout",
                    layout,
                    "maxPartitionBytes",
                    "600k")
                .run(all -> StructOf.of(all.members().get(1)), () -> {}, file)
                .firstColumn())
        .hasSize(records)
        .containsOnly("abc");
  }

  @Test
  void anInterruptedReadStopsAndIsNotSkipped() {
    Path file = Samples.write(dir, "a", "a\n");
    assertThatThrownBy(
            () ->
                Read.of(new LinesFormat(), "ignoreCorruptFiles", true)
                    .run(all -> all, () -> Thread.currentThread().interrupt(), file))
        .hasMessageContaining("cancelled");
    assertThat(Thread.interrupted()).isTrue();
  }
}
