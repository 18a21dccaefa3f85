package io.github.inputformats.internal.layout.encode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.layout.FieldType.Repeated;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.decode.LayoutDecoding;
import io.github.inputformats.internal.message.Messages;
import io.github.inputformats.internal.scan.BlockDecoder;
import io.github.inputformats.internal.scan.RecordBlock;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writing where fields overlap or depend on each other. The first value that is not null claims its
 * bytes. The record is then read back by the real decoders, and must give every value again.
 */
final class SharedBytes {

  private final Binding root;
  private final byte[] record;
  private final byte[] wanted;
  private final byte[] found;
  private final BitSet claimed = new BitSet();
  private final RecordBlock block = new RecordBlock();
  private final BlockDecoder decoder;

  SharedBytes(RecordSchema schema, Binding root, byte[] record) {
    this.root = root;
    this.record = record;
    wanted = new byte[record.length];
    found = new byte[record.length];
    block.bytes = record;
    block.starts = new int[] {0};
    block.ends = new int[] {record.length};
    block.count = 1;
    decoder =
        new LayoutDecoding(schema.with(RecordSchema.Mode.PERMISSIVE))
            .decoder(schema.layout().root().columnType());
  }

  void clear() {
    claimed.clear();
  }

  void put(Binding field, Object value, int at) {
    field.put(value, wanted, at);
    int end = at + field.type().width();
    for (int i = claimed.nextClearBit(at); i < end; i = claimed.nextClearBit(i + 1)) {
      record[i] = wanted[i];
    }
    claimed.set(at, end);
  }

  /** Blanks the null numbers that nothing overlaps, and checks the record against the row. */
  void finish(Values row) {
    blankNulls(root, row, 0);
    decoder.decode(block);
    checkMembers(root, row, 0, decoder.columns(), 0);
  }

  private void blankNulls(Binding field, @Nullable Object value, int at) {
    LeafEncoder leaf = field.leaf();
    if (value == null && leaf != null && !isClaimed(field, at)) {
      leaf.putNull(record, at);
    } else if (value instanceof Values elements && field.type() instanceof Repeated array) {
      for (int i = 0; i < elements.size(); i++) {
        blankNulls(field.children().get(0), elements.get(i), at + i * array.element().width());
      }
    } else if (value instanceof Values members) {
      field
          .children()
          .forEach(member -> blankNulls(member, members.get(member.index()), at + member.offset()));
    }
  }

  private boolean isClaimed(Binding field, int at) {
    int next = claimed.nextSetBit(at);
    return next >= 0 && next < at + field.type().width();
  }

  private void checkMembers(
      Binding struct, Values members, int at, List<Column> columns, int slot) {
    for (int i = 0; i < struct.children().size(); i++) {
      Binding member = struct.children().get(i);
      check(member, members.get(member.index()), at + member.offset(), columns.get(i), slot);
    }
  }

  private void check(Binding field, @Nullable Object value, int at, Column column, int slot) {
    if (value == null) {
      if (!column.isNull(slot) && !isClaimed(field, at)) {
        throw field.refusal(null, RecordEncoder.NO_NULL);
      }
    } else if (column.isNull(slot)) {
      throw field.refusal(
          value,
          "it would read back as null, since its when does not hold, its limit is null or out of range, or an earlier field wrote other bytes there");
    } else if (field.type() instanceof Repeated array) {
      Values elements = (Values) value;
      int length = column.ends[slot] - column.starts[slot];
      if (length != elements.size()) {
        throw field.refusal(value, "its limit says " + length);
      }
      for (int i = 0; i < length; i++) {
        check(
            field.children().get(0),
            elements.get(i),
            at + i * array.element().width(),
            column.children().get(0),
            column.starts[slot] + i);
      }
    } else if (value instanceof Values members) {
      checkMembers(field, members, at, column.children(), slot);
    } else {
      checkLeaf(field, value, at, requireNonNull(column.value(slot)));
    }
  }

  /** Two values are the same to a field if they encode alike. */
  private void checkLeaf(Binding field, Object value, int at, Object readBack) {
    int end = at + field.type().width();
    field.put(value, wanted, at);
    if (!Arrays.equals(wanted, at, end, record, at, end)) {
      field.put(readBack instanceof String text ? text.getBytes(UTF_8) : readBack, found, at);
      if (!Arrays.equals(wanted, at, end, found, at, end)) {
        throw field.refusal(
            value,
            "an earlier field wrote "
                + Messages.hex(record, at, end)
                + " to the same bytes; make one of them null");
      }
    }
  }
}
