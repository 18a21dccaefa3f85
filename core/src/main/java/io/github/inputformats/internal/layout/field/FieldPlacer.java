package io.github.inputformats.internal.layout.field;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Gives the fields of one struct their places. Layouts, copybooks and dtypes all place theirs here.
 */
public final class FieldPlacer {
  private final List<Field> fields = new ArrayList<>();

  /** Where each anchor lies in the struct when every array is full. */
  private final List<Long> anchorPlaces = new ArrayList<>(List.of(0L));

  /**
   * The index in {@link #fields} where the last run of alternatives starts. The fields from there
   * on share the same bytes.
   */
  private int firstAlternative;

  public List<Field> fields() {
    return Collections.unmodifiableList(fields);
  }

  private List<Field> alternatives() {
    return fields.subList(firstAlternative, fields.size());
  }

  /** An offset from an anchor. */
  public record AnchoredOffset(int anchor, int offset) {
    public static AnchoredOffset of(Field field) {
      return new AnchoredOffset(field.anchor(), field.offset());
    }
  }

  /** The place after the last field, or after the longest of its alternatives. */
  public AnchoredOffset next() {
    if (fields.isEmpty()) {
      return new AnchoredOffset(0, 0);
    }
    Field last = fields.get(fields.size() - 1);
    return last.endAnchor() > 0
        ? new AnchoredOffset(last.endAnchor(), 0)
        : new AnchoredOffset(
            last.anchor(), alternatives().stream().mapToInt(Field::end).max().orElseThrow());
  }

  /** How far into the struct a place lies when every array is full. */
  public long furthest(AnchoredOffset place) {
    return anchorPlaces.get(place.anchor()) + place.offset();
  }

  public void add(Field field) {
    add(field, next());
  }

  /** Adds a field, whose own offset and anchors are ignored. */
  public void add(Field field, AnchoredOffset place) {
    firstAlternative = fields.size();
    append(field, place, 0);
  }

  /** Adds a field that starts where the last one does, as under REDEFINES. */
  public void addAlternative(Field field) {
    Field last = fields.get(fields.size() - 1);
    append(field, AnchoredOffset.of(last), last.endAnchor());
  }

  private void append(Field field, AnchoredOffset place, int endAnchor) {
    fields.add(field.placed(place, endAnchor));
    int anchor = endAnchor;
    if (anchor == 0 && field.varies()) {
      anchorPlaces.add(0L);
      anchor = anchorPlaces.size() - 1;
    }
    if (anchor > 0) {
      int sets = anchor;
      alternatives().replaceAll(each -> each.placed(place, sets));
      anchorPlaces.set(
          anchor,
          furthest(place)
              + alternatives().stream().mapToLong(each -> each.type().width()).max().orElseThrow());
    }
  }

  /**
   * Skips bytes up to the next multiple of {@code alignment}, in a struct that itself starts at
   * {@code base}.
   */
  public void align(long base, int alignment) {
    int padding = padding(base, alignment);
    if (padding > 0) {
      add(Field.of("", new Bytes(padding)));
    }
  }

  public int padding(long base, int alignment) {
    return Math.floorMod(-(base + furthest(next())), alignment);
  }

  public Group group() {
    return Group.of(fields);
  }
}
