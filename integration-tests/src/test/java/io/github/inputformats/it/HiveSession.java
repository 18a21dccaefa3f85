package io.github.inputformats.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.inputformats.spark.cli.Main;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.DataStreamReader;
import org.apache.spark.sql.streaming.Trigger;

/**
 * Runs a file of SQL statements, one a line, on the Hive metastore in the working folder. It writes
 * each result to another file, one a line. {@code STREAM format path options} adds a folder's new
 * rows to the table {@code path_rows}. It uses no class of ours, so that any release can be beside
 * it.
 */
public final class HiveSession {
  private HiveSession() {}

  public static void main(String[] args) throws Exception {
    List<String> results = new ArrayList<>();
    try (SparkSession spark =
        SparkSession.builder()
            .master("local[2]")
            .config("spark.ui.enabled", "false")
            .config("spark.driver.host", "127.0.0.1")
            .enableHiveSupport()
            .getOrCreate()) {
      for (String statement : Files.readAllLines(Path.of(args[0]))) {
        if (statement.startsWith("STREAM ")) {
          stream(spark, statement.split(" ", 4));
          continue;
        }
        List<String> rows =
            spark.sql(statement).collectAsList().stream()
                .map(row -> row.mkString("|").replace("\n", "\\n"))
                .sorted()
                .toList();
        if (statement.startsWith("SELECT")) {
          results.add(statement + ": " + rows);
        }
      }
    }
    Files.write(Path.of(args[1]), results);
  }

  private static void stream(SparkSession spark, String[] words) throws Exception {
    DataStreamReader reader = spark.readStream().format(words[1]);
    Stream.of(words[3].split(";"))
        .map(option -> option.split("=", 2))
        .forEach(option -> reader.option(option[0], option[1]));
    reader
        .load(words[2])
        .select("*", "_metadata.file_name")
        .writeStream()
        .option("checkpointLocation", words[2] + "_checkpoint")
        .trigger(Trigger.AvailableNow())
        .toTable(words[2] + "_rows")
        .awaitTermination();
  }

  /**
   * Runs statements in a JVM of their own, with this jar in place of the one under test, and
   * returns the results of those that select.
   */
  static List<String> run(Path folder, String jar, List<String> statements, String... jvmOptions)
      throws IOException, InterruptedException {
    Files.write(folder.resolve("statements"), statements);
    String classPath =
        Stream.concat(
                Stream.of(jar),
                Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                    .filter(entry -> !entry.matches(".*/spark-inputformats-[\\d.]+jar")))
            .collect(joining(File.pathSeparator));
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + System.getProperty("project.root") + "/config/spark-jvm.args",
                "-XX:TieredStopAtLevel=1",
                "-XX:ReservedCodeCacheSize=240m",
                "-XX:+UseSerialGC",
                "-Djdk.lang.Process.launchMechanism=VFORK",
                "-Dspark.sql.shuffle.partitions=2",
                "-Dlog4j2.configurationFile=" + System.getProperty("log4j2.configurationFile")));
    command.addAll(List.of(jvmOptions));
    command.addAll(List.of("-cp", classPath, HiveSession.class.getName(), "statements", "results"));
    Process java =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    String output = new String(java.getInputStream().readAllBytes(), UTF_8);
    assertThat(java.waitFor()).as(output).isZero();
    return Files.readAllLines(folder.resolve("results"));
  }

  static String jarUnderTest() {
    return Main.class.getProtectionDomain().getCodeSource().getLocation().getPath();
  }
}
