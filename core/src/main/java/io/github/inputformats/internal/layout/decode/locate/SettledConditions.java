package io.github.inputformats.internal.layout.decode.locate;

import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tests conditions while a record is being written. In a struct of many alternatives, one look-up
 * answers them all, as soon as the bytes that they test can no longer change.
 */
public final class SettledConditions {
  /** Tells whether a range of the record has its final bytes. */
  public interface Settled {
    boolean covers(long place, int width);
  }

  /** A struct of many alternatives. */
  private static final class Choice {
    final SubjectCache<BitSet> known;

    /** The planned indexes of the members that the struct at hand holds; null until looked up. */
    @Nullable BitSet held;

    Choice(List<PlannedField> members) {
      known =
          new SubjectCache<>(
              SubjectCache.subjectsIn(members), cursor -> heldAmong(members, cursor));
    }

    private static BitSet heldAmong(List<PlannedField> members, RecordCursor cursor) {
      BitSet indexes = new BitSet();
      members.forEach(member -> indexes.set(member.index, cursor.holds(member)));
      return indexes;
    }
  }

  private final RecordCursor cursor;
  private final Settled settled;

  /** By a struct's planned index; null unless it has many alternatives. */
  private final @Nullable Choice[] ofStruct;

  /** By a field's planned index: the choice of the struct that it lies in. */
  private final @Nullable Choice[] ofMember;

  public SettledConditions(FieldLocator locator, Settled settled) {
    this.settled = settled;
    cursor = locator.cursor;
    ofStruct = new Choice[locator.plannedFields()];
    ofMember = new Choice[locator.plannedFields()];
    findChoices(locator.root);
  }

  private void findChoices(PlannedField field) {
    if (SubjectCache.isWorthwhile(field.members)) {
      Choice choice = new Choice(field.members);
      ofStruct[field.index] = choice;
      field.members.forEach(member -> ofMember[member.index] = choice);
    }
    field.inner().forEach(this::findChoices);
  }

  /** Drops what was looked up for a struct. Call it before each pass over the struct's members. */
  public void forget(PlannedField struct) {
    Choice choice = ofStruct[struct.index];
    if (choice != null) {
      choice.held = null;
    }
  }

  /** Whether a field's {@code when} holds in the cursor's record. */
  public boolean holds(PlannedField field) {
    Choice choice = ofMember[field.index];
    if (choice == null) {
      return cursor.holds(field);
    }
    if (choice.held == null) {
      choice.held = lookUp(choice);
    }
    return choice.held == null ? cursor.holds(field) : choice.held.get(field.index);
  }

  private @Nullable BitSet lookUp(Choice choice) {
    boolean mayChange = !choice.known.areSubjectsSettled(settled, cursor);
    return mayChange || cursor.hasBadSubject() ? null : choice.known.get(cursor);
  }
}
