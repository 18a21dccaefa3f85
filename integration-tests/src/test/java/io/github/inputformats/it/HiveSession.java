package io.github.inputformats.it;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.SparkSession;

/**
 * Runs a file of SQL statements, one a line, on the Hive metastore in the working folder. It writes
 * each result to another file, one a line. It uses no class of ours, so that any release can be
 * beside it.
 */
public final class HiveSession {
  private HiveSession() {}

  public static void main(String[] args) throws IOException {
    List<String> results = new ArrayList<>();
    try (SparkSession spark =
        SparkSession.builder()
            .master("local[2]")
            .config("spark.ui.enabled", "false")
            .config("spark.driver.host", "127.0.0.1")
            .enableHiveSupport()
            .getOrCreate()) {
      for (String statement : Files.readAllLines(Path.of(args[0]))) {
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
}
