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
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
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
  void aFooterOrACarriedFieldTakesASplitOneMore() {
    put("edged/a.dat", "0123456\n".repeat(8 << 17).getBytes(UTF_8));
    for (DataFrameReader reader :
        List.of(
            withKeys(
                "fixedlength", "recordLength", 8, "header", "h text(8)", "footer", "f text(8)"),
            withKeys("lines", "layout", "k text(1), n number(6) when k = '0' carry"))) {
      Dataset<Row> read = reader.option("maxPartitionBytes", "1m").load(BUCKET + "edged");
      assertThat(objectRequests(() -> read.write().format("noop").mode("append").save(), 0))
          .hasSizeBetween(8, 3 * 8);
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
