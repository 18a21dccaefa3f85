package io.github.inputformats.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/**
 * Guesses on public files whose names are hidden, against the number of records that separate
 * readers found.
 */
@EnabledIfSystemProperty(named = "corpus", matches = ".+")
@EnabledIfSystemProperty(named = "corpus.next", matches = ".+")
class GuessCorpusIT extends SparkTest {
  private static final Path CORPUS = ROOT.resolve(System.getProperty("corpus", ""));
  private static final Path NEXT = ROOT.resolve(System.getProperty("corpus.next", ""));

  /** Each file that has a number of rows. */
  private static Map<Path, Long> answers() throws IOException {
    Map<Path, Long> rows = new TreeMap<>();
    try (Stream<Path> corpus = Files.list(CORPUS);
        Stream<Path> next = Files.list(NEXT)) {
      for (Path folder : corpus.filter(Files::isDirectory).toList()) {
        JsonNode top = Answers.JSON.readTree(folder.resolve("expected.json").toFile());
        rows.put(folder.resolve(top.get("file").asText()), top.get("rows").asLong());
        top.path("other_files")
            .fields()
            .forEachRemaining(
                file ->
                    rows.put(
                        folder.resolve(file.getKey()),
                        (file.getValue().has("same_as") ? top : file.getValue())
                            .path("rows")
                            .asLong(-1)));
      }
      for (Path folder : next.filter(Files::isDirectory).toList()) {
        JsonNode top = Answers.JSON.readTree(folder.resolve("answer.json").toFile());
        rows.put(folder.resolve(top.path("file").asText()), top.at("/answer/rows").asLong(-1));
        top.path("files")
            .fields()
            .forEachRemaining(
                file ->
                    rows.put(
                        folder.resolve(file.getKey()),
                        file.getValue().at("/answer/rows").asLong(-1)));
      }
    }
    rows.values().removeIf(count -> count < 0);
    return rows;
  }

  @Test
  void theFirstGuessCountsTheRecordsOfMostFiles() throws IOException {
    List<String> wrong = new ArrayList<>();
    int uncompressed = 0;
    int silent = 0;
    for (Map.Entry<Path, Long> answer : answers().entrySet()) {
      String hidden = write("hidden", Files.readAllBytes(answer.getKey()));
      List<Long> counts =
          read("guess").load(hidden).collectAsList().stream()
              .map(
                  guess ->
                      read(guess.getString(0))
                          .options(guess.<String, String>getJavaMap(1))
                          .load(hidden)
                          .queryExecution()
                          .toRdd()
                          .count())
              .toList();

      if (!answer.getKey().toString().matches(".*\\.(gz|bz2|bgz)")) {
        uncompressed++;
        silent += counts.isEmpty() ? 1 : 0;
        if (!counts.isEmpty() && !counts.get(0).equals(answer.getValue())) {
          wrong.add(answer.getKey().getFileName() + " " + counts);
        }
      }
    }

    assertThat(uncompressed).isGreaterThan(70);
    assertThat(wrong).hasSizeLessThanOrEqualTo(uncompressed / 20);
    assertThat(silent).isLessThan(uncompressed / 5);
  }
}
