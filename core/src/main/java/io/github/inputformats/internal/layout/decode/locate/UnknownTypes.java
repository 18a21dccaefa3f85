package io.github.inputformats.internal.layout.decode.locate;

import io.github.inputformats.internal.layout.Alternatives;
import io.github.inputformats.internal.layout.field.Field;
import io.github.inputformats.internal.layout.field.FieldType;
import io.github.inputformats.internal.layout.field.Group;
import io.github.inputformats.internal.layout.field.Reference;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * Notices a record whose type takes none of its alternatives. Under framing=layout, nothing then
 * says where it ends.
 */
final class UnknownTypes {
  private final FieldLocator locator;
  private final IdentityHashMap<Group, List<Alternatives>> alternatives = new IdentityHashMap<>();

  /**
   * The furthest place where an alternative that the record does not take could end; 0 if its type
   * is known.
   */
  long reach;

  UnknownTypes(FieldLocator locator) {
    this.locator = locator;
  }

  /** Checks a struct that has just been measured, and whose anchors are these. */
  void check(Group struct, long[] anchors, boolean onlyHeld) {
    for (Alternatives choice : alternatives.computeIfAbsent(struct, Alternatives::in)) {
      noteIfNoneIsTaken(choice, anchors, onlyHeld);
    }
  }

  private void noteIfNoneIsTaken(Alternatives choice, long[] anchors, boolean onlyHeld) {
    long furthest = 0;
    Reference unlisted = null;
    for (Field field : choice.fields()) {
      if (locator.holds(field)) {
        return;
      }
      Reference deciding = locator.lastTested();
      if (unlisted == null
          && locator.isReadable(deciding)
          && !isExpected(choice, locator.place(deciding))) {
        unlisted = deciding;
      }
      // Inside an array, alternatives of fixed size always take the same room.
      long fixedEnd = onlyHeld ? field.start(anchors) + field.type().width() : 0;
      furthest = Math.max(furthest, field.type().varies() ? FieldLocator.FAR : fixedEnd);
    }
    if (unlisted != null && furthest > reach) {
      reach = furthest;
      locator.fail(
          unlisted,
          "are a type that no alternative is for. Add one for it, or if such a record has no more bytes, list every type in that field's expect");
    }
  }

  /** Whether the type at a place is listed by an {@code expect}. */
  private boolean isExpected(Alternatives choice, long place) {
    return choice.types().stream()
        .anyMatch(
            type ->
                type.field().type().has(FieldType.Trait.EXPECTS)
                    && locator.isReadable(type)
                    && locator.place(type) == place
                    && locator.decode(type));
  }
}
