package io.github.inputformats.internal.layout.decode.struct;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.layout.decode.locate.ShortRecords;
import io.github.inputformats.internal.layout.decode.slot.Faults;
import io.github.inputformats.internal.layout.decode.slot.FieldDecoder;
import io.github.inputformats.internal.layout.decode.slot.Slots;
import io.github.inputformats.internal.layout.field.Counted;

/** The bytes in use of text or bytes that have a {@code limit}, and are stored whole. */
final class LimitedDecoder extends FieldDecoder {
  private final Counted type;
  private final ReferenceDecoder limit;
  private final String badCount;

  /** With {@code assumed}, the options do not say that the field is stored whole. */
  LimitedDecoder(Faults.Site site, Counted type, ReferenceDecoder limit, boolean assumed) {
    super(new Column(type.columnType()), site);
    this.type = type;
    this.limit = limit;
    badCount =
        "are not a count from 0 to %s for %s%s"
            .formatted(type.most(), site.name(), assumed ? ". " + ShortRecords.VARCHAR_ADVICE : "");
  }

  /** A record may end where empty text starts. */
  @Override
  public int leastHeld() {
    return 0;
  }

  @Override
  public boolean readsCutValues() {
    return true;
  }

  @Override
  public void fill(Slots slots, int offset) {
    limit.decode(slots);
    for (int slot = 0; slot < slots.count; slot++) {
      int start = slots.starts[slot] + offset;
      int used = slots.starts[slot] == Slots.ABSENT ? -1 : used(slots, slot, start);
      if (used < 0) {
        column.setNull(slot);
      }
      column.starts[slot] = used < 0 ? 0 : start;
      column.ends[slot] = used < 0 ? 0 : start + used;
    }
    column.bytes = slots.bytes;
  }

  /** How many bytes are in use, or a negative number if the field is null. */
  private int used(Slots slots, int slot, int start) {
    int used = limit.count(slots, slot, type.most(), faults, badCount) * type.unit();
    int held = slots.mayBeCut() ? slots.end(slot) - start : used;
    if (used > held && held > 0) {
      limit.reject(slots, slot, faults, "count more than the record holds");
    }
    return used > held ? -1 : used;
  }
}
