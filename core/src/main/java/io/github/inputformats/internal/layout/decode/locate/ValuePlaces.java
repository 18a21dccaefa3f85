package io.github.inputformats.internal.layout.decode.locate;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.layout.field.Counted;
import io.github.inputformats.internal.layout.field.FieldType;
import io.github.inputformats.internal.layout.field.Group;
import io.github.inputformats.internal.layout.field.Repeated;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where each value of one decoded record lies. It allocates: not for scans. */
public final class ValuePlaces {
  /**
   * One value. An array that is not null follows its elements, and has their number as its value.
   *
   * @param applies false if the field is null because another applies in its place
   */
  public record ValuePlace(
      String name, FieldType type, int start, int end, @Nullable Object value, boolean applies) {}

  private final FieldLocator locator;
  private final int mostElements;
  private final List<ValuePlace> places = new ArrayList<>();

  private ValuePlaces(FieldLocator locator, int mostElements) {
    this.locator = locator;
    this.mostElements = mostElements;
  }

  /**
   * The places of the values of the locator's current record. The values themselves are taken from
   * slot 0 of {@code columns}.
   */
  public static List<ValuePlace> of(
      FieldLocator locator, int start, List<Column> columns, int mostElements) {
    ValuePlaces found = new ValuePlaces(locator, mostElements);
    found.addMembers("", locator.root, start, columns, 0);
    return found.places;
  }

  private void addMembers(
      String prefix, PlannedField struct, long at, List<Column> columns, int slot) {
    locator.measure(struct, at);
    long[] anchors = locator.cursor.anchorsOf(struct);
    Iterator<Column> values = columns.iterator();
    for (PlannedField member : struct.named()) {
      Column column = values.next();
      if (anchors[member.field.anchor()] != FieldLocator.UNKNOWN) {
        add(prefix + member.field.name(), member, member.start(anchors), column, slot);
      }
    }
  }

  private void add(String name, PlannedField field, long at, Column column, int slot) {
    if (column.isNull(slot)) {
      long end = field.varies ? at : locator.end(field, at);
      places.add(
          new ValuePlace(
              name, field.type, place(at), place(end), null, field.field.when() == null));
      return;
    }
    if (field.type instanceof Group) {
      addMembers(name + ".", field, at, column.children(), slot);
      return;
    }
    Object value =
        field.type instanceof Repeated
            ? addElements(name, field.element(), at, column, slot)
            : column.value(slot);
    // Text with a limit is shown without the stale bytes after it.
    long end =
        Math.max(
            at,
            field.type instanceof Counted
                ? locator.valueEnd(field, at, null)
                : locator.end(field, at));
    places.add(new ValuePlace(name, field.type, place(at), place(end), value, true));
  }

  /** Returns the array's length. */
  private int addElements(String name, PlannedField element, long at, Column array, int slot) {
    int length = array.ends[slot] - array.starts[slot];
    long next = at;
    for (int i = 0; i < Math.min(length, mostElements); i++) {
      add(name + "[" + i + "]", element, next, array.children().get(0), array.starts[slot] + i);
      next = locator.end(element, next);
    }
    return length;
  }

  private static int place(long at) {
    return (int) Math.min(at, Words.LARGEST_ARRAY);
  }
}
