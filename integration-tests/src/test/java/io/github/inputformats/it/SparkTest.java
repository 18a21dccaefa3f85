package io.github.inputformats.it;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.github.inputformats.error.InputException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Enumeration;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Writable;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerJobStart;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanExec;
import org.apache.spark.sql.execution.adaptive.QueryStageExec;
import org.apache.spark.sql.execution.datasources.v2.BatchScanExec;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Tests on one shared local Spark, each with a session and a directory of its own. */
abstract class SparkTest {
  /** Whether the sweeps and the seeded tests run in full, as under {@code -Pfull}. */
  static final boolean FULL = Boolean.getBoolean("full");

  /** Tags the tests that {@code mvn verify} leaves out, unless it has {@code -Pfull}. */
  static final String SLOW = "slow";

  /** Tags what can differ between Spark's releases. CI runs it on each of them. */
  static final String EVERY_RELEASE = "every-release";

  /** Tags what CI also runs on the class path of a cluster, with {@code -Pcloud}. */
  static final String STORES = "stores";

  /** Tags what CI also runs on Java 25. */
  static final String NEWEST_JAVA = "newest-java";

  /** Tags what would take minutes without the optimizing compiler, which the tests turn off. */
  static final String NEEDS_OPTIMIZER = "needs-optimizer";

  static final Path ROOT = Path.of(System.getProperty("project.root"));
  static final Path SCRATCH = scratch();

  /** Two attempts a task, so that retries can be tested. */
  private static final SparkSession SHARED =
      SparkSession.builder()
          .master("local[2,2]")
          .config("spark.ui.enabled", "false")
          .config("spark.driver.host", "127.0.0.1")
          .config("spark.sql.shuffle.partitions", "2")
          // The tests repeat many plans, which Spark would compile again each time.
          .config("spark.sql.codegen.cache.maxEntries", "1000")
          .config("spark.sql.session.timeZone", "UTC")
          .config("spark.sql.warehouse.dir", SCRATCH + "/warehouse")
          .config("spark.hadoop.fs.mock.impl", MockFileSystem.class.getName())
          .config("spark.hadoop.cloneConf", "true")
          // With these, Spark's Hadoop RDD would swallow any IOException that we let through.
          .config("spark.files.ignoreCorruptFiles", "true")
          .config("spark.files.ignoreMissingFiles", "true")
          .config("spark.eventLog.enabled", "true")
          .config("spark.eventLog.compress", "false")
          .config("spark.eventLog.dir", SCRATCH.toString())
          .getOrCreate();

  final SparkSession spark = SHARED.newSession();

  @TempDir Path dir;

  private static SparkSession plain;

  /**
   * A session as PySpark 3.5 makes it, which does not look for extensions. It has a catalog of its
   * own.
   */
  static synchronized SparkSession withoutExtension() {
    if (plain == null) {
      ClassLoader loader = Thread.currentThread().getContextClassLoader();
      Thread.currentThread()
          .setContextClassLoader(
              new ClassLoader(loader) {
                @Override
                public Enumeration<URL> getResources(String name) throws IOException {
                  return name.endsWith("SparkSessionExtensionsProvider")
                      ? Collections.emptyEnumeration()
                      : super.getResources(name);
                }
              });
      try {
        plain = newRootSession();
      } finally {
        Thread.currentThread().setContextClassLoader(loader);
      }
    }
    return plain.newSession();
  }

  /** A session that shares only Spark's context, and looks for its extensions anew. */
  static SparkSession newRootSession() {
    return Assertions.assertDoesNotThrow(
        () ->
            SHARED
                .getClass()
                .getConstructor(SparkContext.class)
                .newInstance(SHARED.sparkContext()));
  }

  private static Path scratch() {
    try {
      return Files.createTempDirectory(
          Files.createDirectories(ROOT.resolve("integration-tests/target")), "scratch");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @BeforeEach
  void activate() {
    SparkSession.setActiveSession(spark);
    MockFileSystem.reset();
  }

  /** Options are keys and values in turn. */
  static Map<String, String> options(Object... pairs) {
    Map<String, String> options = new LinkedHashMap<>();
    for (int i = 0; i < pairs.length; i += 2) {
      options.put((String) pairs[i], pairs[i + 1].toString());
    }
    return options;
  }

  DataFrameReader read(String format, Object... pairs) {
    return spark.read().format(format).options(options(pairs));
  }

  String write(String name, String text) {
    return write(name, text.getBytes(UTF_8));
  }

  String write(String name, byte[] bytes) {
    try {
      Files.createDirectories(dir.resolve(name).getParent());
      return Files.write(dir.resolve(name), bytes).toString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static byte[] gzip(String text) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(text.getBytes(UTF_8));
    }
    return packed.toByteArray();
  }

  String sparse(String name, long length) throws IOException {
    try (RandomAccessFile file = new RandomAccessFile(dir.resolve(name).toFile(), "rw")) {
      file.setLength(length);
    }
    return dir.resolve(name).toString();
  }

  /** A SequenceFile from Hadoop's writer; the arguments are keys and values in turn. */
  String sequenceFile(String name, Writable... pairs) throws IOException {
    try (SequenceFile.Writer writer =
        SequenceFile.createWriter(
            new Configuration(),
            SequenceFile.Writer.file(new org.apache.hadoop.fs.Path(dir + "/" + name)),
            SequenceFile.Writer.keyClass(pairs[0].getClass()),
            SequenceFile.Writer.valueClass(pairs[1].getClass()))) {
      for (int i = 0; i < pairs.length; i += 2) {
        writer.append(pairs[i], pairs[i + 1]);
      }
    }
    return dir + "/" + name;
  }

  /** Each row as its values with | between, and bytes in hex. */
  static List<String> rows(Dataset<Row> rows) {
    return rows.collectAsList().stream().map(row -> members(row, "|")).toList();
  }

  private static String members(Row row, String separator) {
    return IntStream.range(0, row.size())
        .mapToObj(i -> show(row.get(i)))
        .collect(joining(separator));
  }

  private static String show(Object value) {
    if (value instanceof Row struct) {
      return "{" + members(struct, ",") + "}";
    }
    if (value instanceof scala.collection.Iterable<?> elements) {
      StringJoiner shown = new StringJoiner(",", "[", "]");
      for (scala.collection.Iterator<?> rest = elements.iterator(); rest.hasNext(); ) {
        shown.add(show(rest.next()));
      }
      return shown.toString();
    }
    return value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : String.valueOf(value);
  }

  static void assertSameRows(Dataset<Row> actual, Dataset<Row> expected) {
    assertThat(actual.schema().catalogString()).isEqualTo(expected.schema().catalogString());
    assertThat(rows(actual).stream().sorted().toList())
        .isEqualTo(rows(expected).stream().sorted().toList());
  }

  /** Runs a stream over the files that are there, into a view of this name. */
  static void streamOnce(Dataset<Row> stream, String view) {
    Assertions.assertDoesNotThrow(
        () ->
            stream
                .writeStream()
                .format("memory")
                .queryName(view)
                .trigger(Trigger.AvailableNow())
                .start()
                .awaitTermination());
  }

  /** Asserts that the action fails with one of our errors, which says all of these things. */
  static void assertRefused(Runnable action, String... parts) {
    Throwable thrown = catchThrowable(action::run);
    assertThat(thrown).as("an error that says %s", List.of(parts)).isNotNull();
    assertThat(
            InputException.behind(thrown)
                .orElseThrow(() -> new AssertionError("Not one of our errors", thrown)))
        .hasMessageContainingAll(parts);
  }

  /** What Spark's listeners saw of an action. */
  record Work(int jobs, int tasks, long records, long bytes) {}

  Work work(Runnable action) {
    long[] totals = new long[4];
    SparkListener listener =
        new SparkListener() {
          @Override
          public void onJobStart(SparkListenerJobStart job) {
            totals[0]++;
          }

          @Override
          public void onTaskEnd(SparkListenerTaskEnd task) {
            totals[1]++;
            totals[2] +=
                task.taskMetrics() == null ? 0 : task.taskMetrics().inputMetrics().recordsRead();
            totals[3] +=
                task.taskMetrics() == null ? 0 : task.taskMetrics().inputMetrics().bytesRead();
          }
        };
    settle();
    spark.sparkContext().addSparkListener(listener);
    action.run();
    settle();
    spark.sparkContext().removeSparkListener(listener);
    return new Work((int) totals[0], (int) totals[1], totals[2], totals[3]);
  }

  void settle() {
    Assertions.assertDoesNotThrow(() -> spark.sparkContext().listenerBus().waitUntilEmpty());
  }

  /** Reads a line at a time, since the tests share one log of hundreds of megabytes. */
  static boolean eventLogHas(String text) throws IOException {
    List<Path> logs;
    try (Stream<Path> files = Files.walk(SCRATCH)) {
      logs =
          files
              .filter(file -> file.toString().contains("local-") && Files.isRegularFile(file))
              .toList();
    }
    for (Path log : logs) {
      try (Stream<String> events = Files.lines(log, ISO_8859_1)) {
        if (events.anyMatch(event -> event.contains(text))) {
          return true;
        }
      }
    }
    return false;
  }

  /** A metric of the first scan, once the query has run. */
  static long metric(Dataset<Row> query, String name) {
    return scan(query).metrics().apply(name).value();
  }

  static BatchScanExec scan(Dataset<Row> query) {
    SparkPlan plan = query.queryExecution().executedPlan();
    while (!(plan instanceof BatchScanExec)) {
      if (plan instanceof AdaptiveSparkPlanExec adaptive) {
        plan = adaptive.executedPlan();
      } else {
        plan = plan instanceof QueryStageExec stage ? stage.plan() : plan.children().head();
      }
    }
    return (BatchScanExec) plan;
  }

  static String plan(Dataset<Row> query) {
    return query.queryExecution().executedPlan().toString();
  }

  static void await(String what, BooleanSupplier condition) {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(30);
    while (!condition.getAsBoolean()) {
      assertThat(System.nanoTime()).as(what).isLessThan(deadline);
      java.util.concurrent.locks.LockSupport.parkNanos(10_000_000);
    }
  }
}
