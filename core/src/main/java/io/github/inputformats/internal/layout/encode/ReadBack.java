package io.github.inputformats.internal.layout.encode;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.layout.RecordKind;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.decode.BadValueException;
import io.github.inputformats.internal.layout.decode.LayoutDecoding;
import io.github.inputformats.internal.layout.decode.slot.PreparedRecords;
import io.github.inputformats.internal.layout.encode.value.Value;
import io.github.inputformats.internal.layout.encode.value.Values;
import io.github.inputformats.internal.layout.field.Counted;
import io.github.inputformats.internal.layout.field.Field;
import io.github.inputformats.internal.layout.field.Repeated;
import io.github.inputformats.internal.redact.StoredValues;
import io.github.inputformats.internal.scan.BlockDecoder;
import io.github.inputformats.internal.scan.RecordBlock;
import io.github.inputformats.internal.scan.slice.FileSlice;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The check that a written record reads back. It decodes the record with the real decoders, and
 * must get every value of its row again.
 */
final class ReadBack {
  private final Binding root;
  private final Draft draft;
  private final SharedBytes shared;
  private final RecordBlock block = new RecordBlock();
  private final BlockDecoder decoder;

  /** Decodes only what every read checks; null if the layout has no such field. */
  private final @Nullable BlockDecoder checks;

  private @Nullable BadValueException failedCheck;

  /** Lists the bad values of a record. It is made when one first has any. */
  private final Supplier<BlockDecoder> newErrorLister;

  private @Nullable BlockDecoder errorLister;
  private RecordKind kind = RecordKind.NONE;
  private BitSet inherited = new BitSet();
  private int visited;

  /** Whether a reader gives room to a field that was written with none, so that later ones move. */
  private boolean mayHaveMoved;

  ReadBack(RecordSchema written, Binding root, Draft draft, SharedBytes shared, boolean sizesVary) {
    RecordSchema schema = written.alone();
    this.root = root;
    this.draft = draft;
    this.shared = shared;
    Supplier<PreparedRecords> records =
        sizesVary ? PreparedRecords.WithEnds::new : PreparedRecords::new;
    LayoutDecoding permissive =
        new LayoutDecoding(schema.with(RecordSchema.Mode.PERMISSIVE), schema.charset(), records);
    decoder = permissive.decoder(schema.layout().root().columnType());
    newErrorLister = () -> permissive.decoder(permissive.shape().perRecord());
    checks =
        schema.layout().checksShortRecords()
            ? new LayoutDecoding(schema.with(RecordSchema.Mode.FAILFAST), schema.charset(), records)
                .decoder(StructOf.of())
            : null;
    block.startSlice(FileSlice.whole(new SourceFile("", 0, 0, false, List.of())));
  }

  private void decode(byte[] record, int size) {
    block.hold(record, new int[] {0}, new int[] {size}, 1, 1);
    decoder.decode(block);
    failedCheck = null;
    try {
      if (checks != null) {
        checks.decode(block);
      }
    } catch (BadValueException e) {
      failedCheck = e;
    }
  }

  /**
   * Compares the record's first {@code size} bytes with the row, but for the types that it
   * inherits.
   */
  void compare(Values row, int size, BitSet notWritten, RecordKind ofRecord) {
    inherited = notWritten;
    kind = ofRecord;
    decode(draft.bytes, size);
    visited = 0;
    mayHaveMoved = false;
    checkMembers(root, row, decoder.columns(), 0);
    if (failedCheck != null) {
      throw new InputException(
          "Cannot write a row whose record would read back with a " + failedCheck.problem());
    }
    if (root.varies() && decoder.badRecords() > 0) {
      throw new InputException(
          "Cannot write a row whose record would read back with a bad value. Each count must agree with what it counts.");
    }
  }

  private void checkMembers(Binding struct, Values members, List<Column> columns, int slot) {
    for (int i = 0; i < struct.children().size(); i++) {
      Binding member = struct.children().get(i);
      check(member, member.from(members), columns.get(i), slot, struct);
    }
  }

  private void check(Binding field, Value value, Column column, int slot, Binding parent) {
    int at = shared.place(visited++);
    if (at == SharedBytes.INITIALIZED) {
      return;
    }
    if (field.isIn(inherited)) {
      if (kind.holds(field.carriedType()) && !isSame(field, value, column, slot)) {
        throw field.refusal(value, "its when holds only while it is left out of the record");
      }
    } else if (value.isNull()) {
      if (!column.isNull(slot)) {
        checkCoveredNull(field, at, parent);
      } else if (field.leaf() != null
          && decoder.badRecords() > 0
          && !shared.isClaimed(field, at)
          && isBad(field)) {
        // A bad value reads as null too, but fails a read in the default mode.
        throw field.refusalOfNull();
      }
    } else {
      checkWritten(field, value, at, column, slot);
    }
  }

  private boolean isBad(Binding field) {
    errorLister = errorLister == null ? newErrorLister.get() : errorLister;
    errorLister.decode(block);
    return errorLister.columns().stream()
        .flatMap(errors -> ((List<?>) requireNonNull(errors.value(0))).stream())
        .map(item -> String.valueOf(((Map<?, ?>) item).get("field")).replaceAll("\\[\\d+]", ""))
        .anyMatch(field.name()::equals);
  }

  /** A null may read back as a value only where another field has written its bytes. */
  private void checkCoveredNull(Binding field, int at, Binding parent) {
    // A null of varying size is given no room, so the next field's bytes lie at its place too.
    Field own = field.planned().field;
    boolean mayBeCovered =
        !field.varies()
            || parent.children().stream()
                    .map(other -> other.planned().field)
                    .filter(own::overlaps)
                    .count()
                > 1;
    if (!mayBeCovered || !shared.isClaimed(field, at)) {
      throw field.refusalOfNull();
    }
    mayHaveMoved |= field.varies();
  }

  private void checkWritten(Binding field, Value value, int at, Column column, int slot) {
    if (column.isNull(slot)) {
      throw field.refusal(
          value,
          "it would read back as null, since its when does not hold, its count or limit does not agree with it, or an earlier field wrote other bytes there");
    } else if (field.type() instanceof Repeated) {
      checkElements(field, value, column, slot);
    } else if (field.leaf() == null) {
      checkMembers(field, value.parts(), column.children(), slot);
    } else if (mayHaveMoved && !isSame(field, value, column, slot)) {
      throw field.refusal(
          value,
          "a null alternative before it would be read too, and move it. Give each alternative a when");
    } else if (!(field.type() instanceof Counted)) {
      int end = at + field.width();
      if (!Arrays.equals(encoded(field, value), 0, field.width(), draft.bytes, at, end)
          && !isSame(field, value, column, slot)) {
        throw shared.overwritten(field, value, at, end);
      }
    }
  }

  private void checkElements(Binding array, Value value, Column column, int slot) {
    Values elements = value.parts();
    int length = column.ends[slot] - column.starts[slot];
    if (length != elements.size()) {
      throw array.refusal(value, "its limit says " + StoredValues.mark(length));
    }
    Binding element = array.children().get(0);
    for (int i = 0; i < length; i++) {
      check(
          element,
          element.at(elements, i),
          column.children().get(0),
          column.starts[slot] + i,
          array);
    }
  }

  /** Whether a value equals the one read back. Values that encode alike count as equal. */
  private static boolean isSame(Binding field, Value value, Column column, int slot) {
    if (field.index() == Binding.FILLED) {
      return true;
    }
    if (value.isNull() || column.isNull(slot)) {
      return value.isNull() && column.isNull(slot);
    }
    if (field.leaf() != null) {
      Value found = Value.of(column.type(), column.value(slot));
      return field.type() instanceof Counted
          ? Arrays.equals(value.copyOfBytes(), found.copyOfBytes())
          : Arrays.equals(encoded(field, value), encoded(field, found));
    }
    Values parts = value.parts();
    List<Binding> children = field.children();
    if (field.type() instanceof Repeated) {
      return column.ends[slot] - column.starts[slot] == parts.size()
          && IntStream.range(0, parts.size())
              .allMatch(
                  i ->
                      isSame(
                          children.get(0),
                          children.get(0).at(parts, i),
                          column.children().get(0),
                          column.starts[slot] + i));
    }
    return IntStream.range(0, children.size())
        .allMatch(
            i ->
                isSame(
                    children.get(i), children.get(i).from(parts), column.children().get(i), slot));
  }

  private static byte[] encoded(Binding field, Value value) {
    byte[] bytes = new byte[field.width()];
    field.put(value, bytes, 0);
    return bytes;
  }
}
