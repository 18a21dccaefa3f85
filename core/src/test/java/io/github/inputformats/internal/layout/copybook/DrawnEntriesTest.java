package io.github.inputformats.internal.layout.copybook;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.inputformats.model.Generator;
import org.junit.jupiter.api.Test;

/** A new clause or usage of COBOL's fails here until the generator draws it. */
class DrawnEntriesTest {
  @Test
  void everyClauseAndUsageIsDrawn() {
    assertThat(Generator.wordsIn("copybookText")).containsAll(CopybookParser.CLAUSES);
  }
}
