package io.github.inputformats.internal.layout.copybook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.inputformats.internal.layout.print.LayoutPrinter;
import io.github.inputformats.testing.Records;
import io.github.inputformats.testing.Samples;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * GnuCOBOL fills seeded random records under each dialect. We must read its values, and it ours.
 */
@EnabledIfSystemProperty(named = "compilers", matches = "true")
class GnuCobolTest {
  private static final int RECORDS = 40;

  private final Random random = new Random(Long.getLong("fuzz.seed", 16));

  @TempDir Path dir;

  private boolean ibm;
  private int names;

  /**
   * Entries, and for given subscripts each elementary item's reference with a value that fits it.
   */
  private record Entries(
      String text, Function<List<Integer>, Stream<Map.Entry<String, String>>> values) {}

  private Entries group(int level, boolean inTable) {
    List<Entries> members =
        IntStream.range(0, 1 + random.nextInt(4)).mapToObj(i -> item(level, inTable)).toList();
    return new Entries(
        members.stream().map(Entries::text).collect(joining()),
        subscripts -> members.stream().flatMap(member -> member.values().apply(subscripts)));
  }

  private Entries item(int level, boolean inTable) {
    String name = "F" + ++names;
    int occurs = random.nextInt(4) == 0 ? 2 + random.nextInt(2) : 0;
    String head = level + " " + name + (occurs > 0 ? " OCCURS " + occurs : "");
    boolean isGroup = level < 4 && random.nextInt(4) == 0 && (ibm || !inTable || occurs == 0);
    Entries one = isGroup ? group(level + 1, inTable || occurs > 0) : elementary(name, inTable);
    String unread =
        List.of(
                "",
                "",
                "",
                "",
                level + " FILLER PIC X.\n",
                level + " FILLER PIC N(2).\n",
                ibm ? "" : level + " FILLER USAGE POINTER.\n")
            .get(random.nextInt(7));
    return new Entries(
        unread + head + (isGroup ? ".\n" : " ") + one.text(),
        subscripts ->
            occurs == 0
                ? one.values().apply(subscripts)
                : IntStream.rangeClosed(1, occurs)
                    .boxed()
                    .flatMap(
                        i ->
                            one.values()
                                .apply(Stream.concat(subscripts.stream(), Stream.of(i)).toList())));
  }

  /**
   * GnuCOBOL does not imitate IBM's floats, its COMP-5 order, its word boundary for doublewords or
   * its slack bytes in tables.
   */
  private Entries elementary(String name, boolean inTable) {
    int digits = 1 + random.nextInt(18);
    int places = random.nextInt(digits);
    List<String> usages =
        new ArrayList<>(
            List.of(
                "",
                "SIGN LEADING",
                "SIGN TRAILING SEPARATE",
                "COMP",
                "COMP",
                "COMP-3",
                "COMP-6",
                "COMP-X",
                "TEXT"));
    usages.addAll(ibm ? List.of() : List.of("COMP-5", "COMP-2"));
    String usage = usages.get(random.nextInt(usages.size()));
    boolean signed = usage.startsWith("SIGN") || (!usage.equals("COMP-X") && random.nextBoolean());
    boolean aligned =
        !(ibm && (inTable || digits > 9)) && usage.matches("COMP(-[25])?") && random.nextBoolean();
    String clauses =
        switch (usage) {
          case "TEXT" -> "PIC X(" + (digits + 2) + ")" + (signed ? " JUSTIFIED RIGHT" : "");
          case "COMP-2" -> usage;
          default -> picture(signed, digits, places) + " " + usage;
        };
    Supplier<String> value =
        switch (usage) {
          case "TEXT" ->
              () -> "'" + " ".repeat(signed ? digits : 0) + "t" + random.nextInt(10) + "'";
          case "COMP-2" -> () -> random.nextInt(-99, 99) + ".5";
          default -> () -> number(signed, digits, places);
        };
    return new Entries(
        clauses + (aligned ? " SYNC.\n" : ".\n"),
        subscripts ->
            Stream.of(
                Map.entry(
                    name
                        + (subscripts.isEmpty()
                            ? ""
                            : subscripts.toString().replace('[', '(').replace(']', ')')),
                    value.get())));
  }

  private static String picture(boolean signed, int digits, int places) {
    return "PIC "
        + (signed ? "S" : "")
        + "9("
        + (digits - places)
        + ")"
        + (places > 0 ? "V9(" + places + ")" : "");
  }

  private String number(boolean signed, int digits, int places) {
    long size = random.nextLong(1, BigInteger.TEN.pow(digits).longValue());
    return BigDecimal.valueOf(signed && random.nextBoolean() ? -size : size, places)
        .toPlainString();
  }

  private static Stream<String> leaves(Object value) {
    if (value instanceof Map<?, ?> members) {
      return members.values().stream().flatMap(GnuCobolTest::leaves);
    }
    if (value instanceof List<?> elements) {
      return elements.stream().flatMap(GnuCobolTest::leaves);
    }
    return Stream.of(
        value instanceof String text
            ? "'" + text + "'"
            : new BigDecimal(value.toString()).toPlainString());
  }

  private String run(String... command) throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(command).directory(dir.toFile()).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }

  /**
   * With the argument W it writes each record to a file. With R it reads them, and names each value
   * that differs.
   */
  private static String program(
      List<String> copybooks, List<List<Map.Entry<String, String>>> values) {
    StringBuilder files = new StringBuilder();
    StringBuilder records = new StringBuilder();
    StringBuilder write = new StringBuilder();
    StringBuilder read = new StringBuilder();
    for (int i = 0; i < copybooks.size(); i++) {
      files.append("SELECT D%d ASSIGN './r%<d'.\n".formatted(i));
      records.append("FD D%d.\n".formatted(i)).append(copybooks.get(i));
      write.append("OPEN OUTPUT D%d\n".formatted(i));
      read.append("OPEN INPUT D%d READ D%<d END-READ\n".formatted(i));
      for (Map.Entry<String, String> value : values.get(i)) {
        write.append("MOVE %s TO %s\n".formatted(value.getValue(), value.getKey()));
        read.append(
            "IF %s NOT = %s DISPLAY '%s' END-IF\n"
                .formatted(value.getKey(), value.getValue(), value.getKey()));
      }
      write.append("WRITE R%d CLOSE D%<d\n".formatted(i));
      read.append("CLOSE D%d\n".formatted(i));
    }
    return
"""
IDENTIFICATION DIVISION. PROGRAM-ID. JUDGE.
ENVIRONMENT DIVISION. INPUT-OUTPUT SECTION. FILE-CONTROL.
%sDATA DIVISION. FILE SECTION.
%sWORKING-STORAGE SECTION. 01 WANTED PIC X.
PROCEDURE DIVISION. ACCEPT WANTED FROM COMMAND-LINE
IF WANTED = 'W'
%sELSE
%sDISPLAY 'READ' END-IF
STOP RUN.
"""
        .formatted(files, records, write, read);
  }

  @ParameterizedTest
  @CsvSource({"ibm, ibm, EBCDIC", "gnucobol, default, ASCII", "microfocus, mf-strict, ASCII"})
  void eachSideReadsTheOthersRecords(String dialect, String standard, String signs)
      throws Exception {
    ibm = dialect.equals("ibm");
    List<Entries> all = Stream.generate(() -> group(2, false)).limit(RECORDS).toList();
    List<String> copybooks =
        IntStream.range(0, RECORDS).mapToObj(i -> "01 R" + i + ".\n" + all.get(i).text()).toList();
    List<List<Map.Entry<String, String>>> values =
        all.stream().map(entries -> entries.values().apply(List.of()).toList()).toList();
    run(
        "cobc",
        "-x",
        "-free",
        "-w",
        "-std=" + standard,
        "-fsign=" + signs,
        "-o",
        "judge",
        Samples.write(dir, "judge.cob", program(copybooks, values)).toString());
    run("./judge", "W");
    for (int i = 0; i < RECORDS; i++) {
      Object[] options = {
        "copybookText", copybooks.get(i), "encoding", "US-ASCII", "dialect", dialect
      };
      byte[] record = Files.readAllBytes(dir.resolve("r" + i));
      assertThat(Records.layout(options).width()).as(copybooks.get(i)).isEqualTo(record.length);
      List<Object> row = Records.raw(record, options);
      assertThat(leaves(row))
          .as(copybooks.get(i))
          .containsExactlyElementsOf(
              values.get(i).stream().map(value -> value.getValue().replace(" ", "")).toList());
      assertThat(
              leaves(Records.raw(record, "layout", LayoutPrinter.print(Records.schema(options)))))
          .containsExactlyElementsOf(leaves(row).toList());
      Samples.write(dir, "r" + i, Records.encode(row, options));
    }
    assertThat(run("./judge", "R")).isEqualTo("READ\n");
  }
}
