package io.github.inputformats.internal.layout.decode;

import static java.util.Objects.requireNonNull;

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
import io.github.inputformats.internal.layout.decode.slot.Faults;
import io.github.inputformats.internal.layout.decode.slot.FieldDecoder;
import io.github.inputformats.internal.layout.decode.slot.PreparedRecords;
import io.github.inputformats.internal.layout.decode.slot.Slots;
import io.github.inputformats.internal.layout.decode.struct.DecoderFactory;
import io.github.inputformats.internal.scan.BlockDecoder;
import io.github.inputformats.internal.scan.ColumnTest;
import io.github.inputformats.internal.scan.RecordBlock;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs a layout's decoders over each block, and handles bad values as the mode says. */
final class LayoutDecoder implements BlockDecoder {
  private final Mode mode;
  private final PreparedRecords records;
  private final CheckedRecords checked;
  private final FaultReports reports;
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
    Layout layout = schema.layout();
    this.records = records;
    checked =
        new CheckedRecords(
            schema,
            schema.tree(),
            reading,
            records,
            !selected.members().isEmpty() || mode == Mode.DROPMALFORMED);
    reports = new FaultReports(schema, reading, checked);
    DecoderFactory factory = checked.factory;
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
        .filter(member -> FaultReports.isAdded(schema, member))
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
    RecordBlock block = checked.lay(given);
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
      errors.fill(
          count,
          slot ->
              faults.has(slot)
                  ? reports.list(block, preparedRow(slot), faults.list(slot))
                  : List.of());
    }
    if (badRecords == 0 || mode == Mode.PERMISSIVE) {
      return count;
    }
    if (mode == Mode.FAILFAST) {
      throw reports.error(block, preparedRow(faults.next(0)), faults, faults.next(0));
    }
    return decodeWithoutFaults(count);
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

  /** What {@code _errors} holds for a row of the last block; nothing if it is not selected. */
  List<ErrorsColumn.ErrorItem> errorsOf(int row) {
    return errors == null ? List.of() : errors.of(row);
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
