package io.github.inputformats.internal.format.variablelength;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.inputformats.error.CorruptFileException;
import io.github.inputformats.internal.format.fixedlength.FixedLengthFormat;
import io.github.inputformats.internal.io.compress.Compression;
import io.github.inputformats.internal.scan.ReadOptions;
import io.github.inputformats.testing.Frames;
import io.github.inputformats.testing.Read;
import io.github.inputformats.testing.Samples;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** {@code partialRecord=drop}, on files that end at any byte. */
class CutCapturesTest {
  @TempDir Path dir;

  private record Form(String options, Function<List<byte[]>, byte[]> framer) {}

  static Stream<Form> forms() {
    return Stream.of(
        new Form("framing;rdw", records -> Frames.rdw(records, 5)),
        new Form("framing;bdw", records -> Frames.bdw(records, 5, 3)),
        new Form("framing;fortran;byteOrder;big", Frames::fortran),
        new Form("framing;tfrecord", Frames::tfrecord),
        new Form("framing;varint", Frames::varint),
        new Form("prefix;n uint16 big skip;recordLength;n", Frames::shortPrefix));
  }

  @ParameterizedTest
  @MethodSource("forms")
  void everyWholeRecordIsKeptAtAnySplitSize(Form form) {
    Random random = new Random(1);
    List<byte[]> records =
        Stream.generate(
                () ->
                    Samples.hex(
                        random
                            .ints(random.nextInt(9), 0, 8)
                            .mapToObj(value -> "0" + value)
                            .collect(joining())))
            .limit(14)
            .toList();
    byte[] whole = form.framer().apply(records);
    Read read =
        Read.of(
            new VariableLengthFormat(),
            (Object[]) (form.options() + ";partialRecord;drop;maxRecordBytes;8").split(";"));
    for (int length = whole.length / 2; length <= whole.length; length++) {
      int cut = length;
      List<String> expected =
          IntStream.range(0, records.size())
              .filter(last -> form.framer().apply(records.subList(0, last + 1)).length <= cut)
              .mapToObj(last -> HexFormat.of().formatHex(records.get(last)))
              .toList();
      Path file = Samples.write(dir, "a", Arrays.copyOf(whole, cut));
      for (int split : new int[] {11, 17, 29, 47, 1000}) {
        assertThat(
                read.with(ReadOptions.MAX_PARTITION_BYTES, split)
                    .inBlocksOf(split)
                    .run(file)
                    .firstColumn())
            .as("%s bytes in splits of %s", cut, split)
            .isEqualTo(expected);
      }
      assertThat(
              read.run(
                      Samples.write(
                          dir,
                          "a.gz",
                          Samples.compress(Compression.GZIP, Arrays.copyOf(whole, cut))))
                  .firstColumn())
          .isEqualTo(expected);
    }
  }

  @Test
  void theErrorNamesItButALengthThatNoRecordMayHaveIsStillDamage() {
    Read read =
        Read.of(new VariableLengthFormat(), "prefix", "n uint32 big skip", "recordLength", "n");
    assertThat(
            read.following(
                    "partialRecord=drop",
                    Samples.write(dir, "a", Samples.hex("00000001 41 00000002 42")))
                .firstColumn())
        .containsExactly("41");
    assertThatThrownBy(
            () ->
                read.with(FixedLengthFormat.PARTIAL_RECORD, "drop")
                    .run(Samples.write(dir, "a", Samples.hex("00000001 41 7F000002 42"))))
        .isInstanceOf(CorruptFileException.class)
        .hasMessageNotContaining("partialRecord");
  }
}
