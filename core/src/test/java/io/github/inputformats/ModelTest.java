package io.github.inputformats;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.inputformats.model.Draw;
import io.github.inputformats.model.Generator;
import io.github.inputformats.testing.Effort;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Drawn layouts and copybooks, judged by a model that shares no code with the product. For a long
 * run, set {@code model.draws}, and {@code model.seed} for other draws.
 */
class ModelTest {
  private static final int DRAWS = Integer.getInteger("model.draws", Effort.rounds(80, 400));
  private static final long FIRST_SEED = Long.getLong("model.seed", 0);

  @TempDir Path dir;

  /** How often each outcome was met, so that no check passes for lack of cases. */
  private final Map<String, Integer> met = new TreeMap<>();

  private void forEachDraw(BiConsumer<Draw, Map<String, Integer>> check, String... outcomes) {
    for (long seed = FIRST_SEED; seed < FIRST_SEED + DRAWS; seed++) {
      Draw draw = Generator.draw(seed);
      try {
        check.accept(draw, met);
      } catch (AssertionError | RuntimeException e) {
        throw new AssertionError(
            "Seed "
                + seed
                + ": "
                + draw.optionsWithTree().toString().replaceAll("\\s+", " ")
                + "\n"
                + e,
            e);
      }
    }
    assertThat(met).containsKeys(outcomes);
  }

  @Test
  void singleRecordsAreBadExactlyWhenTheModelSaysSo() {
    forEachDraw(
        (draw, seen) -> new ModelReads(draw, dir, seen).checkSingleRecords(),
        "GOOD",
        "BAD_VALUE",
        "BAD_SHAPE");
  }

  @Test
  void everyFormatAgreesWithTheModelAtAnySplitSize() {
    forEachDraw(
        (draw, seen) -> new ModelReads(draw, dir, seen).checkFiles(),
        "rdw",
        "bdw",
        "fortran",
        "varint",
        "tfrecord",
        "prefix",
        "layout",
        "fixedlength",
        "sequencefile",
        "lines",
        "nline");
  }

  @Test
  void treesOfDrawnTypesAreReadFlatAndNestedAndWrittenBack() {
    forEachDraw((draw, seen) -> ModelTrees.check(draw, dir, seen), "flat", "nested", "written");
  }

  @Test
  void flatColumnsHoldTheSameValuesAndAreWrittenBack() {
    forEachDraw(
        (draw, seen) ->
            new ModelFlatColumns(draw, new TreeChecks(dir, draw.random(), seen)).check(),
        "flat",
        "written");
  }

  @Test
  void describeAgreesWithTheModelAndPrintsALayoutThatDoesToo() {
    forEachDraw(
        (draw, seen) -> new ModelReads(draw, dir, seen).checkDescription(), "described", "printed");
  }

  @Test
  void whatAWriterAcceptsReadsBackTheSame() {
    forEachDraw(
        (draw, seen) -> new ModelWrites(draw, seen).check(),
        "accepted",
        "refused",
        "filled in",
        "line",
        "judged by the model");
  }
}
