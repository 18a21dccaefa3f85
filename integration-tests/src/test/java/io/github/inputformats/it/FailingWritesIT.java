package io.github.inputformats.it;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A write that fails on Spark, once for each kind of target. The connector's unit tests have the
 * failure of every call, and writes that run at once.
 */
@Tag(SparkTest.SLOW)
class FailingWritesIT extends SparkTest {
  private static final List<String> OLD = List.of("old|1", "old|2");
  private static final List<String> NEW = List.of("new|1", "new|3");

  private enum Target {
    NEW_FOLDER,
    FOLDER,
    PARTITIONS,
    DYNAMIC_PARTITIONS,
    ONE_FILE,
    NAMED_FILE,
    TABLE
  }

  @ParameterizedTest
  @CsvSource({
    "fixedlength, NEW_FOLDER, ErrorIfExists",
    "sequencefile, FOLDER, Append",
    "wholefile, FOLDER, Overwrite",
    "variablelength, PARTITIONS, Overwrite",
    "lines, DYNAMIC_PARTITIONS, Overwrite",
    "wholefile, ONE_FILE, Overwrite",
    "fixedlength, NAMED_FILE, Overwrite",
    "sequencefile, TABLE, Overwrite"
  })
  void aFailedMoveChangesNothingAndTheSameWriteThenSucceeds(
      String format, Target target, SaveMode mode) throws IOException {
    Case write = new Case(format, target, mode);
    AtomicBoolean failed = new AtomicBoolean();
    MockFileSystem.refusesMoveTo =
        path -> !path.toString().contains("/.writing/") && !failed.getAndSet(true);
    assertRefused(() -> write.save(write.rowsOf(NEW), mode), "The planned failure");
    assertThat(contents(write.live)).isEqualTo(write.original);
    write.save(write.rowsOf(NEW), mode);
    assertThat(write.rowsNow()).isEqualTo(write.rowsAfter());
    spark.sql("DROP TABLE IF EXISTS failing_" + format);
  }

  @ParameterizedTest
  @ValueSource(strings = {"fixedlength", "variablelength", "lines", "sequencefile", "wholefile"})
  void aRefusedRowKeepsOneFileAndAFolderAsTheyWere(String format) throws IOException {
    for (Target target : List.of(Target.ONE_FILE, Target.FOLDER, Target.TABLE)) {
      Case write = new Case(format, target, SaveMode.Overwrite);
      String unfit =
          format.equals("wholefile")
              ? "SELECT 'same' path, binary('') content, 1 p FROM range(0, 2, 1, 2)"
              : "SELECT 1 key, 'too long' value, 1 p";
      assertRefused(() -> write.save(spark.sql(unfit), SaveMode.Overwrite), "Cannot write");
      assertThat(contents(write.live)).isEqualTo(write.original);
    }
    spark.sql("DROP TABLE failing_" + format);
  }

  /** The files below a folder, with their bytes. */
  private static Map<String, String> contents(Path folder) throws IOException {
    Map<String, String> contents = new TreeMap<>();
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path path : paths.toList()) {
        contents.put(
            folder.relativize(path).toString(),
            Files.isDirectory(path)
                ? "folder"
                : HexFormat.of().formatHex(Files.readAllBytes(path)));
      }
    }
    return contents;
  }

  /** One writer's target, with its old rows. */
  private final class Case {
    final Path live;
    final Map<String, String> original;
    private final String format;
    private final Target target;
    private final SaveMode mode;
    private final String path;
    private final Map<String, String> options;
    private final List<String> before;

    Case(String format, Target target, SaveMode mode) throws IOException {
      this.format = format;
      this.target = target;
      this.mode = mode;
      live = Files.createDirectories(dir.resolve(format + target));
      path = "mock:" + live + "/out";
      String layout =
          format.equals("sequencefile") ? "value text(3)" : "key number(1), value text(3)";
      options = new HashMap<>(format.equals("wholefile") ? Map.of() : Map.of("layout", layout));
      if (format.equals("variablelength")) {
        options.put("framing", "rdw");
      }
      Dataset<Row> old = rowsOf(OLD);
      if (target == Target.TABLE) {
        spark.sql("DROP TABLE IF EXISTS failing_" + format);
        old.write()
            .format(format)
            .options(options)
            .option("path", path)
            .partitionBy("p")
            .saveAsTable("failing_" + format);
      } else if (target != Target.NEW_FOLDER) {
        save(old, SaveMode.ErrorIfExists);
      }
      if (target == Target.ONE_FILE) {
        keepOneFile();
      }
      before = rowsNow();
      original = contents(live);
    }

    private void keepOneFile() throws IOException {
      try (Stream<Path> files = Files.list(live.resolve("out"))) {
        Files.move(
            files.filter(file -> !file.endsWith("_SUCCESS")).findFirst().orElseThrow(),
            live.resolve("one"));
      }
      FileUtils.deleteDirectory(live.resolve("out").toFile());
      Files.move(live.resolve("one"), live.resolve("out"));
    }

    /** In an overwrite, whole files take the names of old ones. */
    private Dataset<Row> rowsOf(List<String> rows) {
      String suffix = rows.equals(NEW) && mode == SaveMode.Append ? "+" : "";
      return spark
          .sql(
              rows.stream()
                  .map(row -> row.split("\\|"))
                  .map(
                      row ->
                          format.equals("wholefile")
                              ? "('%s%s', binary('%s'), %1$s)".formatted(row[1], suffix, row[0])
                              : "(%s, '%s', %1$s)".formatted(row[1], row[0]))
                  .collect(
                      joining(
                          ", ",
                          "SELECT * FROM VALUES ",
                          format.equals("wholefile")
                              ? " t(path, content, p)"
                              : " t(key, value, p)")))
          .coalesce(1);
    }

    void save(Dataset<Row> rows, SaveMode how) {
      if (target == Target.TABLE) {
        Dataset<Row> columns =
            format.equals("wholefile")
                ? rows.selectExpr("path", "content", "timestamp(null)", "0L", "p")
                : rows;
        columns.write().mode(how).insertInto("failing_" + format);
        return;
      }
      boolean partitioned = target == Target.PARTITIONS || target == Target.DYNAMIC_PARTITIONS;
      (partitioned ? rows.write().partitionBy("p") : rows.drop("p").write())
          .format(format)
          .options(target == Target.NAMED_FILE ? Map.of("fileName", "PAY.DAT") : Map.of())
          .options(options)
          .option(
              "partitionOverwriteMode", target == Target.DYNAMIC_PARTITIONS ? "dynamic" : "static")
          .mode(how)
          .save(path);
    }

    private List<String> rowsNow() {
      if (!Files.exists(live.resolve("out"))) {
        return List.of();
      }
      Dataset<Row> read = spark.read().format(format).options(options).load(path);
      return rows(
              format.equals("wholefile")
                  ? read.selectExpr("string(content)", "regexp_extract(path, '(\\\\d)\\\\+?$')")
                  : read.select("value", "key"))
          .stream()
          .sorted()
          .toList();
    }

    private List<String> rowsAfter() {
      Stream<String> kept =
          mode == SaveMode.Overwrite
              ? Stream.of("old|2").filter(row -> target == Target.DYNAMIC_PARTITIONS)
              : before.stream();
      return Stream.concat(kept, NEW.stream()).sorted().toList();
    }
  }
}
