package io.github.inputformats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.ColumnType.ArrayOf;
import io.github.inputformats.internal.column.ColumnType.StructMember;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.format.LayoutOptions;
import io.github.inputformats.internal.scan.ReadOptions;
import io.github.inputformats.model.TreeModel;
import io.github.inputformats.testing.Read;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Compares the reads of a file of several record types with the model of a tree. */
record TreeChecks(Path dir, Random random, Map<String, Integer> met) {
  void meet(String outcome) {
    met.merge(outcome, 1, Integer::sum);
  }

  Read cut(Read read, Path file) {
    int length = (int) file.toFile().length();
    return read.with(ReadOptions.MAX_PARTITION_BYTES, 1 + length / (1 + random.nextInt(12)))
        .inBlocksOf(1 + random.nextInt(length), 1 + random.nextInt(20));
  }

  /** Checks every mode, and reads of only some columns. */
  void checkRows(Read read, Path file, List<TreeModel.Row> expected) {
    List<List<Object>> rows =
        cut(read.with(LayoutOptions.MODE, "PERMISSIVE"), file).run(file).values();
    assertThat(
            rows.stream()
                .map(
                    row ->
                        row.get(row.size() - 1) == null
                            ? row.subList(0, row.size() - 1).toString()
                            : "bad"))
        .containsExactlyElementsOf(
            expected.stream()
                .map(row -> row.isBad() ? "bad" : row.values().values().toString())
                .toList());
    List<TreeModel.Row> good = expected.stream().filter(row -> !row.isBad()).toList();
    Read dropping = read.with(LayoutOptions.MODE, "DROPMALFORMED");
    checkSomeColumns(dropping, file, good);
    if (good.size() == expected.size()) {
      checkSomeColumns(read, file, good);
    } else {
      meet("bad rows");
      assertThatThrownBy(() -> cut(read, file).run(file))
          .isInstanceOf(InputException.class)
          .hasMessageContaining("offset");
    }
  }

  private void checkSomeColumns(Read read, Path file, List<TreeModel.Row> expected) {
    List<StructOf> selected = new ArrayList<>();
    List<List<Object>> rows =
        cut(read, file)
            .run(
                all -> {
                  selected.add(pruned(all, 0));
                  return selected.get(0);
                },
                () -> {},
                file)
            .values();
    assertThat(rows)
        .as("%s", selected)
        .hasToString(
            expected.stream()
                .map(row -> ((Map<?, ?>) only(selected.get(0), row.values())).values())
                .toList()
                .toString());
  }

  private StructOf pruned(StructOf struct, int least) {
    List<StructMember> kept =
        struct.members().stream().filter(any -> random.nextInt(3) > 0).toList();
    return new StructOf(
        (kept.size() < least ? struct.members() : kept)
            .stream()
                .map(member -> new StructMember(member.name(), pruned(member.type())))
                .toList());
  }

  private ColumnType pruned(ColumnType type) {
    if (type instanceof ArrayOf array) {
      return new ArrayOf(pruned(array.element()));
    }
    return type instanceof StructOf struct ? pruned(struct, 1) : type;
  }

  private static Object only(ColumnType type, Object value) {
    if (type instanceof StructOf struct && value instanceof Map<?, ?> members) {
      Map<String, Object> kept = new LinkedHashMap<>();
      struct
          .members()
          .forEach(
              member -> kept.put(member.name(), only(member.type(), members.get(member.name()))));
      return kept;
    }
    return type instanceof ArrayOf array && value instanceof List<?> elements
        ? elements.stream().map(element -> only(array.element(), element)).toList()
        : value;
  }

  void checkCorrupt(Read read, Path file) {
    meet("corrupt");
    assertThatThrownBy(
            () ->
                cut(read.with(LayoutOptions.MODE, "PERMISSIVE"), file)
                    .run(all -> StructOf.of(), () -> {}, file))
        .isInstanceOf(InputException.class)
        .hasMessageMatching("(?s).*which is marked (first|last).*");
  }
}
