package io.github.inputformats.internal.format.variablelength;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.format.LayoutOptions;
import io.github.inputformats.internal.format.edge.BinaryEdges;
import io.github.inputformats.internal.scan.ReadOptions;
import io.github.inputformats.testing.Frames;
import io.github.inputformats.testing.Read;
import io.github.inputformats.testing.Samples;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Seeded files give the records that were put in them, at every size of split. */
class SplittingTest {
  private static final int LONGEST = 200;

  @TempDir Path dir;

  private record Way(Function<List<byte[]>, byte[]> framed, Object[] options) {
    Way(Function<List<byte[]>, byte[]> framed, String options) {
      this(framed, (Object[]) options.split(";"));
    }

    Read read() {
      return Read.of(new VariableLengthFormat(), options);
    }
  }

  private static final Way SPANNED = new Way(records -> Frames.rdw(records, 30), "framing;rdw");
  private static final List<Way> WAYS =
      List.of(
          new Way(records -> Frames.rdw(records, LONGEST), "framing;rdw"),
          SPANNED,
          new Way(Frames::fortran, "framing;fortran;byteOrder;big"),
          new Way(Frames::tfrecord, "framing;tfrecord"),
          new Way(Frames::varint, "framing;varint"),
          new Way(Frames::shortPrefix, "prefix;n uint16 big;recordLength;n"),
          new Way(Frames::shortPrefix, "framing;layout;layout;n uint16 big, value bytes(n)"));

  /**
   * Noise, zeros, descriptors that lead to each other for ever, and descriptors that lead to the
   * true ones.
   */
  private static List<byte[]> records(Random random, int kind, int count) {
    return IntStream.range(0, count)
        .mapToObj(
            i -> {
              byte[] record = new byte[kind == 2 ? 20 : random.nextInt(LONGEST + 1)];
              if (kind == 0) {
                random.nextBytes(record);
              }
              for (int at = 1; kind > 1 && at + 4 <= record.length; at += 5) {
                record[at + 1] = (byte) (kind == 2 ? 24 : record.length - at);
              }
              return record;
            })
        .toList();
  }

  private static int check(Read read, Path file, List<byte[]> records, IntStream sizes) {
    List<Read.Row> sequential = read.with(ReadOptions.SPLITTABLE, false).run(file).rows();
    assertThat(sequential.stream().map(row -> row.values().get(row.values().size() - 1)).toList())
        .isEqualTo(records.stream().map(Read::plain).toList());
    return sizes
        .map(
            size -> {
              Read.Result result =
                  read.with(ReadOptions.MAX_PARTITION_BYTES, size)
                      .inBlocksOf(1 + size % 5000)
                      .run(file);
              assertThat(result.rows()).as("splits of %d", size).isEqualTo(sequential);
              return (int) result.tasks().stream().filter(rows -> !rows.isEmpty()).count();
            })
        .max()
        .orElseThrow();
  }

  @Test
  void everyFramingSplitsOnceRecordsAreBounded() {
    Random random = new Random(15);
    for (Way way : WAYS) {
      int mostBusyTasks = 0;
      for (int kind = 0; kind < 4; kind++) {
        List<byte[]> records = records(random, kind, 200);
        int header = random.nextInt(600);
        int footer = random.nextInt(600);
        Path file =
            Samples.write(
                dir,
                "a",
                Samples.concat(new byte[header], way.framed().apply(records), new byte[footer]));
        Read read =
            way.read()
                .with(ReadOptions.MAX_RECORD_BYTES, LONGEST + 2)
                .with(BinaryEdges.HEADER_BYTES, header)
                .with(BinaryEdges.FOOTER_BYTES, footer);
        mostBusyTasks =
            Math.max(
                mostBusyTasks,
                check(
                    read,
                    file,
                    records,
                    IntStream.concat(IntStream.of(1), random.ints(6, 200, 6000))));
      }
      assertThat(mostBusyTasks).as(Arrays.toString(way.options())).isGreaterThan(10);
    }
  }

  @Test
  void descriptorWordsSplitWithNoOption() {
    Random random = new Random(16);
    List<byte[]> records = records(random, 0, 20_000);
    for (Way way : List.of(SPANNED, new Way(all -> Frames.bdw(all, 70, 300), "framing;bdw"))) {
      assertThat(
              check(
                  way.read(),
                  Samples.write(dir, "a", way.framed().apply(records)),
                  records,
                  IntStream.of(1, 300_001)))
          .isGreaterThan(5);
    }
  }

  @Test
  void aLayoutTellsRecordsOfOneLengthFromTheFalseChainsThatRepeatWithThem() {
    // From its second byte on, each descriptor and the zero after it are a descriptor too.
    List<byte[]> records = new ArrayList<>(Collections.nCopies(20_000, new byte[80]));
    Read read = Read.of(new VariableLengthFormat(), "framing", "rdw", "layout", "value bytes(80)");
    assertThat(
            check(
                read,
                Samples.write(dir, "a", Frames.rdw(records, 99)),
                records,
                IntStream.of(100_000)))
        .isGreaterThan(10);
    records.set(12_345, Samples.concat(new byte[80], new byte[] {1}));
    Path longer = Samples.write(dir, "a", Frames.rdw(records, 99));
    assertThatThrownBy(() -> read.with(ReadOptions.MAX_PARTITION_BYTES, 100_000).run(longer))
        .hasMessageContaining("past the layout's end");
    assertThat(
            read.with(ReadOptions.MAX_PARTITION_BYTES, 100_000)
                .with(LayoutOptions.MODE, "DROPMALFORMED")
                .run(longer)
                .rows())
        .hasSize(19_999);
  }

  @Test
  void damageFailsEverySplitReadThatItFailsUnsplit() {
    Random random = new Random(17);
    byte[] whole = SPANNED.framed().apply(records(random, 3, 60));
    Read read = SPANNED.read().with(ReadOptions.MAX_RECORD_BYTES, LONGEST);
    int failures = 0;
    for (int round = 0; round < 400; round++) {
      byte[] damaged = whole.clone();
      damaged[random.nextInt(damaged.length)] = (byte) random.nextInt(4);
      Path file = Samples.write(dir, "a", damaged);
      Optional<List<Read.Row>> unsplit = outcome(read, file);
      assertThat(
              outcome(read.with(ReadOptions.MAX_PARTITION_BYTES, random.nextInt(200, 900)), file))
          .isEqualTo(unsplit);
      failures += unsplit.isEmpty() ? 1 : 0;
    }
    assertThat(failures).isBetween(10, 390);
  }

  private static Optional<List<Read.Row>> outcome(Read read, Path file) {
    try {
      return Optional.of(read.run(file).rows());
    } catch (InputException refusal) {
      return Optional.empty();
    }
  }
}
