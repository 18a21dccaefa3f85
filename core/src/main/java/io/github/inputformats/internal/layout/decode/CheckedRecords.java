package io.github.inputformats.internal.layout.decode;

import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.RecordSchema.Reading;
import io.github.inputformats.internal.layout.RecordTree;
import io.github.inputformats.internal.layout.decode.locate.FieldLocator;
import io.github.inputformats.internal.layout.decode.slot.PreparedRecords;
import io.github.inputformats.internal.layout.decode.struct.Carry;
import io.github.inputformats.internal.layout.decode.struct.DecoderFactory;
import io.github.inputformats.internal.scan.RecordBlock;
import org.jspecify.annotations.Nullable;

/**
 * Lays out each block's records, finds their parents, and rejects those that are bad as a whole.
 */
final class CheckedRecords {
  final PreparedRecords records;
  final DecoderFactory factory;

  /** Null if the records form no tree. */
  final @Nullable Carry carry;

  private final @Nullable RecordEnds ends;

  /** Unless {@code decodesAny} is set, a block of fixed-length records may come with no bytes. */
  CheckedRecords(
      RecordSchema schema,
      RecordTree tree,
      Reading reading,
      PreparedRecords records,
      boolean decodesAny) {
    this.records = records;
    Layout layout = schema.layout();
    factory = new DecoderFactory(layout, reading);
    carry = tree.isEmpty() ? null : new Carry(layout, tree, reading, records);
    if (carry != null) {
      factory.carryBy(carry);
    }
    boolean hasBytes =
        decodesAny || records.mayBeShort() || records.isPadded() || layout.root().isAlwaysChecked();
    ends = hasBytes ? new RecordEnds(schema, reading, records) : null;
  }

  /** Returns the block that the rows lie in. It may hold earlier records behind the given ones. */
  RecordBlock lay(RecordBlock given) {
    RecordBlock block = carry == null ? given : carry.extend(given);
    records.load(block);
    if (ends != null) {
      ends.check();
    }
    records.rejectExtra(this::layoutEnd);
    if (carry != null) {
      carry.follow();
    }
    return block;
  }

  private long layoutEnd(int row) {
    factory.locator.cursor.lay(records, records.end(row));
    long end = factory.locator.end(factory.locator.root, records.starts()[row]);
    if (end == FieldLocator.UNKNOWN) {
      factory.locator.cursor.report(records.faults, row);
    }
    return end;
  }

  /** The row whose bytes hold a position that was read for this one. It may be a parent's. */
  int rowAt(int position, int row) {
    return carry == null ? row : carry.rowAt(position, row);
  }
}
