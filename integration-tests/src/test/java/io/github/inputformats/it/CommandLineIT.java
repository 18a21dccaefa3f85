package io.github.inputformats.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.inputformats.spark.cli.Main;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CommandLineIT extends SparkTest {
  private record Outcome(int status, String out, String err) {}

  private Outcome run(String... args) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    return new Outcome(
        Main.run(
            args,
            new PrintStream(out, true, UTF_8),
            new PrintStream(err, true, UTF_8),
            () -> spark),
        out.toString(UTF_8),
        err.toString(UTF_8));
  }

  @Test
  void showSqlConvertAndDescribe() {
    String file = write("a", "A01B02");
    String layout = "--layout=k text(1), n number(2)";
    assertThat(run("show", "fixedlength", file, layout, "--rows", "1").out())
        .contains("n: integer", "|  A|  1|", "top 1 row");
    assertThat(
            run("sql", "fixedlength", file, layout, "--sql", "SELECT sum(n) total FROM input")
                .out())
        .contains("|3    |");
    assertThat(run("convert", "fixedlength", file, layout, "--output", dir + "/out").out())
        .contains("Wrote 2 rows");
    assertThat(rows(spark.read().parquet(dir + "/out"))).containsExactly("A|1", "B|2");
    assertThat(run("describe", file, layout).out()).contains("record length: 3", "30 32  2");
    String lines = write("b", "a 1\nb 2\nc 3\n");
    assertThat(
            run("describe", "lines", lines, "--layout", "k text(2), n number(1)", "--rows", "3")
                .out())
        .containsPattern("2 +n +2 +1 +int +33 +3");
    assertThat(run("guess", lines).out())
        .startsWith("lines --encoding UTF-8 --layout 'c1 text(2), c2 number(1)'\n  Blanks");
    assertThat(run("--help").out()).contains("convert", "composite");
    assertThat(run("--help", "nline").out()).contains("--linesPerPartition");
  }

  @Test
  void aMistakeIsOneMessageAndAFailingStatus() {
    String file = write("a", "A0?");
    Map.of(
            "Did you mean fixedlength",
            List.of("show", "fixedlenght", file),
            "Did you mean lineSep",
            List.of("show", "lines", file, "--linsep", ";"),
            "does not exist",
            List.of("show", "lines", file + "x"),
            "needs a value",
            List.of("show", "lines", "--rows"),
            "field n",
            List.of("show", "fixedlength", file, "--layout", "n number(3)"),
            "`nope`",
            List.of("sql", "lines", file, "--sql", "SELECT nope FROM input"),
            "--overwrite",
            List.of("convert", "lines", file, "--output", dir.toString()),
            "overlaps",
            List.of("convert", "lines", file, "--output", dir.toString(), "--overwrite"),
            "Unknown command",
            List.of("lines", file))
        .forEach(
            (cause, args) -> {
              Outcome outcome = run(args.toArray(String[]::new));
              assertThat(outcome.status()).isOne();
              assertThat(outcome.err())
                  .startsWith("error: ")
                  .contains(cause)
                  .doesNotContain("\tat ", "Exception")
                  .hasLineCount(1);
            });
    assertThat(run().status()).isEqualTo(2);
  }

  @Test
  void convertWritesOurFormatsToo() {
    spark.sql("SELECT 'é' k, 7 n").write().parquet(dir + "/p");
    String layout = "k text(2), n number(2)";
    assertThat(
            run(
                    "convert",
                    "parquet",
                    dir + "/p",
                    "--output",
                    dir + "/a",
                    "--to",
                    "fixedlength",
                    "--layout",
                    layout,
                    "--encoding",
                    "cp037")
                .out())
        .contains("Wrote 1 rows");
    assertThat(rows(read("fixedlength", "recordLength", 4).load(dir + "/a")))
        .containsExactly("5140f0f7");
    assertThat(
            run(
                    "convert",
                    "fixedlength",
                    dir + "/a",
                    "--layout",
                    layout,
                    "--encoding",
                    "cp037",
                    "--output",
                    dir + "/b",
                    "--to",
                    "lines",
                    "--to-layout",
                    "n number(3) right, k text(2)")
                .status())
        .isZero();
    assertThat(rows(spark.read().text(dir + "/b"))).containsExactly("  7é ");
    assertThat(run("convert", "parquet", dir + "/p", "--output", dir + "/c", "--to", "npy").err())
        .contains("cannot be written");
  }

  @Test
  void convertWritesOneNamedFileBesideOthers() {
    spark.range(0, 3, 1, 1).write().parquet(dir + "/p");
    assertThat(
            run(
                    "convert",
                    "parquet",
                    dir + "/p",
                    "--output",
                    dir.toString(),
                    "--to",
                    "fixedlength",
                    "--layout",
                    "id number(2)",
                    "--fileName",
                    "A.DAT",
                    "--lastRecord",
                    "id = sum(id)")
                .out())
        .contains("Wrote 3 rows");
    assertThat(dir.resolve("A.DAT")).hasContent("00010203");
  }
}
