package io.github.inputformats.internal.layout.encode;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.layout.decode.locate.RecordCursor;
import io.github.inputformats.internal.layout.decode.locate.SettledConditions;
import io.github.inputformats.internal.layout.encode.value.Values;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Notes, while a record is written, whether it might read back as another row. Such a record is "in
 * doubt", and {@link ReadBack} judges it. Most records are not.
 */
final class Doubts {
  /** The carried types whose {@code when} holds in the record. */
  final BitSet kinds = new BitSet();

  /** The carried types whose {@code when} tests bytes that no value has written yet. */
  final BitSet undecided = new BitSet();

  private final RecordCursor cursor;
  private final SettledConditions conditions;
  private final Draft draft;
  private final BitSet inherited;
  private boolean any;

  /** Whether the last condition read bytes that no value has written, and which may yet change. */
  private boolean readLooseBytes;

  private @Nullable Binding lackingColumn;

  Doubts(
      RecordCursor cursor,
      SettledConditions conditions,
      Draft draft,
      @Nullable SharedBytes shared,
      BitSet inherited) {
    this.cursor = cursor;
    this.conditions = conditions;
    this.draft = draft;
    this.inherited = inherited;
    if (shared != null) {
      cursor.watch(
          (place, width) -> {
            readLooseBytes |= !shared.isWhollyClaimed(place, width);
            any |= readLooseBytes;
          });
    }
  }

  void clear() {
    any = false;
    lackingColumn = null;
    kinds.clear();
    undecided.clear();
    cursor.takeBadSubject();
  }

  boolean any() {
    any |= cursor.takeBadSubject();
    return any;
  }

  void addIf(boolean doubtful) {
    any |= doubtful;
  }

  /** Checks that each member of a written struct has a value exactly where its when holds. */
  void compareConditions(Binding struct, Values members) {
    cursor.lay(draft.bytes, draft.length);
    conditions.forget(struct.planned());
    for (int i = 0; i < struct.conditionals().size(); i++) {
      Binding member = struct.conditionals().get(i);
      readLooseBytes = false;
      cursor.takeRanOut();
      boolean holds = conditions.holds(member.planned());
      boolean hasColumn = member.hasColumn();
      // The record itself is checked last, when none of its bytes can change any more.
      boolean settled = !readLooseBytes || struct.planned().depth == 0;
      if (holds && settled && !hasColumn && lackingColumn == null) {
        lackingColumn = member;
      }
      if (member.carriedType() >= 0) {
        kinds.set(member.carriedType(), holds);
        undecided.set(member.carriedType(), readLooseBytes || cursor.takeRanOut());
      }
      any |= holds != (hasColumn && !member.isIn(inherited) && !members.isNull(member.index()));
    }
  }

  /** Checks that a written array is as long as its counter says. */
  void compareCount(Binding array, int size) {
    if (array.planned().counter != null) {
      cursor.lay(draft.bytes, draft.length);
      addIf(cursor.count(array.planned(), Integer.MAX_VALUE) != size);
    }
  }

  /** Refuses a row in which the {@code when} of a field with no column holds. */
  void requireColumns() {
    if (lackingColumn != null) {
      throw new InputException(
          "Cannot write a row in which the when of field %s holds, since there is no such column. Add it, or leave such rows out."
              .formatted(lackingColumn.name()));
    }
  }
}
