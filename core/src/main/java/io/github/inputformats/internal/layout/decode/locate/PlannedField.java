package io.github.inputformats.internal.layout.decode.locate;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.internal.layout.field.Field;
import io.github.inputformats.internal.layout.field.FieldType;
import io.github.inputformats.internal.layout.field.FieldType.Trait;
import io.github.inputformats.internal.layout.field.Group;
import io.github.inputformats.internal.layout.field.Reference;
import io.github.inputformats.internal.layout.field.Repeated;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A field in the plan of a record: all that says where it lies and ends, worked out once. The
 * record itself and an array's element are planned as fields with no name.
 *
 * <p>The reader, the writer and {@code describe} all place a struct's members in the same way. They
 * get its anchors from {@link RecordCursor#enter(PlannedField, long)}. Then for each member in turn
 * they ask {@link #start}, and report where it ended to {@link #endsAt}.
 */
public final class PlannedField {
  public final Field field;
  public final FieldType type;

  /** The field's number in the plan, under which a locator keeps its condition and counter. */
  final int index;

  /** How many structs lie around the field. */
  public final int depth;

  public final int width;
  public final int leastWidth;

  /** Whether the size of the field's value differs from record to record. */
  public final boolean varies;

  /** Whether it has {@code only when}, and so takes no room unless that holds. */
  public final boolean optional;

  /** Whether any field inside a struct has a {@code when}. Fields in arrays do not count. */
  public final boolean hasConditions;

  final boolean alwaysChecked;
  public final boolean takesRest;
  final boolean unbounded;

  /** The earlier field that gives this one's number of elements or characters. */
  public final @Nullable Reference counter;

  /** A struct's stored fields, the skipped ones too. */
  public final List<PlannedField> members;

  /** Those of the members that can decide where the struct or one of its anchors ends. */
  final PlannedField[] outline;

  /** Whether the outline has so many alternatives that {@link HeldOutlines} should shorten it. */
  final boolean hasManyTypes;

  final int anchors;
  private final Map<String, PlannedField> byName = new LinkedHashMap<>();
  private final @Nullable PlannedField element;

  PlannedField(Field field, int depth, IntSupplier indexes) {
    this.field = field;
    this.depth = depth;
    type = field.type();
    index = indexes.getAsInt();
    width = type.width();
    leastWidth = type.leastWidth();
    varies = type.varies();
    optional = field.has(Field.Mark.ONLY_WHEN);
    alwaysChecked = field.isAlwaysChecked();
    takesRest = type.has(Trait.TAKES_REST);
    unbounded = type.has(Trait.UNBOUNDED);
    counter = type.counter();
    element =
        type instanceof Repeated array
            ? new PlannedField(
                Field.of("", array.element())
                    .with(Field.Mark.NOT_NULL, field.has(Field.Mark.NOT_NULL)),
                depth,
                indexes)
            : null;
    List<Field> stored = type instanceof Group struct ? struct.stored() : List.of();
    members = stored.stream().map(member -> new PlannedField(member, depth + 1, indexes)).toList();
    hasConditions =
        members.stream().anyMatch(member -> member.field.when() != null || member.hasConditions);
    Map<String, PlannedField> storedByName = new HashMap<>();
    members.forEach(member -> storedByName.put(member.field.name(), member));
    for (Field column : type instanceof Group struct ? struct.fields() : List.<Field>of()) {
      // The columns of a record's prefix lie before it, and are none of its stored fields.
      PlannedField member = storedByName.get(column.name());
      byName.put(
          column.name(), member == null ? new PlannedField(column, depth + 1, indexes) : member);
    }
    anchors = type instanceof Group struct ? struct.anchors() : 0;
    outline =
        IntStream.range(0, stored.size())
            .filter(i -> i + 1 == stored.size() || !outlasts(stored.get(i + 1), stored.get(i)))
            .mapToObj(members::get)
            .toArray(PlannedField[]::new);
    hasManyTypes = SubjectCache.isWorthwhile(List.of(outline));
  }

  /** The plan of one single value, outside any record's plan. It has no condition. */
  public static PlannedField alone(Field field) {
    return new PlannedField(field.with(null, null), 1, () -> 0);
  }

  private static boolean outlasts(Field later, Field field) {
    return field.endAnchor() == 0
        && later.when() == null
        && later.anchor() == field.anchor()
        && later.offset() >= field.end();
  }

  /** An array's element. */
  public PlannedField element() {
    return requireNonNull(element);
  }

  /** A struct's stored fields, or an array's element. */
  List<PlannedField> inner() {
    return element == null ? members : List.of(element);
  }

  /** A struct's member that becomes a column. */
  public PlannedField member(String name) {
    return requireNonNull(byName.get(name));
  }

  /** The members that become columns. */
  public List<PlannedField> named() {
    return List.copyOf(byName.values());
  }

  /** Where the field starts, given the anchors of its struct. */
  public long start(long[] anchorsOfStruct) {
    return field.start(anchorsOfStruct);
  }

  /** Notes where the field ends, for the members that start after it. */
  public void endsAt(long end, long[] anchorsOfStruct) {
    field.endsAt(end, anchorsOfStruct);
  }
}
