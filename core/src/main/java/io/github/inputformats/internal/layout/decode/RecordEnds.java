package io.github.inputformats.internal.layout.decode;

import io.github.inputformats.internal.column.charset.Encodings;
import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.RecordSchema.Rule;
import io.github.inputformats.internal.layout.decode.locate.FieldLocator;
import io.github.inputformats.internal.layout.decode.locate.ShortRecords;
import io.github.inputformats.internal.layout.decode.slot.PreparedRecords;
import io.github.inputformats.internal.layout.decode.slot.Slots;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** Compares where each record ends with where its type ends: at the last field that it holds. */
final class RecordEnds {
  private static final String UNUSED_SLOTS =
      "follow the record's last field. They may be stale, or the unused slots of an OCCURS DEPENDING ON may be stored. The option occurs says which";

  private final PreparedRecords records;
  private final FieldLocator locator;
  private final int width;

  /** The layout's largest length, which COBOL writes with stale bytes in it; -1 if it has none. */
  private final int fullLength;

  /** Whether every record's type has the layout's width, so that none need be measured. */
  private final boolean hasOneSize;

  /**
   * Whether columns would be read too early if the unused slots of a table were stored. The user
   * has not said that they are not, so data after the last field is taken as the sign of it.
   */
  private final boolean doubtsOccurs;

  /**
   * Whether fixed-length records may really vary in size. Only their layout's longest form has
   * given them a length, so data after the last field is taken as the sign of it.
   */
  private final boolean doubtsLength;

  /** Null if being short never makes a record bad. */
  private final @Nullable ShortRecords shortRecords;

  /** For each byte, whether it may be part of blanks or zeros. */
  private final boolean[] unset;

  RecordEnds(RecordSchema schema, RecordSchema.Reading reading, PreparedRecords records) {
    this.records = records;
    Layout layout = schema.layout();
    locator = new FieldLocator(layout, reading);
    width = layout.width();
    fullLength = layout.isUnbounded() ? -1 : width;
    hasOneSize = !layout.root().varies() && !locator.root.hasConditions;
    boolean hasOwnLengths = records.mayBeShort() || records.isPadded();
    boolean allowsExtra = hasOwnLengths && !records.refusesExtra();
    doubtsOccurs =
        schema.has(Rule.ASSUMES_OCCURS) && layout.hasColumnsBehindTable() && !allowsExtra;
    doubtsLength =
        schema.has(Rule.ASSUMES_LENGTH) && !hasOwnLengths && layout.variesOutsideTables();
    shortRecords = shortRecords(schema, reading);
    unset = unsetBytes(reading.charset());
  }

  private @Nullable ShortRecords shortRecords(RecordSchema schema, RecordSchema.Reading reading) {
    Layout compact = schema.ifCompact();
    boolean doubtsText = reading.assumesVarchar() && schema.layout().hasLimitedText();
    if (!doubtsText && (records.isPadded() || !schema.layout().root().isAlwaysChecked())) {
      return null;
    }
    return new ShortRecords(
        locator, doubtsText, compact == null ? null : new FieldLocator(compact, reading));
  }

  private static boolean[] unsetBytes(Charset charset) {
    boolean[] unset = new boolean[256];
    int[] characters = Encodings.characters(charset);
    for (int code = 0; code < unset.length; code++) {
      unset[code] = code == 0 || characters[code] == '0';
    }
    for (byte part : Encodings.space(charset)) {
      unset[part & 0xFF] = true;
    }
    return unset;
  }

  /** Rejects the bad records of the block that has just been laid out. */
  void check() {
    int[] ends = records.ownEnds();
    if (ends == null
        ? !doubtsOccurs && !doubtsLength
        : !records.refusesExtra() && shortRecords == null) {
      return;
    }
    int[] starts = records.starts();
    for (int row = 0; row < records.count(); row++) {
      int start = starts[row];
      int end = ends == null ? start + width : ends[row];
      if (start != Slots.ABSENT && (end - start != width || locator.root.varies)) {
        check(row, start, end);
      }
    }
  }

  private void check(int row, int start, int end) {
    locator.cursor.lay(records, end);
    locator.cursor.takeBadSubject();
    long typeEnd = hasOneSize ? (long) start + width : locator.lastHeld(start);
    if (typeEnd == FieldLocator.UNKNOWN) {
      locator.cursor.report(records.faults, row);
    } else if (typeEnd > end && shortRecords != null) {
      shortRecords.check(row, start, typeEnd);
    } else if (typeEnd < end && !isUnset((int) typeEnd, end)) {
      rejectExtra(row, start, (int) typeEnd, end);
    }
  }

  private void rejectExtra(int row, int start, int typeEnd, int end) {
    if (end - start == fullLength && doubtsOccurs && locator.sawUnusedSlots()) {
      records.reject(row, typeEnd, end - typeEnd, UNUSED_SLOTS);
    } else if (doubtsLength) {
      records.reject(
          row,
          typeEnd,
          end - typeEnd,
          "follow the record's last field. They may be stale, or the records may vary in size. If all are of one size, say so with the option recordLength");
    } else if (records.refusesExtra() && !mayBeStale(start, end)) {
      records.reject(
          row,
          typeEnd,
          end - typeEnd,
          locator.root.hasConditions
              ? "are past the end of the record's type, so the layout may lack a field or a type"
              : "are past the layout's end, so it may lack a field");
    }
  }

  /**
   * Whether the bytes past a record's type lie in the room of an alternative that it does not take.
   */
  private boolean mayBeStale(int start, int end) {
    long layoutEnd = locator.end(locator.root, start);
    // If a condition has tested a bad value, the type is unknown, and that value is the fault.
    return end - start == fullLength
        || end == layoutEnd
        || (end < layoutEnd && locator.cursor.takeBadSubject());
  }

  private boolean isUnset(int from, int to) {
    byte[] bytes = records.bytes();
    for (int at = from; at < to; at++) {
      if (!unset[bytes[at] & 0xFF]) {
        return false;
      }
    }
    return true;
  }
}
