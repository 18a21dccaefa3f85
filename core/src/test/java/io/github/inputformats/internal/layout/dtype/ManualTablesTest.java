package io.github.inputformats.internal.layout.dtype;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.inputformats.internal.format.fixedlength.FixedLengthFormat;
import io.github.inputformats.testing.Read;
import io.github.inputformats.testing.Records;
import io.github.inputformats.testing.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/**
 * numpy and struct write what each row of the manual's tables names, and it is read as they say.
 */
class ManualTablesTest {
  private static final Pattern CODE = Pattern.compile("`([^`]+)`");

  @TempDir Path dir;

  /** What records.py writes, and the settings that should read it. */
  private record Case(String writer, String layout, List<String> settings) {
    Read read() {
      Stream<String> options = settings.stream().flatMap(each -> Stream.of(each.split("=")));
      return Read.of(
          new FixedLengthFormat(), Stream.concat(Stream.of("layout", layout), options).toArray());
    }
  }

  /** The rows of the table with this first heading. Each cell is the list of its pieces of code. */
  private static List<List<List<String>>> table(String heading) throws IOException {
    List<List<List<String>>> rows =
        Files.readAllLines(Path.of("../docs/layouts.md")).stream()
            .dropWhile(line -> !line.startsWith("| " + heading + " |"))
            .skip(2)
            .takeWhile(line -> line.startsWith("|"))
            .map(
                line ->
                    Stream.of(line.substring(1).split("\\|")).map(ManualTablesTest::code).toList())
            .toList();
    assertThat(rows).isNotEmpty();
    return rows;
  }

  private static List<String> code(String cell) {
    return CODE.matcher(cell).results().map(found -> found.group(1)).toList();
  }

  @Test
  void eachExampleOfADtypeHasItsColumns() throws IOException {
    for (List<List<String>> row : table("Form")) {
      for (String dtype : row.get(1)) {
        assertThat(Records.layout("dtype", dtype).root().fields())
            .extracting(field -> field.name())
            .isEqualTo(row.get(2));
      }
    }
  }

  @Test
  @EnabledIfSystemProperty(named = "python", matches = ".+")
  void eachTypeReadsInBothOrdersAndAligned() throws Exception {
    List<Case> cases = new ArrayList<>();
    for (List<List<String>> row : table("numpy")) {
      for (int i = 0; i < row.get(2).size(); i++) {
        String type = row.get(2).get(i);
        String layout = "a uint8, " + (type.startsWith("_") ? type : "b " + type) + ", c uint8";
        if (!row.get(0).isEmpty()) {
          cases.addAll(ofNumpy(row.get(0).get(i), layout));
        }
        if (!row.get(1).isEmpty()) {
          String form = "B" + row.get(1).get(i) + "B";
          cases.add(new Case("struct <" + form, layout, List.of("byteOrder=little")));
          cases.add(new Case("struct >" + form, layout, List.of("byteOrder=big")));
        }
      }
    }
    assertReadAsWritten(cases);
  }

  private static List<Case> ofNumpy(String code, String layout) {
    if (code.contains("U")) {
      return List.of(new Case("numpy 'u1," + code + ",u1'", layout, List.of()));
    }
    return List.of(
        new Case("numpy 'u1,<" + code + ",u1'", layout, List.of("byteOrder=little")),
        new Case("numpy 'u1,>" + code + ",u1'", layout, List.of("byteOrder=big")),
        new Case(
            "numpy 'u1,<" + code + ",u1', align=True",
            layout,
            List.of("byteOrder=little", "align=c")));
  }

  @Test
  @EnabledIfSystemProperty(named = "python", matches = ".+")
  void eachRecordReadsWithItsPadding() throws Exception {
    List<Case> cases = new ArrayList<>();
    for (List<List<String>> row : table("`np.dtype(…)`")) {
      Stream.concat(
              row.get(0).stream().map(arguments -> "numpy " + arguments),
              row.get(1).stream().map(form -> "struct " + form))
          .forEach(writer -> cases.add(new Case(writer, row.get(2).get(0), row.get(3))));
    }
    assertReadAsWritten(cases);
  }

  private void assertReadAsWritten(List<Case> cases) throws Exception {
    String script = Path.of("src/test/python/records.py").toAbsolutePath().toString();
    Samples.run(
        dir,
        Stream.concat(
                Stream.of(System.getProperty("python"), script), cases.stream().map(Case::writer))
            .toArray(String[]::new));
    for (int i = 0; i < cases.size(); i++) {
      assertThat(cases.get(i).read().run(dir.resolve(i + ".raw")).values())
          .as("%s", cases.get(i))
          .map(ManualTablesTest::text)
          .containsExactlyElementsOf(Files.readAllLines(dir.resolve(i + ".txt")));
    }
  }

  private static String text(Object value) {
    if (value instanceof List<?> values) {
      return values.stream().map(ManualTablesTest::text).collect(joining(" "));
    }
    if (value instanceof Float || value instanceof Double) {
      double number = ((Number) value).doubleValue();
      return Double.isNaN(number)
          ? "nan"
          : HexFormat.of().toHexDigits(Double.doubleToLongBits(number));
    }
    return String.valueOf(value);
  }
}
