package io.github.inputformats.internal.layout.decode;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.ColumnType.ArrayOf;
import io.github.inputformats.internal.column.ColumnType.StructMember;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.column.match.Condition;
import io.github.inputformats.internal.layout.FlatColumns.FlatColumn;
import io.github.inputformats.internal.layout.FlatColumns.Step;
import io.github.inputformats.internal.scan.BlockDecoder;
import io.github.inputformats.internal.scan.ColumnTest;
import io.github.inputformats.internal.scan.RecordBlock;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Gives the columns of {@code flatten=true}, by picking each from the structs and arrays of a plain
 * decoder.
 */
final class FlatDecoder implements BlockDecoder {
  /**
   * A value on the way to some flat columns: a column of the plain decoder, and each row's slot in
   * it.
   */
  private static final class Pick {
    final Column source;
    final Map<List<Object>, Pick> inner = new LinkedHashMap<>();
    final int element;
    @Nullable Column flat;

    /** Negative where the value is missing, since something around it is null or too short. */
    int[] slots = {};

    Pick(Column source, int element) {
      this.source = source;
      this.element = element;
    }
  }

  private final BlockDecoder plain;
  private final Map<String, Pick> tops = new LinkedHashMap<>();
  private final List<Column> columns = new ArrayList<>();
  private int[] everyRow = {};

  /** A selected column that is not among {@code flat} is one that PERMISSIVE adds. */
  FlatDecoder(
      List<FlatColumn> flat,
      StructOf selected,
      Condition<ColumnTest> filter,
      BiFunction<StructOf, Condition<ColumnTest>, BlockDecoder> decoders) {
    Map<String, FlatColumn> byName =
        flat.stream().collect(Collectors.toMap(FlatColumn::name, column -> column));
    Map<String, ColumnType> wanted =
        selected.members().stream()
            .collect(Collectors.toMap(StructMember::name, StructMember::type));
    List<FlatColumn> chosen =
        flat.stream()
            .filter(column -> wanted.containsKey(column.name()))
            .map(column -> pruned(column, wanted))
            .toList();
    StructOf nested =
        ((StructOf) holding(chosen, 0))
            .and(
                new StructOf(
                    selected.members().stream()
                        .filter(column -> !byName.containsKey(column.name()))
                        .toList()));
    plain =
        decoders.apply(nested, filter.map(test -> new Condition.Single<>(inRecord(test, byName))));
    for (StructMember column : selected.members()) {
      FlatColumn own = byName.get(column.name());
      String top = own == null ? column.name() : own.steps().get(0).field().name();
      Column source = plain.columns().get(nested.positionOf(top));
      columns.add(
          own == null || own.steps().size() == 1
              ? source
              : pick(own, tops.computeIfAbsent(top, any -> new Pick(source, Step.MEMBER))));
    }
  }

  /** An array that is not flattened may be selected with only some members of its elements. */
  private static FlatColumn pruned(FlatColumn column, Map<String, ColumnType> wanted) {
    return new FlatColumn(column.name(), column.steps(), requireNonNull(wanted.get(column.name())));
  }

  private static ColumnTest inRecord(ColumnTest test, Map<String, FlatColumn> byName) {
    return new ColumnTest(
        requireNonNull(byName.get(test.path().get(0))).path(),
        test.operator(),
        test.literals(),
        test.negated());
  }

  /** The type that has just these columns, which all start with the same {@code depth} steps. */
  private static ColumnType holding(List<FlatColumn> columns, int depth) {
    if (depth > 0 && columns.get(0).steps().size() == depth) {
      return columns.get(0).type();
    }
    if (depth > 0 && !columns.get(0).steps().get(depth).isMember()) {
      return new ArrayOf(holding(columns, depth + 1));
    }
    Map<String, List<FlatColumn>> byMember =
        columns.stream()
            .collect(
                Collectors.groupingBy(
                    column -> column.steps().get(depth).field().name(),
                    LinkedHashMap::new,
                    Collectors.toList()));
    return new StructOf(
        byMember.entrySet().stream()
            .map(member -> new StructMember(member.getKey(), holding(member.getValue(), depth + 1)))
            .toList());
  }

  private static Column pick(FlatColumn column, Pick top) {
    Pick pick = top;
    for (Step step : column.steps().subList(1, column.steps().size())) {
      Column outer = pick.source;
      Column source =
          outer
              .children()
              .get(step.isMember() ? ((StructOf) outer.type()).positionOf(step.field().name()) : 0);
      pick =
          pick.inner.computeIfAbsent(
              List.of(step.field().name(), step.slot()), any -> new Pick(source, step.slot()));
    }
    pick.flat = new Column(pick.source.type(), pick.source.children());
    return pick.flat;
  }

  @Override
  public List<Column> columns() {
    return columns;
  }

  @Override
  public int decode(RecordBlock block) {
    int rows = plain.decode(block);
    if (everyRow.length < rows) {
      everyRow = IntStream.range(0, rows).toArray();
    }
    tops.values().forEach(top -> fill(top, everyRow, rows));
    return rows;
  }

  private static void fill(Pick pick, int[] slots, int rows) {
    if (pick.flat != null) {
      pick.flat.gather(pick.source, slots, rows);
      return;
    }
    int[] present = slots;
    if (pick.source.hasNulls()) {
      present = pick.slots = Words.scratch(pick.slots, rows);
      for (int row = 0; row < rows; row++) {
        present[row] = slots[row] < 0 || pick.source.isNull(slots[row]) ? -1 : slots[row];
      }
    }
    for (Pick inner : pick.inner.values()) {
      fill(
          inner,
          inner.element == Step.MEMBER ? present : elements(pick.source, present, inner, rows),
          rows);
    }
  }

  private static int[] elements(Column array, int[] slots, Pick element, int rows) {
    element.slots = Words.scratch(element.slots, rows);
    for (int row = 0; row < rows; row++) {
      int slot = slots[row];
      boolean isThere = slot >= 0 && element.element < array.ends[slot] - array.starts[slot];
      element.slots[row] = isThere ? array.starts[slot] + element.element : -1;
    }
    return element.slots;
  }

  @Override
  public int recordOf(int row) {
    return plain.recordOf(row);
  }

  @Override
  public int badRecords() {
    return plain.badRecords();
  }
}
