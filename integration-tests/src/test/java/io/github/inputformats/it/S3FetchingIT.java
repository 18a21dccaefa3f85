package io.github.inputformats.it;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.s3a.S3AFileSystem;
import org.apache.hadoop.io.Text;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.junit.jupiter.api.Test;

/** What a read of S3 fetches. */
class S3FetchingIT extends S3Test {
  @Test
  void aThousandSmallFilesTakeARequestEach() {
    IntStream.range(0, 1000)
        .parallel()
        .forEach(i -> put("small/" + i + ".dat", "H2%03d%<03d".formatted(i).getBytes(UTF_8)));
    Dataset<Row> records =
        withKeys("fixedlength", "layout", "n number(3)", "headerBytes", 2).load(BUCKET + "small");
    Dataset<Row> headed =
        withKeys(
                "fixedlength",
                "layout",
                "n number(3)",
                "header",
                "_ text(1), count number(1)",
                "recordCount",
                "count")
            .load(BUCKET + "small");
    for (Dataset<Row> read :
        List.of(
            records,
            headed,
            withKeys("lines").load(BUCKET + "small"),
            withKeys("wholefile").load(BUCKET + "small"))) {
      assertThat(objectRequests(read::collect, 0))
          .hasSize(1000)
          .allMatch(request -> request.startsWith("GET"));
    }
    assertThat(objectRequests(() -> assertThat(records.count()).isEqualTo(2000), 0)).hasSize(1000);
    put("small/7.dat", "H3001002003".getBytes(UTF_8));
    assertRefused(records::count, "7.dat", "Load the path again");
    put("small/7.dat", "H2999999".getBytes(UTF_8));
    assertRefused(records::collect, "7.dat", "was replaced");
  }

  @Test
  void aSmallFileTakesOneRequestInEveryOtherFormat() throws IOException {
    byte[] pairs = "a\t1\nb\t2\n".getBytes(UTF_8);
    assertOneRequestAFile(withKeys("keyvalue"), pairs);
    assertOneRequestAFile(withKeys("lines", "header", "h text(1)", "footer", "f text(1)"), pairs);
    assertOneRequestAFile(withKeys("lines", "compression", "gzip"), gzip("a\n"));
    assertOneRequestAFile(
        withKeys("variablelength", "framing", "rdw"), "\0\5\0\0A".getBytes(UTF_8));
    assertOneRequestAFile(
        withKeys("sequencefile"),
        Files.readAllBytes(Path.of(sequenceFile("s", new Text("a"), new Text("b")))));
    for (boolean fortranOrder : List.of(false, true)) {
      assertOneRequestAFile(withKeys("npy"), npy(4, 2, fortranOrder));
    }
    // Its lines are counted first.
    put("counted/a.dat", pairs);
    Dataset<Row> counted = withKeys("nline", "linesPerPartition", 2).load(BUCKET + "counted");
    assertThat(objectRequests(counted::collect, 0)).hasSize(2);
  }

  @Test
  void aLargeArrayInFortranOrderIsGatheredAndANewFileIsNoticed() {
    // These are two chunks.
    int rows = 4 << 20;
    put("fortran/a.dat", npy(rows, 3, true));
    Dataset<Row> read = withKeys("npy", "splittable", false).load(BUCKET + "fortran");
    Dataset<Row> sum = read.selectExpr("sum(value[2])");

    assertThat(objectRequests(() -> assertThat(sum.first().getLong(0)).isEqualTo(rows), 0))
        .hasSizeLessThan(30)
        .allMatch(request -> request.startsWith("GET"));

    put("fortran/a.dat", npy(rows + 1, 3, true));
    assertRefused(sum::collect, "a.dat", "was replaced");
  }

  /** An array of bytes that are all 1. */
  private static byte[] npy(int rows, int columns, boolean fortranOrder) {
    String header =
        "{'descr': '|u1', 'fortran_order': %s, 'shape': (%d, %d), }\n"
            .formatted(fortranOrder ? "True" : "False", rows, columns);
    return ("\u0093NUMPY\1\0"
            + (char) header.length()
            + "\0"
            + header
            + "\1".repeat(rows * columns))
        .getBytes(ISO_8859_1);
  }

  private static void assertOneRequestAFile(DataFrameReader reader, byte[] file) {
    IntStream.range(0, 3).forEach(i -> put("each/" + i + ".dat", file));
    Dataset<Row> read = reader.load(BUCKET + "each");
    assertThat(objectRequests(read::collect, 0)).as(plan(read)).hasSize(3);
  }

  private DataFrameReader from(FolderBucket bucket, String format, Object... options) {
    return withKeys(format, options).option("fs.s3a.endpoint", bucket.endpoint());
  }

  @Test
  void aWholeReadFetchesEachByteAboutOnceOnSeveralConnections() throws IOException {
    int size = 48 << 20;
    write("a.dat", "0000001\n".repeat(size / 8));
    try (FolderBucket bucket = new FolderBucket(dir, Pace.S3)) {
      // A bucket with no options of the read's own goes through Hadoop's shared file system.
      spark.conf().set("fs.s3a.bucket.shared.endpoint", bucket.endpoint());
      Object[] options = {"layout", "n number(7)", "maxPartitionBytes", "24m"};
      for (Dataset<Row> read :
          List.of(
              from(bucket, "lines", options).load("s3a://own/a.dat"),
              read("lines", options).load("s3a://shared/a.dat"),
              from(bucket, "lines", options)
                  .option("fs.s3a.connection.maximum", 1)
                  .load("s3a://own/a.dat"))) {
        bucket.requestedBytes.set(0);
        Work work =
            work(() -> assertThat(read.groupBy().sum("n").first().getLong(0)).isEqualTo(size / 8));
        assertThat(bucket.requestedBytes.get()).isBetween((long) size, (long) (1.01 * size));
        assertThat(work.bytes()).isBetween((long) size, (long) (1.01 * size));
      }
      assertThat(bucket.mostSending).hasValueGreaterThan(3);

      bucket.mostSending.set(0);
      assertThat(
              from(bucket, "lines", "fetchAheadBytes", 0, "splittable", false)
                  .load("s3a://own/a.dat")
                  .count())
          .isEqualTo(size / 8);
      assertThat(bucket.mostSending).hasValue(1);
    }
  }

  @Test
  void aQueryOfAFewRowsFetchesAFewMebibytes() throws IOException {
    write("a.dat", "0000001\n".repeat(1 << 20));
    sparse("a.dat", 1L << 30);
    try (FolderBucket bucket = new FolderBucket(dir, Pace.S3)) {
      Dataset<Row> lines = from(bucket, "lines", "layout", "n number(7)").load("s3a://own/a.dat");
      Dataset<Row> records =
          from(bucket, "fixedlength", "recordLength", 8, "header", "h text(8)")
              .load("s3a://own/a.dat");
      for (Runnable query :
          List.<Runnable>of(
              () -> lines.head(21),
              () -> lines.where("n = 1").limit(5).collect(),
              () -> records.head(21),
              () -> records.where("_metadata.row_index = 100000000").collect(),
              records::count)) {
        bucket.requestedBytes.set(0);
        query.run();
        assertThat(bucket.requestedBytes.get()).isBetween(1L, 3L << 20);
      }
    }
  }

  @Test
  void aCancelledReadLeavesNoFetchRunning() throws Exception {
    sparse("a.dat", 1L << 33);
    try (FolderBucket bucket = new FolderBucket(dir, new Pace(0, 2e6))) {
      Dataset<Row> slow = from(bucket, "fixedlength", "recordLength", 1024).load("s3a://own/a.dat");
      CompletableFuture<Throwable> run =
          CompletableFuture.supplyAsync(
              () -> catchThrowable(() -> slow.write().format("noop").mode("append").save()),
              work -> new Thread(work).start());
      await("several fetches run", () -> bucket.sending.get() > 4);
      spark.sparkContext().cancelAllJobs();
      assertThat(run.get()).hasStackTraceContaining("cancelled");
      await(
          "every fetch ends",
          () ->
              bucket.sending.get() == 0
                  && Thread.getAllStackTraces().keySet().stream()
                      .noneMatch(thread -> thread.getName().startsWith("inputformats")));
    }
  }

  @Test
  void aStreamThatTheUserChoseIsUsedAndNoticesANewFile() {
    assumeTrue(hasAnalyticsStream());
    put("chosen/a.dat", "0000001\n".repeat(3 << 20).getBytes(UTF_8));
    Dataset<Row> read =
        withKeys("lines", "splittable", false, "fs.s3a.input.stream.type", "analytics")
            .load(BUCKET + "chosen");

    assertThat(objectRequests(() -> assertThat(read.count()).isEqualTo(3 << 20), 0)).hasSize(3);
    put("chosen/a.dat", "0000002\n".repeat(3 << 20).getBytes(UTF_8));
    assertRefused(read::count, "a.dat", "was replaced");
  }

  /** As a platform's own file system for S3 might be. */
  public static final class Subclass extends S3AFileSystem {
    static final AtomicInteger MADE = new AtomicInteger();

    public Subclass() {
      MADE.incrementAndGet();
    }
  }

  @Test
  void aSubclassOfS3aIsReadAsS3aIs() {
    put("subclass/a.dat", "0000001\n".getBytes(UTF_8));
    Dataset<Row> read =
        withKeys("lines", "fs.s3a.impl", Subclass.class.getName()).load(BUCKET + "subclass");
    assertThat(objectRequests(read::collect, 0)).hasSize(1);
    assertThat(Subclass.MADE).hasPositiveValue();
    // Only the ETag tells a small file from another of its length.
    put("subclass/a.dat", "0000002\n".getBytes(UTF_8));
    assertRefused(read::collect, "a.dat", "was replaced");
  }

  private static boolean hasAnalyticsStream() {
    return S3FetchingIT.class.getResource(
            "/org/apache/hadoop/fs/s3a/impl/streams/AnalyticsStream.class")
        != null;
  }

  @Test
  void aCarriedFieldIsFoundAcrossSplits() {
    int count = 1 << 20;
    // Some groups are longer than a split.
    IntPredicate startsGroup = i -> i % 5000 == 0 && (i < count / 2 || i > count / 4 * 3);
    StringBuilder lines = new StringBuilder();
    StringBuilder described = new StringBuilder();
    long sum = 0;
    for (int i = 0, group = 0; i < count; i++) {
      group += startsGroup.test(i) ? 1 : 0;
      sum += group;
      String record = startsGroup.test(i) ? "H" + (100_000 + group) : "D000000";
      lines.append(record).append('\n');
      described.append("\0\13\0\0").append(record);
    }
    put("carried/lines.dat", lines.toString().getBytes(UTF_8));
    put("carried/headed.dat", ("title\n" + lines).getBytes(UTF_8));
    put("carried/rdw.dat", described.toString().getBytes(UTF_8));
    String layout = "k text(1), n number(6) when k = 'H' carry";
    Map<String, DataFrameReader> readers =
        Map.of(
            "lines.dat", withKeys("fixedlength", "layout", layout + ", _ text(1)"),
            "headed.dat", withKeys("lines", "layout", layout, "headerLines", 1),
            "rdw.dat", withKeys("variablelength", "layout", layout, "framing", "rdw"));
    Row expected = RowFactory.create((long) count, sum);
    readers.forEach(
        (name, reader) -> {
          Dataset<Row> read =
              reader.option("maxPartitionBytes", "1m").load(BUCKET + "carried/" + name);
          assertOnManySplits(read, expected, "count(*)", "sum(n - 100000)");
        });
  }

  private static void assertOnManySplits(Dataset<Row> read, Row expected, String... query) {
    assertThat(read.rdd().getNumPartitions()).isGreaterThan(7);
    assertThat(read.selectExpr(query).first()).isEqualTo(expected);
  }

  @Test
  void everySplitHasTheFooterAndNoticesANewOne() {
    put("edged/a.dat", ("header!\n" + "0000001\n".repeat(1 << 20) + "footer!\n").getBytes(UTF_8));
    for (DataFrameReader reader :
        List.of(
            withKeys(
                "fixedlength",
                "layout",
                "n number(7), _ text(1)",
                "header",
                "h text(8)",
                "footer",
                "f text(8)"),
            withKeys(
                "lines", "layout", "n number(7)", "header", "h text(7)", "footer", "f text(7)"))) {
      Dataset<Row> read = reader.option("maxPartitionBytes", "1m").load(BUCKET + "edged");
      assertOnManySplits(
          read,
          RowFactory.create(1L << 20, "footer!", "footer!"),
          "sum(n)",
          "min(_footer.f)",
          "max(_footer.f)");
    }
    Dataset<Row> listed =
        withKeys("lines", "footer", "f text(7)", "maxPartitionBytes", "1m").load(BUCKET + "edged");
    put("edged/a.dat", ("header!\n" + "0000001\n".repeat(1 << 20) + "another\n").getBytes(UTF_8));
    assertRefused(() -> listed.select("_footer.f").distinct().collect(), "a.dat", "was replaced");
  }
}
