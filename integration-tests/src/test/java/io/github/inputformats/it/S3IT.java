package io.github.inputformats.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Reads and writes through S3A, against a real S3 server. The session has no valid key: each read
 * and write brings its own.
 */
class S3IT extends SparkTest {
  private static final String BUCKET = "s3a://landing/";
  private static final Map<String, String> KEYS =
      Map.of("fs.s3a.access.key", S3Server.KEY, "fs.s3a.secret.key", S3Server.SECRET);

  private static S3Server server;
  private static FileSystem store;

  /** With these, no other address is ever tried. */
  private static Map<String, String> settings() {
    return options(
        "fs.s3a.endpoint",
        server.endpoint(),
        "fs.s3a.endpoint.region",
        "us-east-1",
        "fs.s3a.path.style.access",
        true,
        "fs.s3a.connection.ssl.enabled",
        false,
        "fs.s3a.aws.credentials.provider",
        "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider",
        "fs.s3a.access.key",
        "wrong",
        "fs.s3a.secret.key",
        "wrong",
        "fs.s3a.retry.limit",
        2,
        "fs.s3a.retry.interval",
        "10ms",
        "fs.s3a.attempts.maximum",
        1,
        "fs.s3a.fast.upload.buffer",
        "array",
        "fs.s3a.create.conditional.enabled",
        false);
  }

  @BeforeAll
  static void start() throws Exception {
    server = new S3Server(SCRATCH);
    server.createBucket("landing");
    Configuration conf = new Configuration();
    settings().forEach(conf::set);
    KEYS.forEach(conf::set);
    store = FileSystem.newInstance(URI.create(BUCKET), conf);
  }

  @AfterAll
  static void stop() throws IOException {
    store.close();
    server.close();
  }

  @BeforeEach
  void pointAtTheServer() {
    settings().forEach(spark.conf()::set);
  }

  private static void put(String name, byte[] bytes) {
    try (OutputStream out = store.create(new org.apache.hadoop.fs.Path(BUCKET + name), true)) {
      out.write(bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private DataFrameReader withKeys(String format, Object... options) {
    return read(format, options).options(KEYS);
  }

  /** The requests of an action that name an object, and how many others it made. */
  private static List<String> objectRequests(Runnable action, int mostOthers) {
    server.requests.clear();
    action.run();
    Map<Boolean, List<String>> byKind =
        server.requests.stream()
            .collect(Collectors.partitioningBy(request -> request.contains(".dat")));
    assertThat(byKind.get(false)).hasSizeLessThanOrEqualTo(mostOthers);
    return byKind.get(true);
  }

  @Test
  void aThousandSmallFilesTakeARequestEachAndNoneForACount() {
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
    // Each of the two tasks looks at its first file.
    assertThat(objectRequests(() -> assertThat(records.count()).isEqualTo(2000), 2))
        .hasSizeLessThanOrEqualTo(2);
    put("small/7.dat", "H3001002003".getBytes(UTF_8));
    assertRefused(records::count, "7.dat", "Load the path again");
    put("small/7.dat", "H2999999".getBytes(UTF_8));
    assertRefused(records::collect, "7.dat", "was replaced");
  }

  @Test
  void aSplitOfALargeFileTakesAtMostTwo() {
    int megabytes = 8;
    put("large/a.dat", "0123456\n".repeat(megabytes << 17).getBytes(UTF_8));
    put("large/rdw.dat", "\0\10\0\0abcd".repeat(megabytes << 17).getBytes(UTF_8));
    for (Dataset<Row> read :
        List.of(
            withKeys("fixedlength", "layout", "n number(7), _ text(1)", "maxPartitionBytes", "1m")
                .load(BUCKET + "large/a.dat"),
            withKeys(
                    "fixedlength",
                    "recordLength",
                    8,
                    "header",
                    "h text(8)",
                    "maxPartitionBytes",
                    "1m")
                .load(BUCKET + "large/a.dat"),
            withKeys("lines", "headerLines", 1, "maxPartitionBytes", "1m")
                .load(BUCKET + "large/a.dat"),
            withKeys(
                    "variablelength",
                    "framing",
                    "rdw",
                    "layout",
                    "t text(4)",
                    "maxPartitionBytes",
                    "1m")
                .load(BUCKET + "large/rdw.dat"))) {

      assertThat(objectRequests(() -> read.write().format("noop").mode("append").save(), 0))
          .as(plan(read))
          .hasSizeBetween(megabytes, 2 * megabytes);
    }
  }

  @Test
  void aCarriedFieldTakesASplitNoMore() {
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
          assertTwoRequestsASplit(read, expected, "count(*)", "sum(n - 100000)");
        });
  }

  private static void assertTwoRequestsASplit(Dataset<Row> read, Row expected, String... query) {
    int splits = read.rdd().getNumPartitions();
    assertThat(splits).isGreaterThan(7);
    assertThat(
            objectRequests(() -> assertThat(read.selectExpr(query).first()).isEqualTo(expected), 0))
        .as(plan(read))
        .hasSizeBetween(splits, 2 * splits);
  }

  @Test
  void aFooterTakesASplitNoMore() {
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
      assertTwoRequestsASplit(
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

  @Test
  void aPlanThatIsRunAgainNoticesANewFooterInAFileOfAnySize() {
    for (int records : List.of(500, 1 << 18)) {
      put("again/a.dat", ("0000001\n".repeat(records) + "old").getBytes(UTF_8));
      Dataset<Row> footers =
          withKeys(
                  "fixedlength",
                  "recordLength",
                  8,
                  "footer",
                  "f text(3)",
                  "maxPartitionBytes",
                  2 * records)
              .load(BUCKET + "again")
              .select("_footer.f");
      assertThat(footers.collectAsList()).hasSize(records).containsOnly(RowFactory.create("old"));
      put("again/a.dat", ("0000001\n".repeat(records) + "new").getBytes(UTF_8));
      assertRefused(footers::collect, "a.dat", "was replaced");
    }
  }

  @Test
  void aFooterLongerThanThePlanKeepsIsStillRead() {
    put(
        "long/a.dat",
        ("0000001\n".repeat(1 << 18) + "end" + "!".repeat(19_996) + "\n").getBytes(UTF_8));
    for (DataFrameReader reader :
        List.of(
            withKeys("fixedlength", "layout", "n number(7), _ text(1)", "footerBytes", 20_000),
            withKeys("lines", "layout", "n number(7)"))) {
      Dataset<Row> read =
          reader
              .option("footer", "f text(3)")
              .option("maxPartitionBytes", "1m")
              .load(BUCKET + "long");
      assertThat(read.groupBy("_footer.f").sum("n").collectAsList())
          .containsExactly(RowFactory.create("end", 1L << 18));
    }
  }

  @Test
  void aFileThatChangedOrWentAfterListingIsNoticed() throws IOException {
    for (String replacement : List.of("A01", "A01B02C03", "X01Y02")) {
      put("changed/a.dat", "A01B02".getBytes(UTF_8));
      Dataset<Row> listed = withKeys("fixedlength", "recordLength", 3).load(BUCKET + "changed");
      put("changed/a.dat", replacement.getBytes(UTF_8));
      assertRefused(listed::collect, "a.dat", "Load the path again");
    }
    put("changed/a.dat", new byte[0]);
    Dataset<Row> wasEmpty = withKeys("lines").load(BUCKET + "changed");
    assertThat(wasEmpty.collectAsList()).isEmpty();
    put("changed/a.dat", "A01".getBytes(UTF_8));
    assertRefused(wasEmpty::collect, "a.dat", "was replaced");
    Dataset<Row> listed = withKeys("lines").load(BUCKET + "changed");
    store.delete(new org.apache.hadoop.fs.Path(BUCKET + "changed/a.dat"), false);
    assertRefused(listed::collect, "was listed but does not exist");
  }

  @Test
  void aDroppedConnectionLosesNoRowEvenUnderIgnoreCorruptFiles() {
    put("dropped/a.dat", "0123456\n".repeat(100_000).getBytes(UTF_8));
    Dataset<Row> lines = withKeys("lines", "ignoreCorruptFiles", true).load(BUCKET + "dropped");
    server.drops.set(1);
    assertThat(lines.count()).isEqualTo(100_000);
    assertThat(server.drops).hasValue(0);
    server.drops.set(Integer.MAX_VALUE);
    try {
      long[] count = {-1};
      Throwable failure = catchThrowable(() -> count[0] = lines.count());
      assertThat(failure != null || count[0] == 100_000)
          .as("%d rows and no error", count[0])
          .isTrue();
    } finally {
      server.drops.set(0);
    }
  }

  @Test
  void writesAndArchivesAndKeysThatServeOneRequestAlone() throws IOException {
    Dataset<Row> rows = spark.sql("SELECT string(id) value, int(id % 2) p FROM range(0, 4, 1, 1)");
    rows.write().format("lines").options(KEYS).partitionBy("p").save(BUCKET + "out");
    rows.write()
        .format("lines")
        .options(KEYS)
        .option("compression", "gzip")
        .partitionBy("p")
        .mode("overwrite")
        .save(BUCKET + "out");
    assertSameRows(withKeys("lines").load(BUCKET + "out"), rows);
    put("stations.zip", Files.readAllBytes(ROOT.resolve("samples/stations.zip")));
    assertThat(withKeys("lines").load(BUCKET + "stations.zip").count()).isEqualTo(3);
    assertThatThrownBy(() -> read("lines").load(BUCKET + "out").count())
        .hasStackTraceContaining("403");
    assertThatThrownBy(() -> rows.select("value").write().format("lines").save(BUCKET + "other"))
        .hasStackTraceContaining("403");
    assertSameRows(withKeys("lines").load(BUCKET + "out"), rows);
  }
}
