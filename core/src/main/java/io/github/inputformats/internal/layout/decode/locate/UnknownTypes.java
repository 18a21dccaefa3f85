package io.github.inputformats.internal.layout.decode.locate;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.internal.layout.Alternatives;
import io.github.inputformats.internal.layout.field.FieldType;
import io.github.inputformats.internal.layout.field.Group;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Notices a record whose type matches none of its alternatives. Under framing=layout, nothing then
 * says where the record ends.
 */
final class UnknownTypes {
  /**
   * One set of {@link Alternatives}.
   *
   * @param listedTypes those of its type fields that have {@code expect}
   */
  private record Choice(Set<PlannedField> fields, List<EarlierField> listedTypes) {}

  private final RecordCursor cursor;

  /** The sets of alternatives in each struct, by the struct's index in the plan. */
  private final Choice[] @Nullable [] choices;

  /**
   * The furthest place where an alternative that the record does not take could end; 0 if its type
   * is known.
   */
  long reach;

  UnknownTypes(RecordCursor cursor, int plannedFields) {
    this.cursor = cursor;
    choices = new Choice[plannedFields][];
  }

  /** Checks a struct that has just been measured, and whose anchors are these. */
  void check(PlannedField struct, PlannedField[] outline, long[] anchors, boolean onlyHeld) {
    Choice[] own = choices[struct.index];
    if (own == null) {
      own =
          Alternatives.in((Group) struct.type).stream()
              .map(alternatives -> choice(struct, alternatives))
              .toArray(Choice[]::new);
      choices[struct.index] = own;
    }
    for (Choice choice : own) {
      if (!struct.hasManyTypes || !takesOne(choice, outline)) {
        noteIfNoneIsTaken(choice, anchors, onlyHeld);
      }
    }
  }

  private Choice choice(PlannedField struct, Alternatives alternatives) {
    return new Choice(
        struct.members.stream()
            .filter(member -> alternatives.fields().contains(member.field))
            .collect(Collectors.toCollection(LinkedHashSet::new)),
        alternatives.types().stream()
            .filter(type -> type.field().type().has(FieldType.Trait.EXPECTS))
            .map(cursor::earlier)
            .toList());
  }

  /** A quick test, among the few members that the record's own outline has. */
  private boolean takesOne(Choice choice, PlannedField[] outline) {
    for (PlannedField member : outline) {
      if (choice.fields().contains(member) && cursor.holds(member)) {
        return true;
      }
    }
    return false;
  }

  private void noteIfNoneIsTaken(Choice choice, long[] anchors, boolean onlyHeld) {
    long furthest = 0;
    EarlierField unlisted = null;
    for (PlannedField field : choice.fields()) {
      if (cursor.holds(field)) {
        return;
      }
      EarlierField deciding = requireNonNull(cursor.lastTested);
      if (unlisted == null
          && cursor.isReadable(deciding)
          && !isExpected(choice, cursor.place(deciding))) {
        unlisted = deciding;
      }
      // Inside an array, alternatives of fixed size always take the same room.
      long fixedEnd = onlyHeld ? field.start(anchors) + field.width : 0;
      furthest = Math.max(furthest, field.varies || field.optional ? FieldLocator.FAR : fixedEnd);
    }
    if (unlisted != null && furthest > reach) {
      reach = furthest;
      cursor.fail(
          unlisted,
          "are a type that no alternative is for. Add one for it, or if such a record has no more bytes, list every type in that field's expect");
    }
  }

  /** Whether the type at a place is listed by an {@code expect}. */
  private boolean isExpected(Choice choice, long place) {
    return choice.listedTypes().stream()
        .anyMatch(
            type -> cursor.isReadable(type) && cursor.place(type) == place && cursor.decode(type));
  }
}
