package io.github.inputformats.it;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.SoftAssertions.assertSoftly;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import io.github.inputformats.error.InputException;
import io.github.inputformats.it.CobrixCase.Run;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.assertj.core.api.StringAssert;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Cobrix itself judges the translations of its options, in our errors and in the manual. */
@EnabledIfSystemProperty(named = "cobrix", matches = ".+")
@EnabledIf("sparkFitsCobrixsJars")
class CobrixIT extends SparkTest {
  private static final String PARSER =
      "za.co.absa.cobrix.cobol.reader.parameters.CobolParametersParser";
  private static final String NO_EQUIVALENT = "no equivalent";

  /** These names are ours or Spark's too, so they cannot be refused. */
  private static final Set<String> SHARED_NAMES = Set.of("copybook", "encoding", "path", "paths");

  static boolean sparkFitsCobrixsJars() {
    return org.apache.spark.package$.MODULE$.SPARK_VERSION().startsWith("3.5.");
  }

  static List<CobrixCase> cases() throws IOException {
    Path tables = ROOT.resolve("integration-tests/src/test/resources/cobrix");
    List<CobrixCase> cases = new ArrayList<>();
    for (String table : List.of("defaults.txt", "records.txt", "columns.txt")) {
      cases.addAll(CobrixCase.readAll(tables.resolve(table)));
    }
    return cases;
  }

  /** The parser's constants, and the one name for which it has none. */
  static Stream<String> cobrixsOptions() throws ClassNotFoundException {
    List<String> constants =
        Stream.of(Class.forName(PARSER).getMethods())
            .filter(method -> method.getName().startsWith("PARAM_"))
            .map(method -> (String) assertDoesNotThrow(() -> method.invoke(null)))
            .toList();
    assertThat(constants).contains("record_format");
    return Stream.concat(constants.stream(), Stream.of("segment-children")).sorted();
  }

  @ParameterizedTest
  @MethodSource("cases")
  void eachReaderGivesWhatTheCaseSays(CobrixCase example) {
    example.copybooks().forEach(this::write);
    assertThat(example.runs()).anyMatch(Run::isCobrixs).anyMatch(run -> !run.isCobrixs());
    assertSoftly(
        softly -> {
          for (Run run : example.runs()) {
            String expected = run.outcome();
            String actual = outcome(run, example.copybooks().get(CobrixCase.MAIN_COPYBOOK));
            StringAssert check =
                softly.assertThat(actual).as("%s: %s %s", example, run.format(), run.options());
            if (expected.startsWith("error: ")) {
              check.startsWith("error: ").contains(expected.substring("error: ".length()));
            } else {
              check.isEqualTo(expected);
            }
          }
        });
  }

  @ParameterizedTest
  @MethodSource("cobrixsOptions")
  void eachOptionHasAJudgedTranslationOrIsListedAsHavingNone(String option) throws IOException {
    String name = plainName(option);
    String advice = SHARED_NAMES.contains(name) ? "" : advice(option);
    String[] page = page().replace('-', '_').split("have " + NO_EQUIVALENT);
    boolean translated = !advice.contains(NO_EQUIVALENT);
    assertThat(page[translated ? 0 : 1]).containsPattern("`" + name + "[`=:0]");
    if (translated) {
      List<CobrixCase> judges = cases().stream().filter(example -> sets(example, name)).toList();
      assertThat(judges).as("the cases that set %s", option).isNotEmpty();
      Set<String> ours = ourOptions(cases());
      String[] wordsOutsideQuotes = advice.replaceAll("\".*?\"", "").split("\\W+");
      assertThat(ourOptions(judges))
          .as("the options of the advice: %s", advice)
          .containsAll(Stream.of(wordsOutsideQuotes).filter(ours::contains).toList());
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "037", "273", "277", "278", "280", "284", "285", "297", "500", "1140", "1141", "1142",
        "1143", "1144", "1145", "1146", "1147", "1148"
      })
  void theseCodePagesGiveTheSameCharacters(String number) {
    byte[] printable = new byte[0xFF - 0x40];
    for (int i = 0; i < printable.length; i++) {
      printable[i] = (byte) (0x40 + i);
    }
    String copybook = "       01 R. 05 A PIC X.";
    Run theirs = new Run("cobol", options("ebcdic_code_page", "cp" + number), printable, "");
    Run ours = new Run("fixedlength", options("encoding", "cp" + number), printable, "");
    assertThat(outcome(ours, copybook)).contains("A / B").isEqualTo(outcome(theirs, copybook));
  }

  @Test
  void eachRowOfThePageHasACaseAndEachCaseARow() throws IOException {
    List<String> firstCells =
        page()
            .replaceAll("(?m)^\\|.*\n\\|---.*\n", "")
            .lines()
            .filter(line -> line.startsWith("|"))
            .map(row -> row.split("\\|")[1].replace("`", "").strip())
            .toList();
    assertThat(cases().stream().map(CobrixCase::title)).hasSameElementsAs(firstCells);
  }

  private static String page() throws IOException {
    return Files.readString(ROOT.resolve("docs/moving.md")).split("## From Cobrix")[1];
  }

  private static String plainName(String option) {
    return option.replace('-', '_').replaceFirst("(:.*|\\d)$", "");
  }

  private static boolean sets(CobrixCase example, String name) {
    return example.runs().stream()
        .filter(Run::isCobrixs)
        .flatMap(run -> run.options().keySet().stream())
        .anyMatch(option -> plainName(option).equals(name));
  }

  /** Leaves out SELECT, WHERE and WRITE, which are no options. */
  private static Set<String> ourOptions(List<CobrixCase> cases) {
    return cases.stream()
        .flatMap(example -> example.runs().stream())
        .filter(run -> !run.isCobrixs())
        .flatMap(run -> run.options().keySet().stream())
        .filter(option -> Character.isLowerCase(option.charAt(0)))
        .collect(toSet());
  }

  /** What our error says to do. A read and a write must both say it. */
  private String advice(String option) {
    Map<String, String> options = options("layout", "id number(1)", option, "1");
    String start = "Option " + option + " is Cobrix's. Here, ";
    String error = message(catchThrowable(() -> read("lines").options(options).load(dir + "")));
    assertThat(error).startsWith(start);
    assertRefused(
        () -> spark.range(1).write().format("lines").options(options).save(dir + "/out"), error);
    return error.substring(start.length());
  }

  private static String message(Throwable thrown) {
    return InputException.behind(thrown).map(Throwable::getMessage).orElseGet(thrown::toString);
  }

  private String outcome(Run run, String copybook) {
    Map<String, String> options = new HashMap<>(run.options());
    options.replaceAll((name, value) -> value.replace("$dir", dir.toString()));
    if (Stream.of("copybook", "copybooks").noneMatch(options::containsKey)) {
      options.putIfAbsent(run.isCobrixs() ? "copybook_contents" : "copybookText", copybook);
    }
    if (run.isCobrixs()) {
      // Cobrix would otherwise pass over a misspelt option.
      options.putIfAbsent("pedantic", "true");
    } else {
      options.putIfAbsent("encoding", "cp037");
    }
    options.values().removeIf(value -> value == null || value.isEmpty());
    try {
      return options.containsKey("WRITE") ? written(run, options) : shownRows(run, options);
    } catch (Exception e) {
      return "error: " + message(e);
    }
  }

  private String shownRows(Run run, Map<String, String> options) throws IOException {
    // Cobrix caches its index of a file by the path.
    Path file = Files.write(Files.createTempDirectory(dir, "in").resolve("data"), run.file());
    options.replaceAll((name, value) -> value.replace("$file", file.toString()));
    String[] columns = Objects.requireNonNullElse(options.remove("SELECT"), "*").split(" & ");
    String filter = Objects.requireNonNullElse(options.remove("WHERE"), "true");
    boolean hasPath = run.options().values().stream().anyMatch(value -> value.contains("$file"));
    Dataset<Row> loaded =
        hasPath
            ? read(run.format()).options(options).load()
            : read(run.format()).options(options).load(file.toString());
    return rows(loaded.where(filter).selectExpr(columns)).stream()
        .map(row -> row.replace(' ', '·').replaceAll("\\p{Cc}", "^"))
        .collect(joining(" / "));
  }

  private String written(Run run, Map<String, String> options) throws IOException {
    Path folder = Files.createTempDirectory(dir, "out").resolve("data");
    Dataset<Row> row = spark.sql("SELECT " + options.remove("WRITE"));
    row.write().format(run.format()).options(options).save(folder.toString());
    try (DirectoryStream<Path> parts = Files.newDirectoryStream(folder, "part-*")) {
      return HexFormat.of().formatHex(Files.readAllBytes(parts.iterator().next()));
    }
  }
}
