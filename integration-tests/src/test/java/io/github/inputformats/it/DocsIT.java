package io.github.inputformats.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.github.inputformats.internal.layout.parse.LayoutDefaults;
import io.github.inputformats.internal.layout.parse.LayoutParser;
import io.github.inputformats.internal.option.CobrixOptions;
import io.github.inputformats.internal.option.Option;
import io.github.inputformats.spark.stream.StreamOptions;
import io.github.inputformats.spark.table.InputSource;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.sources.DataSourceRegister;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;

/** The manual against the code. Its Python and shell examples run in {@code .ci}. */
class DocsIT extends SparkTest {
  private static String page(String name) {
    return Assertions.assertDoesNotThrow(() -> Files.readString(ROOT.resolve(name)));
  }

  private static String manual() throws IOException {
    try (Stream<Path> docs = Files.walk(ROOT.resolve("docs"))) {
      return Stream.concat(
              Stream.of("README.md"), docs.map(Path::toString).filter(name -> name.endsWith(".md")))
          .map(DocsIT::page)
          .collect(Collectors.joining("\n"));
    }
  }

  /** A block of code, and the text block after it, which is what it prints. */
  private record Example(String code, String output) {}

  private List<Example> examples(String language) throws IOException {
    Pattern block = Pattern.compile("(?s)```" + language + "\n(.*?)```\n(?:\n```text\n(.*?)```)?");
    List<Example> examples =
        block
            .matcher(manual())
            .results()
            .map(
                found ->
                    new Example(
                        found
                            .group(1)
                            .replace("samples/", ROOT + "/samples/")
                            .replaceAll("(['\"])out/", "$1" + dir + "/"),
                        Objects.requireNonNullElse(found.group(2), "")))
            .toList();
    assertThat(examples).isNotEmpty();
    return examples;
  }

  private static void assertPrints(Example example, ThrowingCallable code) {
    PrintStream console = System.out;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    PrintStream captured = new PrintStream(printed, true, UTF_8);
    System.setOut(captured);
    try {
      // Spark shows a table through Scala's own copy of System.out.
      assertThat(scala.Console.<Throwable>withOut(captured, () -> catchThrowable(code)))
          .as(example.code())
          .isNull();
    } finally {
      System.setOut(console);
    }
    assertThat(printed.toString(UTF_8).strip())
        .as(example.code())
        .isEqualTo(example.output().strip());
  }

  private static List<InputSource> sources() {
    return ServiceLoader.load(DataSourceRegister.class).stream()
        .filter(provider -> InputSource.class.isAssignableFrom(provider.type()))
        .map(provider -> (InputSource) provider.get())
        .toList();
  }

  /** The first two cells of each row of the tables under this heading. */
  private static List<Map.Entry<String, String>> rowsUnder(String heading, String text) {
    return Pattern.compile("(?m)^\\| " + heading + " .*\n.*\n((?:\\|.*\n)+)")
        .matcher(text)
        .results()
        .flatMap(table -> table.group(1).lines())
        .map(row -> row.split("\\|"))
        .map(cells -> Map.entry(cells[1].replaceAll("[`\\[ ]|].*", ""), cells[2].strip()))
        .toList();
  }

  /** A default in back quotes is the declared one. Any other is described in words. */
  private static void assertListed(
      Stream<Option<?>> options, List<Map.Entry<String, String>> rows) {
    Map<String, Option<?>> declared = new HashMap<>();
    List<Option<?>> distinct = options.distinct().toList();
    distinct.forEach(option -> declared.put(option.key(), option));
    assertThat(rows.stream().map(Map.Entry::getKey))
        .containsExactlyInAnyOrderElementsOf(distinct.stream().map(Option::key).toList());
    for (Map.Entry<String, String> row : rows) {
      // A class name is too long for the cell.
      Optional<String> text =
          declared.get(row.getKey()).defaultText().filter(value -> !value.matches(".+\\..+"));
      if (text.isPresent()) {
        assertThat(row.getValue())
            .as(row.getKey())
            .isEqualTo("`" + text.get().replace("\t", "tab") + "`");
      } else {
        assertThat(row.getValue()).as(row.getKey()).isNotBlank().doesNotStartWith("`");
      }
    }
  }

  @Test
  void theOptionTablesAreTheDeclarations() throws IOException {
    String writing = page("docs/writing.md");
    assertListed(
        Stream.concat(
            sources().stream().flatMap(source -> source.options().stream()),
            StreamOptions.ALL.stream()),
        rowsUnder("Option", manual().replace(writing, "")));
    assertListed(
        sources().stream()
            .flatMap(source -> source.output().stream())
            .flatMap(output -> output.options().stream()),
        rowsUnder("Option", writing));
    Map<String, String> aliases = new HashMap<>();
    sources()
        .forEach(
            source ->
                source
                    .options()
                    .forEach(
                        option ->
                            option.aliases().forEach(alias -> aliases.put(alias, option.key()))));
    aliases.replaceAll((alias, key) -> "`" + key + "`");
    assertThat(rowsUnder("Hadoop's name", page("docs/hadoop.md")))
        .containsExactlyInAnyOrderElementsOf(aliases.entrySet());
    assertThat(rowsUnder("Format", page("docs/formats.md")).stream().map(Map.Entry::getKey))
        .containsExactlyInAnyOrderElementsOf(
            sources().stream().map(InputSource::shortName).toList());
  }

  @Test
  void eachFormatsPageOpensWithAnExampleAndItsOutput() {
    for (InputSource source : sources()) {
      assertThat(page("docs/formats/" + source.shortName() + ".md"))
          .matches("(?s)[^|`]*(`[^`]+`[^|`]*)*```\\w+\n.*?```\n\n```text\n.*");
    }
  }

  @Test
  void theLayoutAndSqlExamplesRun() throws IOException {
    examples("layout").stream()
        .flatMap(example -> example.code().lines())
        .forEach(
            layout ->
                assertThat(
                        LayoutParser.parse(
                                layout, new LayoutDefaults(Optional.empty(), LayoutDefaults.PACKED))
                            .width())
                    .isPositive());
    for (Example script : examples("sql")) {
      assertPrints(
          script,
          () ->
              Stream.of(script.code().strip().split(";"))
                  .map(spark::sql)
                  .filter(result -> result.columns().length > 0)
                  .forEach(Dataset::show));
    }
  }

  @Test
  void theJavaExamplesRun() throws Exception {
    for (Example example : examples("java")) {
      assertPrints(example, () -> compileAndRun(example.code()));
    }
  }

  private void compileAndRun(String code) throws Exception {
    String source =
        write(
            "Examples.java",
            """
        import java.util.Map;
        import org.apache.hadoop.conf.Configuration;
        import org.apache.hadoop.fs.Path;
        import org.apache.hadoop.mapreduce.Job;
        import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
        import org.apache.spark.sql.*;
        public class Examples { public static void run(SparkSession spark) throws Exception { %s } }
        """
                .formatted(code));
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", source))
        .isZero();
    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {dir.toUri().toURL()}, getClass().getClassLoader())) {
      loader.loadClass("Examples").getMethod("run", SparkSession.class).invoke(null, spark);
    }
  }

  @Test
  void cobrixsOptionsWithNoTranslationAreListed() {
    CobrixOptions.WITHOUT_TRANSLATION.forEach(
        option -> assertThat(page("docs/moving.md")).contains("`" + option + "`"));
  }
}
