package io.github.inputformats.it.benchmark;

import io.github.inputformats.it.FolderBucket;
import io.github.inputformats.it.Pace;
import io.github.inputformats.it.S3Server;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/**
 * The workloads on a store that is paced like S3, through S3A. Reads come from the data's folder,
 * and writes go to S3Proxy.
 */
final class StoreWorkloads implements AutoCloseable {
  private static final String PARQUET = "uncompressed Parquet";

  private final Workloads workloads;
  private final Data data;
  private FolderBucket folder;
  private S3Server server;

  StoreWorkloads(Workloads workloads) {
    this.workloads = workloads;
    data = workloads.data();
  }

  Map<String, Supplier<List<Race>>> all() {
    Map<String, Supplier<List<Race>>> all = new LinkedHashMap<>();
    all.put(
        "store-lines",
        () ->
            List.of(
                workloads
                    .text("on a store: lines", stored(data.lines(Data.LINES)))
                    .timed(Race.Timing.STORE)));
    all.put(
        "store-ticks",
        () ->
            List.of(
                againstParquet(
                    "on a store: ticks",
                    "fixedlength",
                    Data.TICK_OPTIONS,
                    data.ticks(Data.TICKS),
                    data.ticksParquet(Data.TICKS),
                    Workloads.TICK_QUERY)));
    all.put(
        "store-files",
        () ->
            List.of(
                workloads.files(
                    "on a store: 200 files of 1 to 3 MB",
                    stored(data.files("medium", 200, 1_000_000, 3_000_000, 1))),
                workloads.files(
                    "on a store: 200 files of 1 to 7 kB",
                    stored(data.files("tiny", 200, 1000, 7000, 1)))));
    all.put(
        "store-gzip",
        () -> List.of(workloads.text("on a store: one gzip file", stored(data.oneGzipFile()))));
    all.put(
        "store-variablelength",
        () ->
            List.of(
                againstParquet(
                    "on a store: descriptor words",
                    "variablelength",
                    Data.DESCRIBED_OPTIONS,
                    data.mainframeDescribed(),
                    data.mainframeParquet(),
                    Workloads.MAINFRAME_QUERY)));
    FeedWorkloads feed = new FeedWorkloads(data);
    all.put(
        "store-feed",
        () ->
            List.of(
                feed.shared(
                    "on a store: landing the feed from one gzip file", stored(feed.gzipFile()))));
    all.put("store-write", this::write);
    return all;
  }

  private Race againstParquet(
      String name,
      String format,
      Map<String, String> options,
      String records,
      String parquet,
      String[] query) {
    return new Race(
        name,
        PARQUET,
        Workloads.query(workloads.read(format, options, stored(records)), query),
        Workloads.query(workloads.read("parquet", Map.of(), stored(parquet)), query),
        Race.Timing.STORE);
  }

  private List<Race> write() {
    start();
    Supplier<Dataset<Row>> rows =
        workloads.read("fixedlength", Data.MAINFRAME_OPTIONS, data.mainframe());
    Supplier<Dataset<Row>> third = () -> rows.get().where("id % 3 = 0");
    return List.of(
        new Race(
            "on a store: writing mainframe",
            PARQUET,
            Workloads.save(
                () -> third.get().write().format("fixedlength").options(Data.MAINFRAME_OPTIONS),
                "s3a://written/records"),
            Workloads.save(
                () -> third.get().write().option("compression", "none"), "s3a://written/parquet")));
  }

  private String stored(String local) {
    start();
    return "s3a://folder/" + data.root().relativize(Path.of(local));
  }

  private void start() {
    if (folder != null) {
      return;
    }
    try {
      folder = new FolderBucket(data.root(), Pace.S3);
      server = new S3Server(data.root(), Pace.S3);
      server.createBucket("written");
    } catch (IOException | InterruptedException | GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
    Configuration conf = workloads.spark().sparkContext().hadoopConfiguration();
    server.settings().forEach(conf::set);
    conf.set("fs.s3a.bucket.folder.endpoint", folder.endpoint());
  }

  @Override
  public void close() throws IOException {
    if (folder != null) {
      folder.close();
      server.close();
    }
  }
}
