package io.github.inputformats.internal.layout.decode.filter;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.column.match.Condition;
import io.github.inputformats.internal.column.match.Operator;
import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.layout.RecordSchema.Reading;
import io.github.inputformats.internal.layout.decode.slot.FieldDecoder;
import io.github.inputformats.internal.layout.decode.slot.PreparedRecords;
import io.github.inputformats.internal.layout.decode.slot.Slots;
import io.github.inputformats.internal.layout.decode.struct.DecoderFactory;
import io.github.inputformats.internal.layout.decode.struct.FilteredField;
import io.github.inputformats.internal.layout.field.Field;
import io.github.inputformats.internal.layout.field.FieldPath;
import io.github.inputformats.internal.layout.field.FieldType;
import io.github.inputformats.internal.layout.field.Group;
import io.github.inputformats.internal.scan.ColumnTest;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Finds the rows that may pass a filter, from just the fields that it tests. A row is also kept if
 * a field that is decoded here has a bad value, or if the whole record is bad. The {@code mode}
 * option then handles it as usual.
 */
public final class RowSelector {
  private final Layout layout;
  private final DecoderFactory factory;
  private final Reading reading;
  private final PreparedRecords records;
  private final Map<String, FieldPath> paths;

  /** The decoders that the filter needs, by field name. */
  private final Map<String, FieldDecoder> decoders = new LinkedHashMap<>();

  /** The rows to keep: first those with a fault, and after the test also those that pass. */
  private final BitSet staying = new BitSet();

  private final FilteredField.Pass pass = new FilteredField.Pass();
  private RowTest test = RowTest.all(List.of());
  private int[] everyRow = {};
  private int[] rows = {};

  private RowSelector(
      Layout layout, DecoderFactory factory, Reading reading, PreparedRecords records) {
    this.layout = layout;
    this.factory = factory;
    this.reading = reading;
    this.records = records;
    paths = new HashMap<>();
    FieldPath.all(layout.root())
        .forEach(path -> paths.put(key(path.steps().stream().map(Field::name).toList()), path));
  }

  /** The selector for a filter, or empty if every row would pass. */
  public static Optional<RowSelector> of(
      Condition<ColumnTest> filter,
      Layout layout,
      DecoderFactory factory,
      Reading reading,
      PreparedRecords records) {
    if (filter.isAlways()) {
      return Optional.empty();
    }
    RowSelector selector = new RowSelector(layout, factory, reading, records);
    if (layout.root().isAlwaysChecked()) {
      selector.decoders.put(
          "", factory.record(layout.root(), StructOf.of(), false, records.mayBeShort()));
    }
    return selector
        .compile(filter)
        .map(
            test -> {
              selector.test = test;
              return selector;
            });
  }

  /** Joins a path's names with NUL, since a name may itself contain a dot. */
  private static String key(List<String> names) {
    return String.join("\0", names);
  }

  private Optional<RowTest> compile(Condition<ColumnTest> filter) {
    if (!(filter instanceof Condition.Joined<ColumnTest> joined)) {
      ColumnTest leaf = filter.firstTest();
      return compile(leaf, requireNonNull(paths.get(key(leaf.path()))));
    }
    if (!joined.isOr()) {
      // Null tests rule out few rows, so they come last.
      List<RowTest> parts =
          joined.parts().stream()
              .sorted(
                  Comparator.comparing(
                      part ->
                          part instanceof Condition.Single<ColumnTest> leaf
                              && leaf.test().operator() == Operator.IS_NULL))
              .flatMap(part -> compile(part).stream())
              .toList();
      return parts.isEmpty() ? Optional.empty() : Optional.of(RowTest.all(parts));
    }
    List<Optional<RowTest>> parts = joined.parts().stream().map(this::compile).toList();
    return parts.stream().anyMatch(Optional::isEmpty)
        ? Optional.empty()
        : Optional.of(RowTest.any(parts.stream().map(Optional::orElseThrow).toList()));
  }

  private Optional<RowTest> compile(ColumnTest leaf, FieldPath path) {
    Field field = path.field();
    boolean isAlwaysThere = path.parents().isEmpty() && field.when() == null && field.anchor() == 0;
    boolean asksNotNull = leaf.operator() == Operator.IS_NULL && leaf.negated();
    // A field that is always there and has no null code is null only where it is bad or its record
    // is short, which is too rare to test for.
    if (isAlwaysThere && asksNotNull && !field.type().has(FieldType.Trait.MAY_BE_NULL)) {
      return Optional.empty();
    }
    Optional<RowTest> stored =
        isAlwaysThere ? StoredTextTest.of(leaf, field, reading) : Optional.empty();
    return stored.or(() -> Optional.of(ofValues(leaf, path)));
  }

  private RowTest ofValues(ColumnTest leaf, FieldPath path) {
    List<Column> columns = columnsAlong(path, key(leaf.path()));
    // To Spark a member is null wherever a struct around it is, even if its own column has a value.
    if (leaf.operator() == Operator.IS_NULL && !leaf.negated() && columns.size() > 1) {
      return RowTest.any(columns.stream().map(column -> ValueTests.of(leaf, column)).toList());
    }
    return ValueTests.of(leaf, columns.get(columns.size() - 1));
  }

  /** The columns of the structs around a field, outermost first, and then its own. */
  private List<Column> columnsAlong(FieldPath path, String key) {
    // Whether a struct is null does not depend on its members.
    ColumnType type =
        path.field().type() instanceof Group ? StructOf.of() : path.field().type().columnType();
    FieldDecoder decoder =
        decoders.computeIfAbsent(
            key,
            any -> factory.tested(layout.root(), path.selecting(type), records.mayBeShort(), pass));
    return path.columnsIn(decoder.column.children().get(0));
  }

  /** Filters the prepared records, and returns how many are kept in {@link #rows}. */
  public int select() {
    if (everyRow.length < records.count()) {
      everyRow = IntStream.range(0, records.count()).toArray();
      rows = new int[records.count()];
    }
    Slots slots = Slots.of(records);
    staying.clear();
    pass.kept = null;
    records.faults.markIn(staying);
    for (FieldDecoder decoder : decoders.values()) {
      decoder.decode(slots, 0);
      decoder.faults.markIn(staying);
    }
    int count = test.keep(slots, everyRow, records.count(), rows);
    pass.kept = rows;
    if (staying.isEmpty()) {
      return count;
    }
    Arrays.stream(rows, 0, count).forEach(staying::set);
    return RowTest.copy(staying, rows);
  }

  public int[] rows() {
    return rows;
  }
}
