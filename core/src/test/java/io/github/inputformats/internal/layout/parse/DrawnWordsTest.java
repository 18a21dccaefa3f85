package io.github.inputformats.internal.layout.parse;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.inputformats.model.Generator;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

/** A new clause or type fails here until the generator draws it, and its model knows it. */
class DrawnWordsTest {
  private static List<String> upper(List<String> words) {
    return words.stream().map(word -> word.toUpperCase(Locale.ROOT)).toList();
  }

  @Test
  void everyClauseAndTypeIsDrawnInALayout() {
    assertThat(Generator.wordsIn("layout"))
        .containsAll(upper(ClauseParser.CLAUSES))
        .containsAll(upper(LayoutParser.TYPES));
  }

  @Test
  void everyClauseThatPlacesNoFieldIsDrawnForACopybook() {
    List<String> placing = List.of("at", "cols");
    assertThat(Generator.wordsIn("clauses"))
        .containsAll(
            upper(ClauseParser.CLAUSES.stream().filter(word -> !placing.contains(word)).toList()));
  }
}
