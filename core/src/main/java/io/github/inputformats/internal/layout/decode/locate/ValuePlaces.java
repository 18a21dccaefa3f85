package io.github.inputformats.internal.layout.decode.locate;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.layout.field.Field;
import io.github.inputformats.internal.layout.field.FieldType;
import io.github.inputformats.internal.layout.field.Group;
import io.github.inputformats.internal.layout.field.Repeated;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where each value of one decoded record lies. It allocates: not for scans. */
public final class ValuePlaces {
  /**
   * One value. An array that is not null follows its elements, and has their number as its value.
   *
   * @param applies false if the field is null because another applies in its place
   */
  public record Place(
      String name, FieldType type, int start, int end, @Nullable Object value, boolean applies) {}

  private final FieldLocator locator;
  private final int mostElements;
  private final List<Place> places = new ArrayList<>();

  private ValuePlaces(FieldLocator locator, int mostElements) {
    this.locator = locator;
    this.mostElements = mostElements;
  }

  /**
   * The places of the values of the locator's current record. The values themselves are taken from
   * slot 0 of {@code columns}.
   */
  public static List<Place> of(
      Layout layout, FieldLocator locator, int start, List<Column> columns, int mostElements) {
    ValuePlaces found = new ValuePlaces(locator, mostElements);
    found.addMembers("", layout.root(), start, 0, columns, 0);
    return found.places;
  }

  private void addMembers(
      String prefix, Group group, long at, int depth, List<Column> columns, int slot) {
    locator.measure(group, at, depth);
    for (int i = 0; i < group.fields().size(); i++) {
      Field field = group.fields().get(i);
      long[] anchors = locator.anchors(depth);
      boolean applies = !columns.get(i).isNull(slot) || field.when() == null;
      if (anchors[field.anchor()] != FieldLocator.UNKNOWN) {
        add(
            prefix + field.name(),
            field.type(),
            field.start(anchors),
            depth + 1,
            columns.get(i),
            slot,
            applies);
      }
    }
  }

  private void add(
      String name, FieldType type, long at, int depth, Column column, int slot, boolean applies) {
    if (column.isNull(slot)) {
      places.add(
          new Place(
              name, type, place(at), place(type.varies() ? at : at + type.width()), null, applies));
    } else if (type instanceof Group group) {
      addMembers(name + ".", group, at, depth, column.children(), slot);
    } else if (type instanceof Repeated array) {
      int length = column.ends[slot] - column.starts[slot];
      long next = at;
      for (int i = 0; i < Math.min(length, mostElements); i++) {
        add(
            name + "[" + i + "]",
            array.element(),
            next,
            depth,
            column.children().get(0),
            column.starts[slot] + i,
            true);
        next = locator.end(array.element(), next, depth);
      }
      places.add(
          new Place(
              name,
              type,
              place(at),
              place(Math.max(at, locator.end(type, at, depth))),
              length,
              true));
    } else {
      places.add(
          new Place(
              name,
              type,
              place(at),
              place(locator.end(type, at, depth)),
              column.value(slot),
              true));
    }
  }

  private static int place(long at) {
    return (int) Math.min(at, Words.LARGEST_ARRAY);
  }
}
