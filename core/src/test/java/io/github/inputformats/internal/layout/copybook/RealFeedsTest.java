package io.github.inputformats.internal.layout.copybook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.inputformats.internal.format.lines.LinesFormat;
import io.github.inputformats.testing.Read;
import io.github.inputformats.testing.Records;
import io.github.inputformats.testing.Samples;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The usages, forms and clauses that real copybooks need. */
class RealFeedsTest {
  @TempDir Path dir;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "05 A PIC S9(4) COMP-9.|cp037||FEFF|[-2]",
        "05 A PIC 9(2) COMP-9. 05 B PIC X.|cp037||07C1|[7, A]",
        "05 K PIC 9(4) COMP. 88 IS-A VALUE 1. 05 A PIC X.|cp037|K little, A when IS_A|0100C1|[1, A]",
        "05 K PIC X. 88 IS-A VALUE 'K'. 05 A PIC X.|cp037|K encoding 'ascii', A when IS_A|4BC1|[K, A]",
        "05 G. 10 K PIC 9(4) COMP. 05 A PIC X.|cp037|G little, A when K = 1|0100C1|[{K=1}, A]",
        "05 A PIC 9(4) COMP-3U.|cp037||1234|[1234]",
        "05 A PIC G(2) DISPLAY-1.|cp939||45414040|[一]",
        "05 A PIC N USAGE DISPLAY-1.|cp939||4541|[一]",
        "05 A PIC GB.|cp037||45414040|[45414040]",
        "05 A PIC 9(3).|cp037|A as text|F0F0F7|[007]",
        "05 A PIC 9 OCCURS 2.|cp037|A as bytes|F0F7|[[f0, f7]]",
        "05 G. 10 K PIC X. 10 N PIC 9. 05 V PIC X.|cp037|G as text, V when N = 1|C1F1C2|[A1, B]",
        "05 A PIC 9(7) COMP-3.|cp037|A as date 'CyyMMdd'|1270101F|[2027-01-01]",
        "05 A PIC 9(6).|US-ASCII|A as date 'CyyDDD'|303939333635|[1999-12-31]"
      })
  void readAndWrittenBack(
      String copybook, String encoding, String clauses, String hex, String row) {
    Object[] options =
        Stream.concat(
                Stream.of("copybookText", copybook, "encoding", encoding),
                clauses == null ? Stream.of() : Stream.of("clauses", clauses))
            .toArray();
    assertThat(Records.decode(Samples.hex(hex), options)).hasToString(row);
    assertThat(Records.encode(Records.raw(Samples.hex(hex), options), options))
        .isEqualTo(Samples.hex(hex));
  }

  @Test
  void onlyMidnightItselfHasTheHour24() {
    Object[] options = {"layout", "t text(26) as timestamp 'yyyy-MM-dd-HH.mm.ss.SSSSSS'"};
    assertThat(Records.decode("2026-12-31-24.00.00.000000".getBytes(UTF_8), options))
        .hasToString("[2027-01-01T00:00]");
    Stream.of("2026-12-31-24.00.00.000001", "2026-12-31-24.01.00.000000")
        .forEach(
            bad ->
                assertThatThrownBy(() -> Records.decode(bad.getBytes(UTF_8), options))
                    .hasMessageContaining("not a timestamp"));
  }

  @Test
  void db2sHighestTimeIsExplainedWithAClauseThatWorks() {
    byte[] highest = "9999-12-31-24.00.00.000000".getBytes(UTF_8);
    String layout = "t text(26) as timestamp 'yyyy-MM-dd-HH.mm.ss.SSSSSS'";
    String clause = " null '9999-12-31-24.00.00.000000'";
    assertThatThrownBy(() -> Records.decode(highest, "layout", layout))
        .hasMessageContainingAll("Db2's highest time", "year 10000", clause);
    assertThat(Records.decode(highest, "layout", layout + clause)).containsOnlyNulls();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "n > 4 and n <= 5|a5|true",
        "n < 5 or k <> 'a'|a5|false",
        "n not in (4, 6)|a5|true",
        "not n = 5 or not (k = 'b')|a5|true",
        "not n = 5|\"a \"|false",
        "not (n = 5 and k = 'b')|\"a \"|true",
        "not (n = 5 or k = 'b')|\"a \"|false",
        "k = 'b' and n = 1 or n = 5|a5|true",
        "k = 'b' and (n = 1 or n = 5)|a5|false",
        "k >= x'61'|a5|true",
        "k > 'z'|é5|true",
        "k > 'é'|é5|false",
        "k < 'z'|-5|false"
      })
  void conditionsFollowSql(String condition, String line, boolean holds) {
    String layout = "k text(1) null '-', n number(1), v text(1) when " + condition;
    assertThat(
            Read.of(new LinesFormat(), "layout", layout)
                .run(Samples.write(dir, "a", line + "v\n"))
                .values()
                .get(0)
                .get(2))
        .isEqualTo(holds ? "v" : null);
  }

  @Test
  void aLevelInColumnSevenKeepsTheCardsColumns() {
    String copybook =
        "000100* A comment\n00020001 R.\n      05 A PIC X(2)."
            + " ".repeat(52)
            + "LABEL001\n000400     05 B PIC 9.\n";
    assertThat(
            Records.decode("ab7".getBytes(UTF_8), "copybookText", copybook, "encoding", "US-ASCII"))
        .hasToString("[ab, 7]");
  }

  @Test
  void aCopybookInEbcdicCardsAndOneInAJar() throws IOException {
    Path cards =
        Samples.write(
            dir,
            "r.cpy",
            "%-80s%-80s"
                .formatted("      * CAFÉ", "       05 CAFÉ PIC X.")
                .getBytes(Charset.forName("cp037")));
    assertThatThrownBy(() -> Records.layout("copybook", cards, "encoding", "cp037"))
        .hasMessageContaining("set copybookEncoding");
    assertThat(
            Records.layout("copybook", cards, "encoding", "cp037", "copybookEncoding", "cp037")
                .root()
                .columnType())
        .hasToString("struct<CAFÉ:string>");

    Path jar =
        Samples.write(
            dir,
            "job.jar",
            Samples.zip(
                Map.of(
                    "books/a.cpy",
                    "05 A PIC X. COPY B.".getBytes(UTF_8),
                    "books/B.cpy",
                    "05 B PIC 9.".getBytes(UTF_8))));
    ClassLoader own = Thread.currentThread().getContextClassLoader();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, own)) {
      Thread.currentThread().setContextClassLoader(loader);
      assertThat(
              Records.layout("copybook", "classpath:/books/a.cpy", "encoding", "cp037")
                  .root()
                  .columnType())
          .hasToString("struct<A:string,B:int>");
      assertThatThrownBy(() -> Records.layout("layoutFile", "classpath:none"))
          .hasMessageContaining("no such file");
    } finally {
      Thread.currentThread().setContextClassLoader(own);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "copybook_contents|use copybookText",
        "segment_id_level1|use clauses with under",
        "segment-children:0|use nest=true",
        "redefine-rule:1|use clauses with when",
        "redefine-segment-id-map:0|use clauses with when",
        "record_extractor|it has no equivalent"
      })
  void anOptionOfCobrixsIsRefusedWithJustItsTranslation(String option, String advice) {
    assertThatThrownBy(() -> Records.layout(option, "x"))
        .hasMessageStartingWith("Option " + option + " is Cobrix's. Here, " + advice)
        .hasMessageNotContaining("The options here");
  }
}
