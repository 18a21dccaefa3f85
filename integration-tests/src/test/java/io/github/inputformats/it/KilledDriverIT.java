package io.github.inputformats.it;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.spark.api.java.function.FilterFunction;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A stream whose driver dies in the middle of a batch. */
class KilledDriverIT extends SparkTest {
  /**
   * The driver that is killed. It is a class of its own, so that it starts no session but its own.
   */
  public static final class Driver {
    private Driver() {}

    public static void main(String[] args) throws Exception {
      run(
          SparkSession.builder()
              .master("local[1]")
              .config("spark.ui.enabled", "false")
              .config("spark.driver.host", "127.0.0.1")
              .getOrCreate(),
          args[0],
          true);
    }

    /**
     * With {@code hangs}, it stops for ever at a row of the second batch, and leaves a mark that
     * says so.
     */
    static void run(SparkSession spark, String dir, boolean hangs) throws Exception {
      spark
          .readStream()
          .format("fixedlength")
          .option("layout", "n number(3)")
          .option("maxFilesPerTrigger", 2)
          .option("maxFilesPerPartition", 1)
          .load(dir + "/in")
          .filter(
              (FilterFunction<Row>)
                  row -> {
                    if (hangs && row.getInt(0) == 35) {
                      Files.createFile(Path.of(dir, "hanging"));
                      new CountDownLatch(1).await();
                    }
                    return true;
                  })
          .writeStream()
          .option("checkpointLocation", dir + "/checkpoint")
          .trigger(Trigger.AvailableNow())
          .start(dir + "/out")
          .awaitTermination();
    }
  }

  @Test
  @Timeout(180)
  void everyRowArrivesOnce() throws Exception {
    for (int file = 0; file < 6; file++) {
      String path =
          write(
              "in/" + file,
              IntStream.range(10 * file, 10 * file + 10)
                  .mapToObj("%03d"::formatted)
                  .collect(joining()));
      assertThat(new File(path).setLastModified(1000L * (file + 1))).isTrue();
    }
    Process driver =
        new ProcessBuilder(
                System.getProperty("java.home") + "/bin/java",
                "@" + ROOT + "/config/spark-jvm.args",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Driver.class.getName(),
                dir.toString())
            .directory(dir.toFile())
            .redirectErrorStream(true)
            .redirectOutput(dir.resolve("log").toFile())
            .start();
    try {
      while (!Files.exists(dir.resolve("hanging"))) {
        assertThat(driver.waitFor(50, TimeUnit.MILLISECONDS))
            .as(() -> contentOf(dir.resolve("log").toFile()))
            .isFalse();
      }
    } finally {
      driver.destroyForcibly().waitFor();
    }
    assertThat(spark.read().parquet(dir + "/out").count()).isEqualTo(20);
    Driver.run(spark, dir.toString(), false);
    assertThat(rows(spark.read().parquet(dir + "/out").orderBy("n")))
        .isEqualTo(IntStream.range(0, 60).mapToObj(Integer::toString).toList());
  }
}
