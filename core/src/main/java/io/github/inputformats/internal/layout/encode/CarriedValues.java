package io.github.inputformats.internal.layout.encode;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.layout.encode.value.Value;
import io.github.inputformats.internal.layout.encode.value.Values;
import io.github.inputformats.internal.layout.field.Field;
import io.github.inputformats.internal.layout.field.FieldPath;
import io.github.inputformats.internal.layout.field.Group;
import io.github.inputformats.internal.layout.field.Repeated;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Tells whether a row's carried fields hold what those of the row before did. */
final class CarriedValues {
  /** Each carried field, after the structs around it. */
  private final List<List<Binding>> paths = new ArrayList<>();

  /** The values of the row at hand and of the one before, each written out as bytes. */
  private byte[] current = new byte[Long.BYTES];

  private byte[] previous = {};
  private int length;
  private int previousLength = -1;

  CarriedValues(Binding root, List<FieldPath> carried) {
    for (FieldPath path : carried) {
      List<Binding> steps = new ArrayList<>();
      Binding struct = root;
      for (Field step : path.steps()) {
        struct = struct.children().get(((Group) struct.type()).fields().indexOf(step));
        steps.add(struct);
      }
      paths.add(steps);
    }
  }

  /** It must be asked of every row in turn. */
  boolean repeatIn(Values row) {
    length = 0;
    for (List<Binding> steps : paths) {
      Binding field = steps.get(0);
      Value value = field.from(row);
      for (int step = 1; step < steps.size() && !value.isNull(); step++) {
        field = steps.get(step);
        value = field.from(value.parts());
      }
      add(field, value);
    }
    boolean repeats =
        length == previousLength && Arrays.equals(current, 0, length, previous, 0, length);
    if (!repeats) {
      previous = Arrays.copyOf(current, length);
      previousLength = length;
    }
    return repeats;
  }

  /** Makes the next row count as different, since this one was not written. */
  void forget() {
    previousLength = -1;
  }

  private void add(Binding field, Value value) {
    if (value.isNull()) {
      add(-1);
    } else if (field.leaf() == null) {
      Values parts = value.parts();
      boolean isArray = field.type() instanceof Repeated;
      int size = isArray ? parts.size() : field.children().size();
      add(size);
      for (int i = 0; i < size; i++) {
        Binding child = field.children().get(isArray ? 0 : i);
        add(child, isArray ? child.at(parts, i) : child.from(parts));
      }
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
