package io.github.inputformats.internal.layout.field;

import io.github.inputformats.internal.column.match.Condition;
import java.io.Serializable;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A value at an offset in its struct. Once a field varies in size, those after it move. So an
 * offset counts from an anchor: anchor 0 is the struct's start, and each other anchor is where a
 * field of varying size ends.
 *
 * @param name empty if the field is skipped
 * @param when unless this holds, the field is null and is not decoded
 * @param role set if the field is a record type with a place in a tree
 * @param marks its clauses that are a word or two, and take no value
 * @param anchor the one that the offset counts from
 * @param endAnchor the one that lies at or past this field's end; 0 for none
 */
public record Field(
    String name,
    int offset,
    FieldType type,
    @Nullable Condition<FieldTest> when,
    @Nullable Role role,
    Set<Mark> marks,
    int anchor,
    int endAnchor,
    CobolValues values)
    implements Serializable {
  /**
   * The clauses that place a record type in a tree.
   *
   * @param parent what {@code under} names; empty if there is no such clause
   * @param rank where the type is named, among the fields of its layout or of {@code clauses}
   */
  public record Role(boolean carry, String parent, End end, int rank) implements Serializable {
    public static final Role NONE = new Role(false, "", End.NEITHER, 0);
  }

  /** Which end of its file a record type stands at. */
  public enum End {
    NEITHER,
    FIRST,
    LAST
  }

  /** A clause that a field has or lacks. */
  public enum Mark {
    /** The field takes no room unless its {@code when} holds. */
    ONLY_WHEN,
    NOT_NULL
  }

  /** A field that every record has. */
  public Field(String name, int offset, FieldType type, int anchor, int endAnchor) {
    this(name, offset, type, null, null, Set.of(), anchor, endAnchor, CobolValues.NONE);
  }

  /** A field that is yet to be placed. */
  public static Field of(String name, FieldType type) {
    return new Field(name, 0, type, 0, 0);
  }

  public boolean has(Mark mark) {
    return marks.contains(mark);
  }

  /** Whether the room that the field takes differs from record to record. */
  public boolean varies() {
    return has(Mark.ONLY_WHEN) || type.varies();
  }

  /** The least room that the field takes. One that varies takes none where a when does not hold. */
  int leastWidth() {
    return when != null && varies() ? 0 : type.leastWidth();
  }

  /** Whether the field, or one inside it, has {@code not null}. */
  public boolean holdsNotNull() {
    return has(Mark.NOT_NULL)
        || (type.innermost() instanceof Group struct
            && struct.stored().stream().anyMatch(Field::holdsNotNull));
  }

  /** Whether a read checks the field, or one inside it, even where it is not selected. */
  public boolean isAlwaysChecked() {
    return type.holdsAny(FieldType.Trait.EXPECTS) || holdsNotNull();
  }

  /** The field's VALUE clause in a copybook. */
  public @Nullable Initial initial() {
    return values.initial();
  }

  public int end() {
    return offset + type.width();
  }

  Field placed(FieldPlacer.AnchoredOffset place, int newEndAnchor) {
    return new Field(
        name, place.offset(), type, when, role, marks, place.anchor(), newEndAnchor, values);
  }

  public Field named(String other) {
    return new Field(other, offset, type, when, role, marks, anchor, endAnchor, values);
  }

  public Field movedBy(int bytes) {
    return new Field(name, offset + bytes, type, when, role, marks, anchor, endAnchor, values);
  }

  public Field skipped() {
    return named("").with(when, null);
  }

  public Field with(FieldType other) {
    return new Field(name, offset, other, when, role, marks, anchor, endAnchor, values);
  }

  public Field with(@Nullable Condition<FieldTest> condition, @Nullable Role other) {
    return new Field(name, offset, type, condition, other, marks, anchor, endAnchor, values);
  }

  /** A copy with or without this mark. */
  public Field with(Mark mark, boolean present) {
    Set<Mark> changed =
        Stream.of(Mark.values())
            .filter(each -> each == mark ? present : has(each))
            .collect(Collectors.toUnmodifiableSet());
    return new Field(name, offset, type, when, role, changed, anchor, endAnchor, values);
  }

  public Field with(CobolValues other) {
    return new Field(name, offset, type, when, role, marks, anchor, endAnchor, other);
  }

  public Field withInitial(@Nullable Initial value) {
    return with(new CobolValues(value, values.names()));
  }

  /** Whether the two fields share bytes, as the alternatives of a REDEFINES do. */
  public boolean overlaps(Field other) {
    return anchor == other.anchor && offset < other.end() && other.offset < end();
  }

  /** Where the field starts, given its struct's anchors. */
  public long start(long[] anchors) {
    return anchors[anchor] + offset;
  }

  /** Records that this field ends at {@code end}, by moving its end anchor at least that far. */
  public void endsAt(long end, long[] anchors) {
    if (endAnchor > 0) {
      anchors[endAnchor] = Math.max(anchors[endAnchor], end);
    }
  }
}
