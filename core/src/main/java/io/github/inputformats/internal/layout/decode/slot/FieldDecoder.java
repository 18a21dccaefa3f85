package io.github.inputformats.internal.layout.decode.slot;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.column.Words;

/** Decodes one field of every slot into its column. A bad value is null there, and a fault. */
public abstract class FieldDecoder {
  public final Column column;
  public final Faults faults = new Faults();
  public final Faults.Site site;

  private int[] heldStarts = {};

  public FieldDecoder(Column column, Faults.Site site) {
    this.column = column;
    this.site = site;
  }

  /** Decodes the field at {@code offset} from each slot's start. */
  public void decode(Slots slots, int offset) {
    column.reset(slots.count);
    faults.reset(slots.records.listsFaults);
    fill(slots.mayBeCut() ? held(slots, offset) : slots, offset);
  }

  /** How many of the field's bytes a record must hold for the field not to be null. */
  public int leastHeld() {
    return 1;
  }

  /** Whether {@link #fill} handles a value cut short by its record's end. If not, it is bad. */
  public boolean readsCutValues() {
    return false;
  }

  /** Whether a slot is null because the field's {@code null} clause says so. */
  public boolean isNullByClause(int slot) {
    return false;
  }

  /** The slots, without those whose record ends too early for this field. */
  private Slots held(Slots slots, int offset) {
    int least = leastHeld();
    int whole = readsCutValues() ? least : site.width();
    if (slots.allHold((long) offset + whole)) {
      return slots;
    }
    heldStarts = Words.scratch(heldStarts, slots.count);
    for (int slot = 0; slot < slots.count; slot++) {
      int start = slots.starts[slot];
      long held = start == Slots.ABSENT ? -1 : (long) slots.end(slot) - start - offset;
      heldStarts[slot] = held < whole ? Slots.ABSENT : start;
      if (held >= least && held < whole) {
        faults.add(
            slot,
            new Faults.Site(site.name(), (int) held),
            start + offset,
            "are all that the record holds of the field's " + whole);
      }
    }
    return slots.masked(heldStarts);
  }

  public abstract void fill(Slots slots, int offset);

  /** Whether the field at this place is all LOW-VALUES or all HIGH-VALUES. */
  private boolean isUnset(byte[] bytes, int at) {
    for (int i = 1; i < site.width(); i++) {
      if (bytes[at + i] != bytes[at]) {
        return false;
      }
    }
    return bytes[at] == 0 || bytes[at] == -1;
  }

  /** Rejects a number. One that was never set is null instead, if the options say so. */
  public final void rejectNumber(
      byte[] bytes, int slot, int position, String problem, boolean unsetIsNull) {
    if (!isUnset(bytes, position)) {
      reject(slot, position, problem);
    } else if (unsetIsNull) {
      column.setNull(slot);
    } else {
      reject(
          slot,
          position,
          "are not a number, but LOW-VALUES or HIGH-VALUES; if the layout is right, the option lowValues makes those null");
    }
  }

  public final void reject(int slot, int position, String problem) {
    column.setNull(slot);
    faults.add(slot, site, position, problem);
  }
}
