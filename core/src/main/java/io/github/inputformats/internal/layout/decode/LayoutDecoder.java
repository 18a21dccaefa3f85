package io.github.inputformats.internal.layout.decode;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.ColumnType.StructMember;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.column.match.Condition;
import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.RecordSchema.Mode;
import io.github.inputformats.internal.layout.RecordSchema.Reading;
import io.github.inputformats.internal.layout.decode.filter.RowSelector;
import io.github.inputformats.internal.layout.decode.locate.FieldLocator;
import io.github.inputformats.internal.layout.decode.slot.BadValue;
import io.github.inputformats.internal.layout.decode.slot.Faults;
import io.github.inputformats.internal.layout.decode.slot.FieldDecoder;
import io.github.inputformats.internal.layout.decode.slot.PreparedRecords;
import io.github.inputformats.internal.layout.decode.slot.Slots;
import io.github.inputformats.internal.layout.decode.struct.Carry;
import io.github.inputformats.internal.layout.decode.struct.DecoderFactory;
import io.github.inputformats.internal.scan.BlockDecoder;
import io.github.inputformats.internal.scan.ColumnTest;
import io.github.inputformats.internal.scan.RecordBlock;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs a layout's decoders over each block, and handles bad values as the mode says. */
final class LayoutDecoder implements BlockDecoder {
  private final Mode mode;
  private final PreparedRecords records;
  private final Layout layout;
  private final FieldLocator locator;
  private final @Nullable Carry carry;
  private final @Nullable RecordEnds ends;
  private final BadValues badValues;
  private final FieldDecoder fields;
  private final Column corrupt = new Column(ColumnType.Scalar.BINARY);
  private final boolean showsCorrupt;
  private final @Nullable ErrorsColumn errors;
  private final List<Column> columns;
  private final @Nullable RowSelector selector;

  /** For each decoded row, its index before filtering; null if no row was dropped. */
  private int @Nullable [] rows;

  private int[] keptRows = {};
  private int[] keptStarts = {};

  /** The faults of the decoded rows. */
  private final Faults faults = new Faults();

  private int badRecords;

  LayoutDecoder(
      RecordSchema schema,
      StructOf selected,
      Condition<ColumnTest> filter,
      Reading reading,
      PreparedRecords records) {
    mode = schema.mode();
    layout = schema.layout();
    badValues = new BadValues(schema, records.excerptCharset(reading.charset()));
    // A count of fixed-length records does not read their bytes, unless something must be checked.
    boolean hasBytes =
        !selected.members().isEmpty()
            || mode == Mode.DROPMALFORMED
            || records.mayBeShort()
            || records.isPadded()
            || layout.root().isAlwaysChecked();
    ends = hasBytes ? new RecordEnds(schema, reading, records) : null;
    DecoderFactory factory = new DecoderFactory(layout, reading);
    carry = layout.carried().isEmpty() ? null : new Carry(layout, reading, records);
    if (carry != null) {
      factory.carryBy(carry);
    }

    this.records = records;

    locator = factory.locator;
    Map<String, StructMember> added = addedColumns(schema, selected);
    showsCorrupt = added.containsKey(Layout.CORRUPT_RECORD);
    StructMember shownErrors = added.get(Layout.ERRORS);
    errors = shownErrors == null ? null : new ErrorsColumn(shownErrors.type());
    records.listsFaults = errors != null;
    selector = RowSelector.of(filter, layout, factory, reading, records).orElse(null);
    // Under DROPMALFORMED, or if an error column is selected, every field is checked. Otherwise the
    // selection would decide which records count as bad.
    fields =
        factory.record(
            layout.root(),
            new StructOf(
                selected.members().stream()
                    .filter(member -> !added.containsKey(member.name()))
                    .toList()),
            !added.isEmpty() || mode == Mode.DROPMALFORMED,
            records.mayBeShort());

    Iterator<Column> decoded = fields.column.children().iterator();
    columns =
        selected.members().stream()
            .map(member -> added.containsKey(member.name()) ? addedColumn(member) : decoded.next())
            .toList();
  }

  /** The selected columns that the mode adds to the layout's own. */
  private static Map<String, StructMember> addedColumns(RecordSchema schema, StructOf selected) {
    return selected.members().stream()
        .filter(
            member ->
                Set.of(Layout.CORRUPT_RECORD, Layout.ERRORS).contains(member.name())
                    && schema.mode() == Mode.PERMISSIVE
                    && !schema.hasField(member.name()))
        .collect(Collectors.toMap(StructMember::name, member -> member));
  }

  private Column addedColumn(StructMember member) {
    return member.name().equals(Layout.ERRORS) ? requireNonNull(errors).column : corrupt;
  }

  @Override
  public List<Column> columns() {
    return columns;
  }

  @Override
  public int decode(RecordBlock given) {
    RecordBlock block = layAndCheck(given);
    int count = records.count();
    rows = null;
    if (selector != null) {
      count = selector.select();
      rows = count == records.count() ? null : selector.rows();
    }
    decodeRows(count);
    gatherFaults(count);
    badRecords = faults.count();
    if (showsCorrupt) {
      showCorrupt(block, count);
    }
    if (errors != null) {
      errors.fill(count, slot -> faults.has(slot) ? listErrors(block, slot) : List.of());
    }
    if (badRecords == 0 || mode == Mode.PERMISSIVE) {
      return count;
    }
    if (mode == Mode.FAILFAST) {
      throw badValue(block, faults.next(0));
    }
    return decodeWithoutFaults(count);
  }

  /** Rejects the records that are bad as a whole, and returns the block that the rows lie in. */
  private RecordBlock layAndCheck(RecordBlock given) {
    if (carry == null) {
      records.load(given);
    }
    RecordBlock block = carry == null ? given : carry.lay(given);
    if (ends != null) {
      ends.check();
    }
    records.rejectExtra(this::layoutEnd);
    if (carry != null) {
      carry.finish();
    }
    return block;
  }

  private void gatherFaults(int count) {
    faults.reset(errors != null);
    for (int slot = 0; slot < count && !records.faults.isEmpty(); slot++) {
      if (records.faults.has(preparedRow(slot))) {
        faults.add(slot, records.faults, preparedRow(slot));
      }
    }
    faults.addAll(fields.faults);
  }

  private int preparedRow(int slot) {
    return rows == null ? slot : rows[slot];
  }

  private void decodeRows(int count) {
    if (rows == null) {
      fields.decode(Slots.of(records), 0);
      return;
    }
    keptStarts = Words.scratch(keptStarts, count);
    for (int slot = 0; slot < count; slot++) {
      keptStarts[slot] = records.starts()[rows[slot]];
    }
    fields.decode(Slots.of(records).elements(keptStarts, count, rows), 0);
  }

  private long layoutEnd(int row) {
    locator.cursor.lay(records, records.end(row));
    long end = locator.end(locator.root, records.starts()[row]);
    if (end == FieldLocator.UNKNOWN) {
      locator.cursor.report(records.faults, row);
    }
    return end;
  }

  private void showCorrupt(RecordBlock block, int count) {
    corrupt.reset(count);
    corrupt.bytes = block.bytes();
    for (int slot = 0; slot < count; slot++) {
      if (faults.has(slot)) {
        corrupt.starts[slot] = records.rawStart(block, preparedRow(slot));
        corrupt.ends[slot] = block.ends()[(recordOf(slot) + 1) * block.spans() - 1];
      } else {
        corrupt.setNull(slot);
      }
    }
  }

  private int decodeWithoutFaults(int count) {
    keptRows = Words.scratch(keptRows, count);
    int kept = 0;
    for (int slot = 0; slot < count; slot++) {
      if (!faults.has(slot)) {
        keptRows[kept++] = preparedRow(slot);
      }
    }
    rows = keptRows;
    decodeRows(kept);
    return kept;
  }

  private List<ErrorsColumn.ErrorItem> listErrors(RecordBlock block, int slot) {
    Map<List<Object>, ErrorsColumn.ErrorItem> distinct = new LinkedHashMap<>();
    for (BadValue value : faults.list(slot)) {
      PreparedRecords.Excerpt excerpt =
          records.excerpt(block, rowAt(value.position(), slot), value.position(), value.width());
      String path =
          value.subject() == null ? value.path() : "." + value.subject().pathIn(layout.root());
      // Errors are merged by the last part of the field's path and its position, since a carried
      // field's condition reports only that part. The longer path is kept.
      distinct.merge(
          List.of(path.substring(path.lastIndexOf('.') + 1), value.position()),
          new ErrorsColumn.ErrorItem(
              path.isEmpty() ? null : path.substring(1),
              excerpt.offset(),
              excerpt.copy(),
              "The bytes " + value.problem() + "."),
          BinaryOperator.maxBy(
              Comparator.comparingInt(item -> String.valueOf(item.field()).length())));
    }
    return distinct.values().stream()
        .sorted(Comparator.comparingLong(ErrorsColumn.ErrorItem::offset))
        .limit(BadValue.MOST)
        .toList();
  }

  /** What {@code _errors} holds for a row of the last block; nothing if it is not selected. */
  List<ErrorsColumn.ErrorItem> errorsOf(int row) {
    return errors == null ? List.of() : errors.of(row);
  }

  /** The row whose bytes hold this position. For a carried value, that is the parent's row. */
  private int rowAt(int position, int slot) {
    return carry == null ? preparedRow(slot) : carry.rowAt(position, preparedRow(slot));
  }

  private InputException badValue(RecordBlock block, int slot) {
    int row = rowAt(faults.position(slot), slot);
    Faults.Site site = faults.site(slot);
    PreparedRecords.Excerpt excerpt =
        records.excerpt(block, row, faults.position(slot), site.width());
    return badValues.error(
        block.path(),
        block.offset(records.recordOf(row)),
        site.name(),
        excerpt,
        faults.problem(slot));
  }

  @Override
  public int recordOf(int row) {
    return records.recordOf(preparedRow(row));
  }

  @Override
  public int badRecords() {
    return badRecords;
  }
}
