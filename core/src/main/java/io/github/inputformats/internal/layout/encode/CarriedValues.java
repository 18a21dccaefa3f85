package io.github.inputformats.internal.layout.encode;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.ColumnType.ArrayOf;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.layout.RecordKind;
import io.github.inputformats.internal.layout.RecordTree;
import io.github.inputformats.internal.layout.RecordTree.RecordType;
import io.github.inputformats.internal.layout.encode.value.Value;
import io.github.inputformats.internal.layout.encode.value.Values;
import io.github.inputformats.internal.layout.field.Field;
import io.github.inputformats.internal.layout.field.FieldPath;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Checks the values that rows repeat from their parents. Only the parent's record stores them, so a
 * row that gives another would not read back.
 */
final class CarriedValues {
  /** Reads one value of a row: a member at this position, or an array's element. */
  private record Reader(int position, Value value, List<Reader> parts) {
    static Reader of(int position, ColumnType type) {
      List<Reader> parts = new ArrayList<>();
      if (type instanceof StructOf struct) {
        struct.members().forEach(member -> parts.add(of(parts.size(), member.type())));
      } else if (type instanceof ArrayOf array) {
        parts.add(of(0, array.element()));
      }
      return new Reader(position, new Value(type), parts);
    }
  }

  /** A carried type that has a column. */
  private static final class Carried {
    final RecordType type;

    /** The structs around the column, and then the column. */
    final List<Reader> steps;

    /** The value in the type's latest record, as bytes; null if no row gave that record. */
    byte @Nullable [] stored;

    Carried(RecordType type, List<Reader> steps) {
      this.type = type;
      this.steps = steps;
    }
  }

  private final List<Carried> carried = new ArrayList<>();
  private final RecordOrder order;
  private byte[] current = new byte[Long.BYTES];
  private int length;

  CarriedValues(RecordTree tree, StructOf columns, RecordOrder order) {
    this.order = order;
    for (RecordType type : tree.carried()) {
      stepsTo(type.path(), columns).ifPresent(steps -> carried.add(new Carried(type, steps)));
    }
  }

  private static Optional<List<Reader>> stepsTo(FieldPath path, StructOf columns) {
    List<Reader> steps = new ArrayList<>();
    ColumnType type = columns;
    for (Field step : path.steps()) {
      int position = type instanceof StructOf struct ? struct.positionOf(step.name()) : -1;
      if (position < 0) {
        return Optional.empty();
      }
      type = ((StructOf) type).members().get(position).type();
      steps.add(Reader.of(position, type));
    }
    return Optional.of(steps);
  }

  /** Takes a row, once the order has followed its record. */
  void follow(Values row, RecordKind kind) {
    for (int i = 0; i < carried.size(); i++) {
      Carried column = carried.get(i);
      Value value = serialize(column.steps, row);
      if (kind.holds(column.type.index())) {
        column.stored = Arrays.copyOf(current, length);
      } else if (!value.isNull()) {
        requireInherited(column, value);
      }
    }
  }

  private void requireInherited(Carried column, Value value) {
    byte[] stored = column.stored;
    boolean isOpen = order.isOpen(column.type);
    if (!isOpen || stored == null || !Arrays.equals(current, 0, length, stored, 0, stored.length)) {
      throw new UnfitValueException(
          value,
          column.type.name(),
          isOpen && stored == null
              ? "it is carried from the record that firstRecord gives. Drop the column, or make it null"
              : "it is carried, but the records before this one in its file give another value. Keep each record behind its parent, in one partition. Give it exactly the parent's value, or null");
    }
  }

  /** Puts a column's value into {@link #current}, and returns it. */
  private Value serialize(List<Reader> steps, Values row) {
    Reader reader = steps.get(0);
    row.read(reader.position(), reader.value());
    for (int step = 1; step < steps.size() && !reader.value().isNull(); step++) {
      Values members = reader.value().parts();
      reader = steps.get(step);
      members.read(reader.position(), reader.value());
    }
    length = 0;
    add(reader);
    return reader.value();
  }

  private void add(Reader reader) {
    Value value = reader.value();
    if (value.isNull()) {
      add(-1);
    } else if (!reader.parts().isEmpty()) {
      addParts(reader, value.parts());
    } else if (value.isSmallNumber()) {
      add(-2);
      add(value.scale());
      add(value.unscaled(value.scale()));
    } else if (value.type.isNumber()) {
      byte[] printed = value.toString().getBytes(UTF_8);
      add(printed, 0, printed.length);
    } else {
      add(value.bytes, value.start, value.end);
    }
  }

  private void addParts(Reader reader, Values parts) {
    boolean isArray = reader.value().type instanceof ArrayOf;
    int size = isArray ? parts.size() : reader.parts().size();
    add(size);
    for (int i = 0; i < size; i++) {
      Reader part = reader.parts().get(isArray ? 0 : i);
      parts.read(i, part.value());
      add(part);
    }
  }

  private void add(long word) {
    current = Words.grown(current, (long) length + Long.BYTES);
    Words.put(current, length, word);
    length += Long.BYTES;
  }

  private void add(byte[] bytes, int from, int to) {
    add(to - from);
    current = Words.grown(current, (long) length + to - from);
    System.arraycopy(bytes, from, current, length, to - from);
    length += to - from;
  }
}
