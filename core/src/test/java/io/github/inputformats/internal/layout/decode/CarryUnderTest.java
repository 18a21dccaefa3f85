package io.github.inputformats.internal.layout.decode;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.inputformats.internal.format.fixedlength.FixedLengthFormat;
import io.github.inputformats.internal.layout.print.LayoutPrinter;
import io.github.inputformats.internal.scan.ReadOptions;
import io.github.inputformats.testing.Read;
import io.github.inputformats.testing.Records;
import io.github.inputformats.testing.Samples;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A file that a walk of a random tree of record types wrote gives each row the records on its own
 * path.
 */
class CarryUnderTest {
  private final Random random = new Random(29);
  @TempDir Path dir;

  /** Type 0 is the root, and each other type's parent is an earlier one. */
  private int[] parents = {};

  private final List<String> records = new ArrayList<>();
  private final List<List<Object>> rows = new ArrayList<>();

  private void walk(int type, List<Object> pathAbove) {
    long id = 1000 + records.size();
    List<Object> row = new ArrayList<>(pathAbove);
    row.set(0, (long) type);
    row.set(1 + type, id);
    records.add(type + "" + id);
    rows.add(row);
    int[] children =
        IntStream.range(1, parents.length).filter(child -> parents[child] == type).toArray();
    for (int left = children.length == 0 ? 0 : random.nextInt(4); left > 0; left--) {
      walk(children[random.nextInt(children.length)], row);
    }
  }

  @Test
  void atEverySplitSizeAndWrittenBack() {
    for (int round = 0; round < 25; round++) {
      parents =
          IntStream.range(0, 3 + random.nextInt(6))
              .map(type -> random.nextInt(Math.max(1, type)))
              .toArray();
      records.clear();
      rows.clear();
      while (records.size() < 40) {
        walk(0, Collections.nCopies(1 + parents.length, null));
      }
      String layout =
          "k number(1), "
              + IntStream.range(0, parents.length)
                  .mapToObj(
                      type ->
                          "t%d number(4) at 1 when k = %<d carry%s"
                              .formatted(type, type == 0 ? "" : " under t" + parents[type]))
                  .collect(joining(", "));
      Path file = Samples.write(dir, "a", String.join("", records));
      for (int split : new int[] {1, 5, 12, 31, 77, 100_000}) {
        assertThat(
                Read.of(new FixedLengthFormat(), "layout", layout)
                    .with(ReadOptions.MAX_PARTITION_BYTES, split)
                    .inBlocksOf(1 + random.nextInt(60))
                    .run(file)
                    .values())
            .as(layout)
            .isEqualTo(rows);
      }
      assertThat(Records.encodeAll(rows, "layout", layout))
          .asString()
          .isEqualTo(String.join("", records));
      assertThat(Records.layout("layout", LayoutPrinter.print(Records.schema("layout", layout))))
          .isEqualTo(Records.layout("layout", layout));
    }
  }

  @Test
  void aParentMustBeAnEarlierCarriedField() {
    assertThatThrownBy(
            () ->
                Records.layout(
                    "layout",
                    "k text(1), a text(1) when k = 'A' carry under b, b text(1) when k = 'B' carry"))
        .hasMessageContaining("a is carried under b, which must name one earlier field");
  }
}
