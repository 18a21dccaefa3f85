package io.github.inputformats.internal.io.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.format.fixedlength.FixedLengthFormat;
import io.github.inputformats.internal.format.lines.LinesFormat;
import io.github.inputformats.internal.format.npy.NpyFormat;
import io.github.inputformats.internal.format.variablelength.VariableLengthFormat;
import io.github.inputformats.internal.io.Parallel;
import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.io.Span;
import io.github.inputformats.internal.io.read.Storage;
import io.github.inputformats.internal.scan.ReadOptions;
import io.github.inputformats.testing.Read;
import io.github.inputformats.testing.Samples;
import io.github.inputformats.testing.Store;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.thirdparty.com.google.common.util.concurrent.Uninterruptibles;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Reading from a store that has no ETags, in the tests' heap of 512 MiB. */
@Timeout(60)
class FetcherTest {
  private static final int MIB = 1 << 20;

  @TempDir Path dir;

  @BeforeEach
  void reset() {
    Store.reset();
  }

  @AfterEach
  void nothingIsLeftRunning() {
    assertThat(Store.OPEN_NOW).hasValue(0);
    assertThat(FetchBudget.has(Runtime.getRuntime().maxMemory() / 8))
        .as("all memory is given back")
        .isTrue();
  }

  private static Storage task(long fetchAhead) {
    return Storage.ofTask(Store.asDefault(Read.CONF), fetchAhead);
  }

  private static SourceFile listed(Storage storage, Path file) {
    return storage.file(storage.qualify(file.toString()));
  }

  private static void pause(int millis) {
    LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(millis));
  }

  @Test
  void anyReadsAndLooksGiveTheFilesBytesWhateverWasExpected() throws IOException {
    Random random = new Random(27);
    List<byte[]> contents =
        IntStream.of(5, 20_000, 900_000, 3 * MIB, 7 * MIB)
            .mapToObj(byte[]::new)
            .peek(random::nextBytes)
            .toList();
    for (int round = 0; round < 60; round++) {
      try (Storage storage = task(1L << random.nextInt(27))) {
        List<SourceFile> files =
            IntStream.range(0, contents.size())
                .mapToObj(
                    i ->
                        listed(
                            storage,
                            Files.exists(dir.resolve("f" + i))
                                ? dir.resolve("f" + i)
                                : Samples.write(dir, "f" + i, contents.get(i))))
                .toList();
        Supplier<Span> any =
            () -> {
              SourceFile file = files.get(random.nextInt(files.size()));
              long from = random.nextBoolean() ? 0 : random.nextLong(file.length());
              return Span.within(file, from, from + (1L << random.nextInt(24)));
            };
        List<Span> expected = Stream.generate(any).limit(6).toList();
        storage.fetchAhead(expected);
        for (Span planned : expected) {
          Span span = random.nextInt(3) == 0 ? any.get() : planned;
          int length = (int) span.length() + random.nextInt(50_000);
          byte[] all = contents.get(files.indexOf(span.file()));
          try (InputStream in =
              random.nextBoolean()
                  ? storage.open(span.file(), span.from(), span.to())
                  : storage.look(span.file(), span.from(), span.to())) {
            assertThat(
                    Arrays.mismatch(
                        in.readNBytes(length),
                        Arrays.copyOfRange(
                            all,
                            (int) span.from(),
                            (int) Math.min(all.length, span.from() + length))))
                .isEqualTo(-1);
          }
        }
      }
    }
  }

  static Stream<Arguments> largeFiles() {
    byte[] lines =
        IntStream.range(0, 3 * MIB)
            .mapToObj(
                i ->
                    (i % 1000 == 0 ? "H" : "D")
                        + Integer.toString(1_000_000 + i * 7 % 999_983).substring(1)
                        + "\n")
            .collect(joining())
            .getBytes(UTF_8);
    Map<String, byte[]> entries = new TreeMap<>();
    IntStream.range(0, 3072)
        .forEach(i -> entries.put("e" + i, Arrays.copyOfRange(lines, 8192 * i, 8192 * (i + 1))));
    return Stream.of(
        Arguments.of(
            "a",
            lines,
            Read.of(new LinesFormat(), "header", "k text(1)", "footer", "k text(1)"),
            3 * MIB - 2),
        Arguments.of(
            "a",
            lines,
            Read.of(
                new FixedLengthFormat(),
                "layout",
                "k text(1), n number(6) when k = 'H' carry, _ text(1)"),
            3 * MIB),
        Arguments.of(
            "a",
            "\0\10\0\0abcd".repeat(3 * MIB).getBytes(UTF_8),
            Read.of(new VariableLengthFormat(), "framing", "rdw", "layout", "t text(4)"),
            3 * MIB),
        Arguments.of(
            "a.gz",
            Samples.through(
                out ->
                    new GZIPOutputStream(out) {
                      {
                        def.setLevel(1);
                      }
                    },
                lines),
            Read.of(new LinesFormat()),
            3 * MIB),
        Arguments.of("a.zip", Samples.zip(entries), Read.of(new LinesFormat()), 3 * MIB),
        Arguments.of("a.tar", Samples.tar(entries), Read.of(new LinesFormat()), 3 * MIB),
        Arguments.of(
            "a.npy",
            Samples.npy("'|u1'", "(" + MIB + ", 24)", true, lines),
            Read.of(new NpyFormat()),
            MIB));
  }

  @ParameterizedTest(name = "{index}: {0}")
  @MethodSource("largeFiles")
  void aWholeReadFetchesLittleMoreThanTheFileOnSeveralConnections(
      String name, byte[] bytes, Read read, int rows) {
    Path file = Samples.write(dir, name, bytes);
    // On a busy machine a quick fetch can end before the next thread has started.
    Store.beforeRead = position -> pause(Store.MOST_OPEN.get() > 1 ? 2 : 20);
    assertThat(read.onStore().with(ReadOptions.MAX_PARTITION_BYTES, "12m").count(file))
        .isEqualTo(rows);
    assertThat(Store.BYTES.get()).isBetween((long) bytes.length, (long) (1.1 * bytes.length));
    assertThat(Store.MOST_OPEN).hasValueGreaterThan(1);
    // The array takes most: a request for each of its 24 columns in each of 6 chunks, and its
    // header.
    assertThat(Store.OPENS).hasValueLessThanOrEqualTo(150);
  }

  @Test
  void withNothingFetchedAheadAFileIsOneStream() throws IOException {
    assertThat(
            Read.of(new FixedLengthFormat(), "recordLength", 1024, "fetchAheadBytes", 0)
                .onStore()
                .count(Samples.sparse(dir, "a", new byte[0], 20 * MIB)))
        .isEqualTo(20 * 1024);
    assertThat(Store.OPENS).hasValue(1);
  }

  @Test
  void aFileThatIsReplacedInTheMiddleOfAReadGivesNoByteOfTheNewOne() throws IOException {
    Path file = Samples.write(dir, "a", new byte[20 * MIB]);
    Files.setLastModifiedTime(file, FileTime.fromMillis(1_000_000));
    byte[] ones = new byte[20 * MIB];
    Arrays.fill(ones, (byte) 1);
    Path next = Samples.write(dir, "b", ones);
    try (Storage storage = task(MIB);
        InputStream in = storage.open(listed(storage, file), 0, 20 * MIB)) {
      in.skipNBytes(2 * MIB);
      Files.move(next, file, StandardCopyOption.ATOMIC_MOVE);
      assertThatThrownBy(
              () -> {
                for (byte[] block = in.readNBytes(4096);
                    block.length > 0;
                    block = in.readNBytes(4096)) {
                  assertThat(block).isEqualTo(new byte[4096]);
                }
              })
          .isExactlyInstanceOf(InputException.class)
          .hasMessageContaining("was replaced");
    }
  }

  @Test
  void aFailedFetchIsTheTasksFailureAndNoDamage() throws IOException {
    Store.beforeRead =
        position -> {
          if (position > 5 * MIB) {
            throw new SocketTimeoutException("Read timed out");
          }
        };
    Path file = Samples.sparse(dir, "a", new byte[0], 20 * MIB);
    assertThatThrownBy(
            () ->
                Read.of(new FixedLengthFormat(), "recordLength", 1024, "ignoreCorruptFiles", true)
                    .onStore()
                    .count(file))
        .isExactlyInstanceOf(InputException.class)
        .hasMessageContaining("Could not read")
        .hasCauseInstanceOf(SocketTimeoutException.class);
  }

  @Test
  void aReaderThatStopsEarlyHasFetchedLittle() throws IOException {
    try (Storage storage = task(48 * MIB)) {
      SourceFile file = listed(storage, Samples.sparse(dir, "a", new byte[0], 1L << 30));
      storage.fetchAhead(List.of(Span.of(file)));
      storage.open(file, 0, file.length()).skipNBytes(256 * 1024);
      pause(100);
    }
    assertThat(Store.BYTES.get()).isLessThan(3 * MIB);
  }

  /** The read goes on for a while after its interrupt, as one that is blocked on a socket does. */
  @Test
  void aTaskThatEndsWaitsForAFetchThatIgnoresItsInterrupt() throws Exception {
    CountDownLatch stalled = new CountDownLatch(1);
    AtomicInteger reads = new AtomicInteger();
    Store.beforeRead =
        position -> {
          reads.incrementAndGet();
          stalled.countDown();
          while (!Thread.interrupted()) {
            pause(10);
          }
          pause(300);
        };
    try (Storage storage = task(48 * MIB)) {
      storage.fetchAhead(
          List.of(Span.of(listed(storage, Samples.sparse(dir, "a", new byte[0], MIB)))));
      stalled.await();
    }
    assertThat(Store.OPEN_NOW).hasValue(0);
    assertThat(reads).as("of the four reads that the file needs").hasValue(1);
  }

  @Test
  void sixteenTasksShareOneBudgetAndAStalledOneHoldsUpNoOther() throws IOException {
    Path file = Samples.sparse(dir, "a", new byte[0], 100 * MIB);
    try (Storage stalled = task(Long.MAX_VALUE)) {
      SourceFile large = listed(stalled, Samples.sparse(dir, "b", new byte[0], 1L << 30));
      stalled.fetchAhead(List.of(Span.of(large)));
      stalled.open(large, 0, large.length()).skipNBytes(20 * MIB);
      Read read =
          Read.of(new FixedLengthFormat(), "recordLength", 1024, "fetchAheadBytes", "1g").onStore();
      assertThat(Parallel.map(IntStream.range(0, 16).boxed().toList(), each -> read.count(file)))
          .containsOnly(100 * 1024L);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"ftp", "webhdfs"})
  void aStoreThatCannotServeRangesKeepsOneStream(String scheme) throws IOException {
    Configuration conf = new Configuration(Read.CONF);
    conf.setClass("fs." + scheme + ".impl", Store.class, FileSystem.class);
    conf.setBoolean("fs." + scheme + ".impl.disable.cache", true);
    try (Storage storage = Storage.ofTask(conf, 48 * MIB)) {
      SourceFile file =
          storage.file(scheme + "://" + Samples.sparse(dir, "a", new byte[0], 20 * MIB));
      storage.fetchAhead(List.of(Span.of(file)));
      try (InputStream in = storage.open(file, 0, file.length())) {
        assertThat(in.transferTo(OutputStream.nullOutputStream())).isEqualTo(20 * MIB);
      }
    }
    assertThat(Store.OPENS).hasValue(1);
  }

  @Test
  void theTasksOfAJvmShareOneBoundOnThreads() throws IOException {
    Path file = Samples.sparse(dir, "a", new byte[0], 100);
    CountDownLatch released = new CountDownLatch(1);
    List<Storage> tasks = Stream.generate(() -> task(48 * MIB)).limit(32).toList();
    List<Span> small = new ArrayList<>();
    for (int i = 0; i < 16; i++) {
      small.add(Span.of(listed(tasks.get(0), Files.copy(file, dir.resolve("copy" + i)))));
    }
    try {
      tasks.forEach(task -> task.fetchAhead(small.subList(0, 1)));
      Store.beforeRead = position -> Uninterruptibles.awaitUninterruptibly(released);
      tasks.forEach(task -> task.fetchAhead(small.subList(1, 16)));
      while (Store.OPEN_NOW.get() < FetchThreads.OF_THE_JVM) {
        pause(10);
      }
      pause(100);
      assertThat(Store.MOST_OPEN).hasValue(FetchThreads.OF_THE_JVM);
    } finally {
      released.countDown();
      tasks.forEach(Storage::close);
    }
  }

  @ParameterizedTest
  @CsvSource({"1048577, 48m", "3145728, 48m", "3145728, 0"})
  void aFileOfOverOneMibThatIsReplacedAfterListingIsNeverSkipped(int length, String fetchAhead)
      throws IOException {
    Path file = Samples.write(dir, "a", new byte[length]);
    Files.setLastModifiedTime(file, FileTime.fromMillis(1_000_000));
    assertThatThrownBy(
            () ->
                Read.of(
                        new FixedLengthFormat(),
                        "recordLength",
                        length,
                        "fetchAheadBytes",
                        fetchAhead,
                        "ignoreCorruptFiles",
                        true)
                    .onStore()
                    .run(all -> all, () -> Samples.write(dir, "a", new byte[length]), file))
        .isExactlyInstanceOf(InputException.class)
        .hasMessageContaining("was replaced");
  }
}
