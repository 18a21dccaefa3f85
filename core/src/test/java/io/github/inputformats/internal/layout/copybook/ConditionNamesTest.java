package io.github.inputformats.internal.layout.copybook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.inputformats.internal.format.lines.LinesFormat;
import io.github.inputformats.internal.layout.print.LayoutPrinter;
import io.github.inputformats.testing.Read;
import io.github.inputformats.testing.Records;
import io.github.inputformats.testing.Samples;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Level-88 names in conditions. */
class ConditionNamesTest {
  private final Random random = new Random(88);
  @TempDir Path dir;

  private static Object[] options(String copybook, String encoding, String clauses) {
    return new Object[] {
      "copybookText", copybook, "encoding", encoding, "clauses", clauses, "dialect", "gnucobol"
    };
  }

  private String values(Supplier<String> value) {
    return Stream.generate(() -> value.get() + (random.nextBoolean() ? "" : " THRU " + value.get()))
        .limit(1 + random.nextInt(3))
        .collect(joining(", "));
  }

  private String text(int length) {
    return random.ints(length, 0, 5).mapToObj(i -> " 1Aaz".substring(i, i + 1)).collect(joining());
  }

  private String textLiteral() {
    return random.nextInt(4) > 0
        ? "'" + text(1 + random.nextInt(2)) + "'"
        : List.of("SPACES", "ZERO", "LOW-VALUES", "HIGH-VALUES", "ALL 'A'", "X'4141'")
            .get(random.nextInt(6));
  }

  private String condition(int depth) {
    if (depth == 0 || random.nextInt(3) == 0) {
      return random.nextInt(4) == 0
          ? "T "
              + List.of("<", "<=", ">", ">=").get(random.nextInt(4))
              + " '"
              + text(1 + random.nextInt(2))
              + "'"
          : "TNG".charAt(random.nextInt(3)) + "" + random.nextInt(4);
    }
    return (random.nextInt(3) == 0 ? "NOT (" : "(")
        + condition(depth - 1)
        + (random.nextBoolean() ? " AND " : " OR ")
        + condition(depth - 1)
        + ")";
  }

  private String names(String prefix, Supplier<String> value) {
    return IntStream.range(0, 4)
        .mapToObj(i -> "88 " + prefix + i + " VALUES " + values(value) + ".\n")
        .collect(joining());
  }

  @Test
  @EnabledIfSystemProperty(named = "compilers", matches = "true")
  void gnuCobolTakesTheSameBranches() throws Exception {
    String copybook =
        "01 R.\n05 G.\n"
            + names("G", this::textLiteral)
            + "10 T PIC XX.\n"
            + names("T", this::textLiteral)
            + "05 FILLER PIC S9V9 SIGN LEADING SEPARATE.\n"
            + names("N", () -> random.nextInt(-3, 4) + (random.nextBoolean() ? "" : ".5"))
            + "05 V PIC X.\n";
    List<String> conditions = Stream.generate(() -> condition(2)).limit(60).toList();
    List<String> records =
        Stream.generate(() -> text(2) + "%+03d".formatted(5 * random.nextInt(-8, 9)) + "Y")
            .limit(40)
            .toList();
    Samples.write(
        dir,
        "judge.cob",
        "IDENTIFICATION DIVISION. PROGRAM-ID. JUDGE.\nDATA DIVISION. FILE SECTION. WORKING-STORAGE SECTION.\n"
            + copybook
            + "PROCEDURE DIVISION.\n"
            + records.stream()
                .map(record -> "MOVE '" + record + "' TO R PERFORM TRY\n")
                .collect(joining())
            + "STOP RUN.\nTRY.\n"
            + conditions.stream()
                .map(condition -> "IF " + condition + " DISPLAY 'Y' ELSE DISPLAY 'null' END-IF\n")
                .collect(joining())
            + ".\n");
    Samples.run(dir, "sh", "-c", "cobc -x -free -w judge.cob && ./judge > judged");
    Iterator<String> judged = Files.readAllLines(dir.resolve("judged")).iterator();
    for (String record : records) {
      for (String condition : conditions) {
        Object[] options = options(copybook, "ISO-8859-1", "V when " + condition);
        String expected = judged.next();
        assertThat(String.valueOf(Records.decode(record.getBytes(UTF_8), options).get(1)))
            .as("%s of '%s' under%n%s", condition, record, copybook)
            .isEqualTo(expected);
        assertThat(
                String.valueOf(
                    Records.decode(
                            record.getBytes(UTF_8),
                            "layout",
                            LayoutPrinter.print(Records.schema(options)),
                            "encoding",
                            "ISO-8859-1")
                        .get(1)))
            .isEqualTo(expected);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"cp037, a, true", "cp037, 5, false", "US-ASCII, a, false", "US-ASCII, 5, true"})
  void aRangeFollowsTheCodePage(String encoding, String key, boolean holds) {
    Object[] options =
        options(
            "05 K PIC X. 88 IS-LOW VALUES '#','$' '+' THRU 'Z'. 05 V PIC X.",
            encoding,
            "V when IS_LOW");
    byte[] record = (key + "v").getBytes(Charset.forName(encoding));
    assertThat(Records.decode(record, options).get(1)).isEqualTo(holds ? "v" : null);
    if (holds) {
      assertThat(Records.encode(List.of(key, "v"), options)).isEqualTo(record);
    } else {
      assertThatThrownBy(() -> Records.encode(List.of(key, "v"), options))
          .hasMessageContaining("its when does not hold");
    }
  }

  @Test
  void aNameThatCannotBeUsedMattersOnlyIfItIs() {
    String copybook = "05 K PIC X. 88 ODD VALUE SOME-CONSTANT. 88 NONE VALUE. 05 V PIC X.";
    assertThat(Records.layout(options(copybook, "cp037", "V when K = 'A'")).width()).isEqualTo(2);
    Map.of("ODD", "cannot be compared", "NONE", "cannot be read", "OOD", "no level-88 name OOD")
        .forEach(
            (name, message) ->
                assertThatThrownBy(
                        () -> Records.layout(options(copybook, "cp037", "V when " + name)))
                    .hasMessageContaining(message));
  }

  @Test
  void aLongListOfShortValuesIsOneTestThatPrintsAndReadsInAnyCharset(@TempDir Path dir) {
    String values = IntStream.range(0, 40).mapToObj(i -> "'A" + i + "'").collect(joining("\n "));
    Object[] options = {
      "copybookText",
      "01 R. 05 K PIC X(4).\n 88 LISTED VALUE " + values + ".\n 05 V PIC X.",
      "clauses",
      "V when LISTED",
      "encoding",
      "Shift_JIS"
    };
    Path file = Samples.write(dir, "lines", "A7  x\n A7 x\nA39 x\nA40 x\n");
    assertThat(Read.of(new LinesFormat(), options).run(file).values())
        .hasToString("[[A7, x], [A7, null], [A39, x], [A40, null]]");
    assertThat(
            Read.of(new LinesFormat(), "layout", LayoutPrinter.print(Records.schema(options)))
                .run(file)
                .values())
        .hasToString("[[A7, x], [A7, null], [A39, x], [A40, null]]");
  }
}
