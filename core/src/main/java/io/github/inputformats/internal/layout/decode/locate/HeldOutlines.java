package io.github.inputformats.internal.layout.decode.locate;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BinaryOperator;

/**
 * Saves testing each of a struct's many alternatives when a record is measured. Of the members that
 * give its size ({@link PlannedField#outline}), it keeps those whose {@code when} holds in the
 * record, and of the others those that reach furthest.
 */
final class HeldOutlines {
  private final PlannedField struct;
  private final SubjectCache<PlannedField[]> known;

  HeldOutlines(PlannedField struct) {
    this.struct = struct;
    known = new SubjectCache<>(SubjectCache.subjectsIn(List.of(struct.outline)), this::shortened);
  }

  /** The outline in the cursor's record. The cursor must have entered the struct. */
  PlannedField[] in(RecordCursor cursor) {
    return Objects.requireNonNullElse(known.get(cursor), struct.outline);
  }

  private PlannedField[] shortened(RecordCursor cursor) {
    Set<PlannedField> kept = new HashSet<>();
    Map<List<Integer>, PlannedField> furthest = new HashMap<>();
    for (PlannedField member : struct.outline) {
      if (cursor.holds(member)) {
        kept.add(member);
      } else {
        furthest.merge(
            List.of(member.field.anchor(), member.field.endAnchor()),
            member,
            BinaryOperator.maxBy(Comparator.comparingInt(HeldOutlines::endIfNotHeld)));
      }
    }
    kept.addAll(furthest.values());
    return Arrays.stream(struct.outline).filter(kept::contains).toArray(PlannedField[]::new);
  }

  private static int endIfNotHeld(PlannedField member) {
    return member.field.varies() ? member.field.offset() : member.field.end();
  }
}
