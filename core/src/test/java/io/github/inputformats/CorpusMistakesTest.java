package io.github.inputformats;

import static io.github.inputformats.testing.Obedient.with;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.inputformats.testing.Obedient;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * One mistake in the options of a public file. Following the errors gives the right rows, or none.
 */
@EnabledIfSystemProperty(named = "corpus", matches = ".+")
@EnabledIfSystemProperty(named = "corpus.next", matches = ".+")
class CorpusMistakesTest {
  private static final Pattern WIDTH = Pattern.compile("(?<=[X9]\\()\\d+(?=\\))");
  private static final int CHANGED_FIELDS = 6;

  @ParameterizedTest
  @CsvSource({
    "corpus, cobrix_occurs_depending, data/example.bin, test1_copybook.cob, none, fixed",
    "corpus, cobrix_type_variety, data/INTEGR.TYPES.NOV28.DATA.dat, test6_copybook.cob, none, fixed",
    "corpus.next, rdw_odo_aws, COBVBFM2.EBCDIC.txt, COBVBFM2.cpy, rdw, variable",
    "corpus.next, rdw_odo_zos_customers, ZOS.FCUSTDAT_150.vb.bin, FCUSDAT.cbl, rdw, variable",
    "corpus.next, rdw_stores_one_length, DTAR1000.bin, DTAR1000.cbl, rdw, variable",
    "corpus.next, rdw_little_endian_cobrix, COMP.DETAILS.SEP30.DATA.dat, test5_copybook.cob, little, variable"
  })
  void adviceNeverLeadsToOtherRows(
      String corpus, String folder, String data, String copybook, String framing, String occurs)
      throws IOException {
    Path in = Path.of("..").resolve(System.getProperty(corpus)).resolve(folder);
    String text = Files.readString(in.resolve(copybook), StandardCharsets.ISO_8859_1);
    Map<String, String> right =
        Map.of("copybookText", text, "encoding", "cp037", "occurs", occurs, "floatFormat", "ieee");
    List<Obedient> mistakes = new ArrayList<>();
    Stream.of("none", "rdw", "bdw", "little", "varint")
        .forEach(other -> mistakes.add(Obedient.framedBy(other, right)));
    Map.of(
            "encoding",
            "US-ASCII",
            "byteOrder",
            "little",
            "occurs",
            occurs.equals("fixed") ? "variable" : "fixed")
        .forEach((key, value) -> mistakes.add(Obedient.framedBy(framing, with(right, key, value))));
    for (MatchResult width : WIDTH.matcher(text).results().limit(CHANGED_FIELDS).toList()) {
      for (int change : new int[] {-1, 2}) {
        // The new width takes the same columns, since a copybook ends at column 72.
        String other =
            ("%0" + width.group().length() + "d")
                .formatted(Math.max(1, Integer.parseInt(width.group()) + change));
        mistakes.add(
            Obedient.framedBy(
                framing,
                with(
                    right,
                    "copybookText",
                    text.substring(0, width.start()) + other + text.substring(width.end()))));
      }
    }
    assertThat(
            mistakes.stream()
                .map(
                    mistaken ->
                        Obedient.judge(
                            Obedient.framedBy(framing, right), mistaken, in.resolve(data))))
        .contains("mended", "no remedy")
        .doesNotContain("taken for damage");
  }
}
