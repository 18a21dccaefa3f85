package io.github.inputformats.it.benchmark;

import io.github.inputformats.it.FolderBucket;
import io.github.inputformats.it.Pace;
import io.github.inputformats.it.S3Server;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;

/**
 * The workloads on a store that is paced like S3, through S3A. Reads come from the data's folder.
 */
final class StoreWorkloads implements AutoCloseable {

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
        "store-files",
        () ->
            List.of(
                workloads.files(
                    "on a store: 200 files of 1 to 7 kB",
                    stored(data.files("tiny", 200, 1000, 7000, 1)))));
    FeedWorkloads feed = new FeedWorkloads(data);
    all.put(
        "store-feed",
        () ->
            List.of(
                feed.shared(
                    "on a store: landing the feed from one gzip file", stored(feed.gzipFile()))));
    return all;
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
    } catch (IOException e) {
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
