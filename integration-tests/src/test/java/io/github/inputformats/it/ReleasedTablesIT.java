package io.github.inputformats.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The tables that each release created in a Hive metastore, and its streams' checkpoints, opened by
 * this one.
 */
@EnabledIfSystemProperty(named = "released", matches = ".+")
class ReleasedTablesIT {
  @TempDir Path dir;

  // Tables and streams share their two sessions, since each takes a quarter of a minute to start.
  private final List<String> create = new ArrayList<>();
  private final List<String> statements = new ArrayList<>();
  private final List<String> expected = new ArrayList<>();

  @ParameterizedTest
  @ValueSource(strings = {"0.1.0", "0.2.0", "0.3.0"})
  void everyKindOfTableTakesMoreRowsAndEachStreamGoesOn(String release) throws Exception {
    addTables(release);
    List<String> folders = release.equals("0.1.0") ? List.of() : addStreams();
    HiveSession.run(dir, jarOf(release), create);
    for (String folder : folders) {
      Files.writeString(dir.resolve(folder + "/c"), "03");
    }
    assertThat(HiveSession.run(dir, HiveSession.jarUnderTest(), statements)).isEqualTo(expected);
  }

  private void addTables(String release) throws IOException {
    List<String> formats =
        new ArrayList<>(
            List.of(
                "(key int, value int, p int) USING fixedlength OPTIONS (byteOrder 'little')",
                "(key int, value string, p int) USING fixedlength OPTIONS (layout 'key packed(3), value text(3), p int32 big', encoding 'cp037')",
                "(key int, value string, p int) USING fixedlength OPTIONS (layout 'key zoned(3), value text(3)', compression 'zstd')",
                "(key int, value string, p int) USING sequencefile OPTIONS (compression 'lz4')"));
    if (!release.equals("0.1.0")) {
      Files.writeString(
          dir.resolve("r.cpy"),
          "01 R. 05 KEY_ PIC S9(3) COMP-3. 05 FILLER PIC X(2). 05 VALUE_ PIC X(3).");
      formats.addAll(
          List.of(
              "(key int, value string, p int) USING variablelength OPTIONS (framing 'bdw', layout 'key int32 big, value text(*)', blockBytes '100')",
              "(key int, value string, p int) USING variablelength OPTIONS (prefix '_ bytes(1)', recordLength '7', layout 'key int32 big, value text(3)')",
              "(key int, value string, p int) USING lines OPTIONS (layout 'key number(2), value text(3)', lineSep '|')",
              "(key_ int, value_ string, p int) USING fixedlength OPTIONS (copybook 'r.cpy', encoding 'cp037')"));
    }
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

    statements.addAll(List.of("SELECT * FROM selected", "SELECT key, p FROM inferred"));
    expected.addAll(List.of(statements.get(0) + ": [1|one]", statements.get(1) + ": [1|1, 2|2]"));
    values.forEach(
        (table, value) -> {
          String query = "SELECT * FROM " + table;
          statements.addAll(List.of(query, insert(table, value, 3), query));
          expected.add(query + ": [1|%s|1, 2|%<s|2]".formatted(value));
          expected.add(query + ": [1|%s|1, 2|%<s|2, 3|%<s|3]".formatted(value));
        });
  }

  /** Returns the folders that the streams read. */
  private List<String> addStreams() throws IOException {
    List<String> streams =
        List.of(
            "STREAM fixedlength fixed layout=n number(2)",
            "STREAM lines text layout=n number(2);maxFilesPerTrigger=1",
            "STREAM variablelength framed framing=layout;layout=n number(2)");
    List<String> folders = List.of("fixed", "text", "framed");
    for (String folder : folders) {
      Files.writeString(Files.createDirectory(dir.resolve(folder)).resolve("a"), "01");
      Files.writeString(dir.resolve(folder + "/b"), "02");
    }
    create.addAll(streams);
    statements.addAll(streams);
    for (String folder : folders) {
      String query = "SELECT * FROM " + folder + "_rows";
      statements.add(query);
      expected.add(query + ": [1|a, 2|b, 3|c]");
    }
    return folders;
  }

  private static String jarOf(String release) {
    return System.getProperty("released") + "/spark-inputformats-" + release + ".jar";
  }

  private static String insert(String table, String value, int key) {
    return "INSERT INTO %s VALUES (%d, %s, %2$d)"
        .formatted(table, key, value.equals("7") ? value : "'" + value + "'");
  }
}
