package io.github.inputformats.it;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.net.URI;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each script runs on a table of ours and on a Parquet table, with and without the extension. After
 * every statement ours has Parquet's rows, or it refused the statement and nothing changed.
 */
@Tag(SparkTest.EVERY_RELEASE)
@Tag(SparkTest.SLOW)
class TablesLikeParquetIT extends SparkTest {
  /** Marks a statement that ours may refuse though Parquet takes it. */
  private static final String MAY_REFUSE = "?";

  /** Marks one that ours may refuse only without the extension. */
  private static final String NEEDS_EXTENSION = "+";

  /** Each of our ways to store the same columns. They take turns. */
  private static final List<Map.Entry<String, Map<String, String>>> FORMATS =
      List.of(
          Map.entry("fixedlength", Map.of("byteOrder", "big")),
          Map.entry("fixedlength", Map.of("layout", "key int32 little, value packed(5)")),
          Map.entry("sequencefile", Map.of("compression", "deflate")));

  /** A script that has a $LOCATION runs on a managed table and on an external one. */
  static Stream<Arguments> scripts() throws IOException {
    List<List<String>> scripts = new ArrayList<>();
    for (String script :
        Files.readString(ROOT.resolve("integration-tests/src/test/resources/table-scripts.txt"))
            .split("\n\n")) {
      // An external table's folders stay where they are, so only a managed one can drop or rename a
      // partition.
      Stream.of(
              script.replace("$LOCATION", "").replace("$MOVES ", NEEDS_EXTENSION),
              script.replace("$LOCATION", "LOCATION '$DIR/t'").replace("$MOVES ", MAY_REFUSE))
          .distinct()
          .forEach(text -> scripts.add(text.lines().toList()));
    }
    return IntStream.range(0, 2 * scripts.size())
        .mapToObj(
            i -> Arguments.of(i % 2 == 0, FORMATS.get(i % FORMATS.size()), scripts.get(i / 2)));
  }

  @ParameterizedTest(name = "{index}: extension {0}, {1}")
  @MethodSource("scripts")
  void oursGivesParquetsRowsOrChangesNothing(
      boolean extension, Map.Entry<String, Map<String, String>> format, List<String> script) {
    try (Side ours =
            new Side(
                extension ? spark : withoutExtension(),
                "ours",
                format.getKey(),
                format.getValue());
        Side parquet =
            new Side(
                extension ? spark.newSession() : withoutExtension(),
                "theirs",
                "parquet",
                Map.of())) {
      List<String> before = ours.state();
      for (String marked : script) {
        String statement = marked.replaceFirst("^[?+]", "");
        Outcome outcome = ours.run(statement);
        if (outcome.failure() != null) {
          assertThat(ours.state()).as("after the refusal of %s", statement).isEqualTo(before);
          if (marked.startsWith(MAY_REFUSE) || (marked.startsWith(NEEDS_EXTENSION) && !extension)) {
            continue;
          }
        }
        Outcome judge = parquet.run(statement);
        if ((outcome.failure() == null) != (judge.failure() == null)) {
          throw new AssertionError(
              (judge.failure() == null ? "Ours" : "Parquet") + " alone refused " + statement,
              Objects.requireNonNullElse(outcome.failure(), judge.failure()));
        }
        assertThat(outcome.rows()).as(statement).isEqualTo(judge.rows());
        List<String> after = ours.state();
        assertThat(after).as("after %s", statement).isEqualTo(parquet.state());
        before = after;
      }
    }
  }

  private record Outcome(List<String> rows, Throwable failure) {}

  /** One of the two tables. */
  private final class Side implements AutoCloseable {
    private final SparkSession session;
    private final String table;
    private final String format;
    private final Map<String, String> options;
    private final String folder;

    Side(SparkSession session, String table, String format, Map<String, String> options) {
      this.session = session;
      this.table = table;
      this.format = format;
      this.options = options;
      folder = dir + "/" + table;
      SparkSession.setActiveSession(session);
      writer(newRows(), "error").save(folder + "/other");
      Assertions.assertDoesNotThrow(() -> Files.createDirectory(Path.of(folder, "t")));
    }

    private Dataset<Row> newRows() {
      return session.sql("SELECT 50 key, 60 value");
    }

    private DataFrameWriter<Row> writer(Dataset<Row> rows, String mode) {
      return rows.write().format(format).options(options).mode(mode);
    }

    private String location() {
      return session
          .sql("DESCRIBE EXTENDED " + table)
          .where("col_name = 'Location'")
          .first()
          .getString(1);
    }

    private String using(Map<String, String> more) {
      String list =
          Stream.of(options, more)
              .flatMap(map -> map.entrySet().stream())
              .map(option -> option.getKey() + " '" + option.getValue() + "'")
              .collect(joining(", "));
      return list.isEmpty() ? format : format + " OPTIONS (" + list + ")";
    }

    Outcome run(String statement) {
      SparkSession.setActiveSession(session);
      List<String> result = new ArrayList<>();
      Throwable failure = catchThrowable(() -> result.addAll(execute(statement)));
      return new Outcome(result.stream().sorted().toList(), failure);
    }

    private List<String> execute(String statement) throws IOException {
      String mode = statement.substring(statement.indexOf(' ') + 1);
      switch (statement.split(" ")[0]) {
        case "save" -> writer(newRows(), mode).save(location());
        case "insertInto" -> newRows().write().mode(mode).insertInto(table);
        case "saveAsTable" -> writer(newRows(), mode).saveAsTable(table);
        case "partitioned" ->
            writer(newRows().selectExpr("'x' p", "*"), mode).partitionBy("p").saveAsTable(table);
        case "itself" -> writer(session.table(table), mode).saveAsTable(table);
        case "refreshed" -> {
          Dataset<Row> earlier = session.table(table);
          session.sql("REFRESH TABLE " + table);
          writer(earlier, mode).saveAsTable(table);
        }
        case "refreshByPath" -> session.catalog().refreshByPath(location());
        case "plant" -> {
          try (DirectoryStream<Path> parts =
              Files.newDirectoryStream(Path.of(folder, "other"), "part-*")) {
            Files.copy(
                parts.iterator().next(),
                Path.of(URI.create(location())).resolve(UUID.randomUUID().toString()));
          }
        }
        default -> {
          return rows(
              session.sql(
                  statement
                      .replace("$T", table)
                      .replace("$DIR", folder)
                      .replace("$FORMAT", using(Map.of()))
                      .replace("$DYNAMIC", using(Map.of("partitionOverwriteMode", "dynamic")))));
        }
      }
      return List.of();
    }

    /** The table's columns and rows, and whether it is cached. */
    List<String> state() {
      SparkSession.setActiveSession(session);
      if (!session.catalog().tableExists(table)) {
        return List.of();
      }
      Dataset<Row> all = session.table(table);
      return Stream.concat(
              Stream.of(
                  all.schema().catalogString(), "cached: " + session.catalog().isCached(table)),
              rows(all).stream().sorted())
          .toList();
    }

    @Override
    public void close() {
      session.sql("DROP TABLE IF EXISTS " + table);
    }
  }
}
