package io.github.inputformats.internal.layout.encode;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.layout.Assignment;
import io.github.inputformats.internal.layout.RecordKind;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.RecordSchema.Rule;
import io.github.inputformats.internal.layout.RecordTree;
import io.github.inputformats.internal.layout.encode.value.Values;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns the rows of one file into its records. It checks all that depends on more than one record,
 * and keeps the file's totals.
 */
public final class FileEncoder {
  /** Takes one encoded record. */
  public interface Sink {
    void write(byte[] record) throws IOException;
  }

  private final RecordSchema schema;
  private final RowEncoder encoder;
  private final Sink sink;
  private final @Nullable NestedRows nested;
  private final @Nullable FlatRows flattened;
  private final RecordOrder order;
  private final CarriedValues carried;
  private final Totals totals;
  private final int prefixBytes;
  private long treeBytes;

  /**
   * An encoder of rows that have these columns.
   *
   * @param encoder takes rows of their {@link #recordColumns}
   * @param totalled the assignments of the last record, if there is one
   */
  public FileEncoder(
      RecordSchema schema,
      StructOf columns,
      RowEncoder encoder,
      List<Assignment> totalled,
      Sink sink) {
    this.schema = schema;
    this.encoder = encoder;
    this.sink = sink;
    nested = schema.nests() ? new NestedRows(schema, columns) : null;
    flattened = schema.has(Rule.FLATTENS) ? new FlatRows(schema, columns) : null;
    StructOf ofRecords = recordColumns(schema, columns);
    RecordTree tree = schema.tree();
    order = new RecordOrder(tree);
    carried = new CarriedValues(tree, ofRecords, order);
    totals = new Totals(totalled, ofRecords, tree);
    prefixBytes = schema.layout().prefixBytes();
  }

  /**
   * The columns of single records, in rows that have the given ones. They differ only under {@code
   * nest} and {@code flatten}.
   */
  public static StructOf recordColumns(RecordSchema schema, StructOf columns) {
    if (schema.has(Rule.FLATTENS)) {
      return new FlatRows(schema, columns).recordColumns();
    }
    return schema.nests() ? new NestedRows(schema, columns).flatColumns() : columns;
  }

  public void write(Values row) throws IOException {
    if (flattened != null) {
      byte[] record = flattened.encode(row, encoder.records());
      take(record, flattened.asRecord(row));
    } else if (nested == null) {
      take(encoder.encode(row), row);
    } else {
      treeBytes = 0;
      nested.write(row, flat -> take(encoder.encode(flat), flat));
    }
  }

  /**
   * Writes the record of {@code firstRecord} or {@code lastRecord}, with an encoder of its columns.
   */
  public void write(AssignedRecord assigned, RowEncoder own) throws IOException {
    byte[] record = assigned.encode(totals, own.records());
    try {
      order.follow(own.lastKind().get());
    } catch (InputException e) {
      throw new InputException(
          "The record of the option %s cannot stand there. %s"
              .formatted(assigned.option(), e.getMessage()),
          e);
    }
    sink.write(record);
  }

  /** Checks and writes the record that the encoder has just made of these values. */
  private RecordKind take(byte[] record, Values values) throws IOException {
    RecordKind kind = encoder.lastKind().get();
    order.follow(kind);
    carried.follow(values, kind);
    treeBytes += record.length - prefixBytes;
    if (nested != null && treeBytes > schema.mostTreeBytes()) {
      throw new InputException(
          "Cannot write a row whose tree of records has more than maxRecordBytes, %s, since a read with nest would refuse it. Raise that option for both."
              .formatted(schema.mostTreeBytes()));
    }
    sink.write(record);
    totals.add(values, kind);
    return kind;
  }

  /** Refuses a file that lacks its first or last record. */
  public void finish() {
    order.finish();
  }
}
