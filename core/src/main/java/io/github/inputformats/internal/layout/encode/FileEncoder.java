package io.github.inputformats.internal.layout.encode;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.layout.Assignment;
import io.github.inputformats.internal.layout.RecordKind;
import io.github.inputformats.internal.layout.RecordSchema;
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
  private final RecordOrder order;
  private final CarriedValues carried;
  private final Totals totals;
  private final int prefixBytes;
  private long treeBytes;

  /**
   * An encoder of rows that have these columns.
   *
   * @param encoder takes rows of their {@link #flatColumns}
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
    StructOf flat = nested == null ? columns : nested.flatColumns();
    RecordTree tree = schema.tree();
    order = new RecordOrder(tree);
    carried = new CarriedValues(tree, flat, order);
    totals = new Totals(totalled, flat, tree);
    prefixBytes = schema.layout().prefixBytes();
  }

  /**
   * The columns of single records, in rows that have the given ones. They differ only under {@code
   * nest}.
   */
  public static StructOf flatColumns(RecordSchema schema, StructOf columns) {
    return schema.nests() ? new NestedRows(schema, columns).flatColumns() : columns;
  }

  public void write(Values row) throws IOException {
    if (nested == null) {
      writeRecord(row);
    } else {
      treeBytes = 0;
      nested.write(row, this::writeRecord);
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

  private RecordKind writeRecord(Values flat) throws IOException {
    byte[] record = encoder.encode(flat);
    RecordKind kind = encoder.lastKind().get();
    order.follow(kind);
    carried.follow(flat, kind);
    treeBytes += record.length - prefixBytes;
    if (nested != null && treeBytes > schema.mostTreeBytes()) {
      throw new InputException(
          "Cannot write a row whose tree of records has more than maxRecordBytes, %s, since a read with nest would refuse it. Raise that option for both."
              .formatted(schema.mostTreeBytes()));
    }
    sink.write(record);
    totals.add(flat, kind);
    return kind;
  }

  /** Refuses a file that lacks its first or last record. */
  public void finish() {
    order.finish();
  }
}
