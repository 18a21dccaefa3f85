package io.github.inputformats.it;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.streaming.DataStreamReader;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A session that does several things at once, or the same thing for a long time. */
@Tag(SparkTest.EVERY_RELEASE)
class BusySessionIT extends SparkTest {
  private static final int ROWS = 200;
  private static final int THREADS = 5;
  private static final long SECONDS = 8;
  private static final Map<String, String> OWN_SETTING = Map.of(MockFileSystem.TOKEN, "busy");

  private final AtomicInteger appended = new AtomicInteger();

  @AfterEach
  void clearCache() {
    spark.catalog().clearCache();
  }

  private Dataset<Row> lines(String name) {
    return read("lines").options(OWN_SETTING).load("mock:" + dir + "/" + name);
  }

  private void writeInputs() {
    write("a/1", IntStream.range(0, ROWS).mapToObj(i -> i + "\n").collect(joining()));
    write("b/1", IntStream.range(0, ROWS / 2).mapToObj(i -> 2 * i + "\n").collect(joining()));
  }

  @Test
  @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  @Tag(SLOW)
  void threadsReadCacheJoinWriteRefreshAndCancel() throws Exception {
    writeInputs();
    SparkSession.setActiveSession(spark);
    Dataset<Row> shared = lines("a");
    List<Consumer<String>> jobs =
        List.of(
            name ->
                assertThat(shared.selectExpr("sum(int(value))").first().getLong(0))
                    .isEqualTo(ROWS * (ROWS - 1) / 2),
            name -> joinCached(),
            name -> joinCached(),
            this::overwriteACachedFolder,
            name -> appendToTheSharedFolder(),
            name -> spark.catalog().refreshByPath("mock:" + dir + "/a"),
            this::cancelARead);
    // Counted before any job, since a cancelled task closes its stream only after its job has
    // ended.
    int streams = MockFileSystem.OPEN_NOW.get();
    jobs.forEach(job -> job.accept("first"));
    Set<MockFileSystem> fileSystems = Set.copyOf(MockFileSystem.UNCLOSED);
    long threads = ownThreads();

    long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(SECONDS);
    ExecutorService pool = Executors.newFixedThreadPool(THREADS);
    List<Future<?>> runs =
        IntStream.range(0, THREADS)
            .<Future<?>>mapToObj(
                seed ->
                    pool.submit(
                        () -> {
                          SparkSession.setActiveSession(spark);
                          Random random = new Random(seed);
                          while (System.nanoTime() < end) {
                            jobs.get(random.nextInt(jobs.size())).accept("thread" + seed);
                          }
                        }))
            .toList();
    pool.shutdown();
    boolean ended = pool.awaitTermination(SECONDS + 60, TimeUnit.SECONDS);
    assertThat(ManagementFactory.getThreadMXBean().findDeadlockedThreads()).isNull();
    assertThat(ended).as("no thread is stuck").isTrue();
    for (Future<?> run : runs) {
      run.get();
    }

    assertThat(lines("appended").count()).isEqualTo(2L * appended.get());
    await("file systems are closed", () -> fileSystems.containsAll(MockFileSystem.UNCLOSED));
    await("streams are closed", () -> MockFileSystem.OPEN_NOW.get() == streams);
    await("threads have ended", () -> ownThreads() <= threads);
  }

  private static long ownThreads() {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().startsWith("inputformats"))
        .count();
  }

  private void joinCached() {
    Dataset<Row> cached = lines("a").cache();
    assertThat(cached.join(functions.broadcast(lines("b")), "value").count()).isEqualTo(ROWS / 2);
    cached.unpersist();
  }

  private void overwriteACachedFolder(String name) {
    Consumer<Integer> save =
        count ->
            spark
                .range(0, count, 1, 2)
                .selectExpr("string(id) value")
                .write()
                .format("lines")
                .options(OWN_SETTING)
                .mode("overwrite")
                .save("mock:" + dir + "/" + name);
    save.accept(3);
    Dataset<Row> cached = lines(name).cache();
    assertThat(cached.count()).isEqualTo(3);
    save.accept(5);
    assertThat(cached.count()).isEqualTo(5);
    cached.unpersist();
  }

  private void appendToTheSharedFolder() {
    spark
        .range(0, 2, 1, 2)
        .selectExpr("string(id) value")
        .write()
        .format("lines")
        .options(OWN_SETTING)
        .mode("append")
        .save("mock:" + dir + "/appended");
    appended.incrementAndGet();
  }

  private void cancelARead(String name) {
    // At a byte for each call, this read takes seconds.
    Dataset<Row> slow =
        read("lines", MockFileSystem.LARGEST_READ, 1, MockFileSystem.READ_MILLIS, 5)
            .load("mock:" + dir + "/a");
    spark.sparkContext().setJobGroup(name, "to be cancelled", name.hashCode() % 2 == 0);
    // A group can be cancelled only once its job has started, so try until the read has ended.
    ScheduledExecutorService canceller = Executors.newSingleThreadScheduledExecutor();
    canceller.scheduleWithFixedDelay(
        () -> spark.sparkContext().cancelJobGroup(name), 100, 100, TimeUnit.MILLISECONDS);
    Throwable failure = catchThrowable(slow::collectAsList);
    canceller.shutdownNow();
    spark.sparkContext().clearJobGroup();
    assertThat(failure).hasMessageContaining("cancelled");
  }

  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void aCachedReadJoinsABroadcastOneAgainAndAgain() {
    writeInputs();
    SparkSession.setActiveSession(spark);
    IntStream.range(0, 12).forEach(round -> joinCached());
  }

  @Test
  void workWithSettingsOfItsOwnMakesFewFileSystemsAndClosesThem() throws Exception {
    writeInputs();
    lines("a").count();
    // Spark's file stream opens Hadoop's shared file system, which rightly stays open.
    read("lines").load("mock:" + dir + "/a").count();
    Set<MockFileSystem> before = Set.copyOf(MockFileSystem.UNCLOSED);

    StreamingQuery stream =
        spark
            .readStream()
            .format("lines")
            .options(OWN_SETTING)
            .load("mock:" + dir + "/a")
            .writeStream()
            .format("noop")
            .start();
    stream.processAllAvailable();
    int made = MockFileSystem.MADE.get();
    int listings = MockFileSystem.LISTINGS.get();
    await("the idle stream looks for files", () -> MockFileSystem.LISTINGS.get() > listings + 20);
    assertThat(MockFileSystem.MADE).hasValue(made);
    stream.stop();

    MockFileSystem.reset();
    spark
        .sql("SELECT 'a' value")
        .write()
        .format("lines")
        .options(OWN_SETTING)
        .save("mock:" + dir + "/out");
    assertThat(MockFileSystem.MADE).hasValueLessThan(5);
    assertThat(
            read("inputformat", "class", "org.apache.hadoop.mapred.TextInputFormat")
                .options(OWN_SETTING)
                .load("mock:" + dir + "/a")
                .count())
        .isEqualTo(ROWS);
    assertThat(MockFileSystem.TOKENS_SEEN).containsExactly("busy");
    await("file systems are closed", () -> before.containsAll(MockFileSystem.UNCLOSED));
  }

  @Test
  void twoStreamsOfOneFolderKeepTheirOwnColumns() throws Exception {
    String layout = write("layout", "a text(1), b text(1)");
    write("in/1", "xy");
    DataStreamReader reader =
        spark
            .readStream()
            .format("fixedlength")
            .option("layoutFile", layout)
            .option("path", dir + "/in");
    Dataset<Row> flat = reader.load();
    Files.move(dir.resolve("in/1"), Files.createDirectory(dir.resolve("in/p=7")).resolve("1"));
    Dataset<Row> partitioned = reader.load();
    for (Dataset<Row> load : List.of(flat, partitioned)) {
      load.writeStream()
          .format("memory")
          .queryName("arrived")
          .trigger(Trigger.AvailableNow())
          .start()
          .awaitTermination();
      assertThat(rows(spark.table("arrived"))).containsExactly(load == flat ? "x|y" : "x|y|7");
    }
  }

  @Test
  @Timeout(60)
  void aCancelledTaskStopsInsideALongScanForItsFirstRow() throws Exception {
    Dataset<Row> endless =
        read("lines", "headerLines", 1, "splittable", false).load(sparse("zeros", 1L << 40));
    CompletableFuture<Throwable> run =
        CompletableFuture.supplyAsync(
            () -> {
              spark.sparkContext().setJobGroup("endless", "", false);
              return catchThrowable(endless::count);
            },
            work -> new Thread(work).start());
    IntSupplier running =
        () -> spark.sparkContext().statusTracker().getExecutorInfos()[0].numRunningTasks();
    await("the task starts", () -> running.getAsInt() > 0);
    spark.sparkContext().cancelJobGroup("endless");
    assertThat(run.get()).hasMessageContaining("cancelled");
    await("the task ends", () -> running.getAsInt() == 0);
  }
}
