package io.github.inputformats.internal.layout.decode;

import io.github.inputformats.internal.column.Column;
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
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs a layout's decoders over each block, and handles bad values as the mode says. */
final class LayoutDecoder implements BlockDecoder {
  private final Mode mode;
  private final PreparedRecords records;
  private final CheckedRecords checked;
  private final FaultReports reports;
  private final FieldDecoder fields;
  private final @Nullable Column corrupt;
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
    AddedColumns added = new AddedColumns(schema, selected);
    corrupt = added.corrupt;
    errors = added.errors;
    records.listsFaults = errors != null;
    selector = RowSelector.of(filter, layout, factory, reading, records).orElse(null);
    fields = factory.record(layout.root(), added.own, added.checksAll, records.mayBeShort());
    columns = added.among(fields.column.children());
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
    if (corrupt != null) {
      showCorrupt(corrupt, block, count);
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

  private void showCorrupt(Column column, RecordBlock block, int count) {
    column.reset(count);
    column.bytes = block.bytes();
    for (int slot = 0; slot < count; slot++) {
      if (faults.has(slot)) {
        column.starts[slot] = records.rawStart(block, preparedRow(slot));
        column.ends[slot] = block.ends()[(recordOf(slot) + 1) * block.spans() - 1];
      } else {
        column.setNull(slot);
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
