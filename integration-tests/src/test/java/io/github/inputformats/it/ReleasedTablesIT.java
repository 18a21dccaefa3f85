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
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Tables that release 0.1.0 created in a Hive metastore, opened by this one. */
@EnabledIfSystemProperty(named = "released", matches = ".+")
class ReleasedTablesIT {
  @TempDir Path dir;

  @Test
  void everyKindOfTableOpensWithAllItsRowsAndTakesMore() throws Exception {
    List<String> formats =
        List.of(
            "(key int, value int, p int) USING fixedlength OPTIONS (byteOrder 'little')",
            "(key int, value string, p int) USING fixedlength OPTIONS (layout 'key packed(3), value text(3), p int32 big', encoding 'cp037')",
            "(key int, value string, p int) USING fixedlength OPTIONS (layout 'key zoned(3), value text(3)', compression 'zstd')",
            "(key int, value string, p int) USING sequencefile OPTIONS (compression 'lz4')");
    List<String> create = new ArrayList<>();
    Map<String, String> values = new TreeMap<>();
    for (int i = 0; i < 4 * formats.size(); i++) {
      String format = formats.get(i / 4);
      boolean partitioned = i % 2 == 0;
      // Where the records have no field for p, it can only be a partition column.
      if (partitioned || i < 8) {
        String table = "t" + i;
        values.put(table, format.contains("value int") ? "7" : "a\\nb");
        create.add(
            "CREATE TABLE "
                + table
                + " "
                + format
                + (partitioned ? " PARTITIONED BY (p)" : "")
                + (i % 4 < 2 ? "" : " LOCATION '" + dir.resolve(table) + "'"));
        create.add(insert(table, values.get(table), 1));
        create.add(insert(table, values.get(table), 2));
      }
    }
    create.add("CREATE TABLE selected USING sequencefile AS SELECT 1 key, 'one' value");
    create.add(
        "CREATE TABLE inferred USING fixedlength OPTIONS (layout 'key zoned(3), value text(3)') LOCATION '"
            + dir.resolve("t10")
            + "'");
    run(System.getProperty("released"), create);

    List<String> statements =
        new ArrayList<>(List.of("SELECT * FROM selected", "SELECT key, p FROM inferred"));
    List<String> expected =
        new ArrayList<>(
            List.of(statements.get(0) + ": [1|one]", statements.get(1) + ": [1|1, 2|2]"));
    values.forEach(
        (table, value) -> {
          String query = "SELECT * FROM " + table;
          statements.addAll(List.of(query, insert(table, value, 3), query));
          expected.add(query + ": [1|%s|1, 2|%<s|2]".formatted(value));
          expected.add(query + ": [1|%s|1, 2|%<s|2, 3|%<s|3]".formatted(value));
        });
    assertThat(
            run(
                Main.class.getProtectionDomain().getCodeSource().getLocation().getPath(),
                statements))
        .isEqualTo(expected);
  }

  private static String insert(String table, String value, int key) {
    return "INSERT INTO %s VALUES (%d, %s, %2$d)"
        .formatted(table, key, value.equals("7") ? value : "'" + value + "'");
  }

  private List<String> run(String jar, List<String> statements)
      throws IOException, InterruptedException {
    Files.write(dir.resolve("statements"), statements);
    String classPath =
        Stream.concat(
                Stream.of(jar),
                Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                    .filter(entry -> !entry.matches(".*/spark-inputformats-[\\d.]+jar")))
            .collect(joining(File.pathSeparator));
    Process java =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + System.getProperty("project.root") + "/config/spark-jvm.args",
                "-Dlog4j2.configurationFile=" + System.getProperty("log4j2.configurationFile"),
                "-cp",
                classPath,
                HiveSession.class.getName(),
                "statements",
                "results")
            .directory(dir.toFile())
            .redirectErrorStream(true)
            .start();
    String output = new String(java.getInputStream().readAllBytes(), UTF_8);
    assertThat(java.waitFor()).as(output).isZero();
    return Files.readAllLines(dir.resolve("results"));
  }
}
