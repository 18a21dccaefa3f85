package io.github.inputformats.internal.layout.decode.locate;

import io.github.inputformats.internal.layout.decode.slot.Faults;
import io.github.inputformats.internal.layout.field.Counted;
import io.github.inputformats.internal.layout.field.Field;
import io.github.inputformats.internal.layout.field.FieldType.Trait;
import io.github.inputformats.internal.layout.field.Group;
import io.github.inputformats.internal.layout.field.Repeated;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds what is wrong with a record that ends before its type does. That is a missing field which
 * has {@code not null} or {@code expect}, or text whose unused part may not be stored.
 */
public final class ShortRecords {
  /** Advice for a file whose text may be stored otherwise than we assume. */
  public static final String VARCHAR_ADVICE =
      "The option varchar says whether all of a text with a limit is stored, or only the part in use";

  private final FieldLocator locator;
  private final RecordCursor cursor;
  private final boolean doubtsText;
  private final @Nullable FieldLocator ifCompact;
  private int row;
  private boolean fitsIfCompact;
  private long typeEnd;

  /**
   * With {@code doubtsText}, the options do not say how text with a limit is stored. {@code
   * ifCompact} then measures a record as if only the part in use were.
   */
  public ShortRecords(FieldLocator locator, boolean doubtsText, @Nullable FieldLocator ifCompact) {
    this.locator = locator;
    this.doubtsText = doubtsText;
    this.ifCompact = ifCompact;
    cursor = locator.cursor;
  }

  /** Checks the cursor's record, whose type lies from {@code start} to {@code end}. */
  public void check(int recordRow, int start, long end) {
    row = recordRow;
    typeEnd = end;
    if (ifCompact != null) {
      ifCompact.cursor.lay(cursor.records, cursor.limit);
      fitsIfCompact = ifCompact.lastHeld(start) == cursor.limit;
    }
    checkMembers("", locator.root, start);
  }

  /** Returns whether any member is reported. */
  private boolean checkMembers(String path, PlannedField struct, long at) {
    locator.measure(struct, at);
    long[] anchors = cursor.anchorsOf(struct);
    boolean reported = false;
    for (PlannedField member : struct.members) {
      boolean matters = doubtsText || member.alwaysChecked;
      if (matters
          && anchors[member.field.anchor()] != FieldLocator.UNKNOWN
          && cursor.holds(member)) {
        String name = member.field.name().isEmpty() ? "_" : member.field.name();
        reported |= checkField(path + "." + name, member, member.start(anchors));
      }
    }
    return reported;
  }

  private boolean checkField(String path, PlannedField field, long at) {
    boolean reported = false;
    if (field.type instanceof Group) {
      reported = checkMembers(path, field, at);
    } else if (field.type instanceof Repeated) {
      reported = checkElements(path, field, at);
    } else if (doubtsText && field.type instanceof Counted text && !field.varies) {
      reported = checkText(path, field, text.unit(), at);
    }
    return reported || checkPresence(path, field, at);
  }

  private boolean checkElements(String path, PlannedField array, long at) {
    long count = locator.countOf(array);
    long next = at;
    for (long i = 0;
        i < count && next != FieldLocator.UNKNOWN && !(array.takesRest && next >= cursor.limit);
        i++) {
      if (checkField(path + "[" + i + "]", array.element(), next)) {
        return true;
      }
      // The elements after a missing one are missing too, and there may be billions.
      next = next >= cursor.limit ? FieldLocator.UNKNOWN : locator.end(array.element(), next);
    }
    return false;
  }

  private boolean checkPresence(String path, PlannedField field, long at) {
    // A record may end where empty text starts.
    int least = field.type instanceof Counted ? 0 : Math.min(1, field.leastWidth);
    boolean isMissing = !cursor.records.isPadded() && at + least > cursor.limit;
    boolean expects = field.type.has(Trait.EXPECTS);
    if (isMissing && (expects || field.field.has(Field.Mark.NOT_NULL))) {
      report(
          path,
          cursor.limit,
          "are missing: the record ends before this field, which has "
              + (expects ? "expect; if only some records hold it, give it a when" : "not null"));
      return true;
    }
    return false;
  }

  /** Reports text after which the later fields may have been stored sooner than we read them. */
  private boolean checkText(String path, PlannedField text, int unit, long at) {
    long end = at + text.width;
    long count = locator.countOf(text);
    if (end >= typeEnd || count < 0 || at > cursor.limit) {
      return false;
    }
    long usedEnd = at + count * unit;
    // A line may have lost its final blanks, so only more text after the part in use is in doubt.
    boolean endsInside =
        cursor.limit < end && (!cursor.records.isPadded() || !isBlankFrom(usedEnd));
    if (endsInside || (fitsIfCompact && usedEnd < end)) {
      fitsIfCompact = false;
      report(
          path,
          (int) at,
          "leave too little of the record for the fields after them. " + VARCHAR_ADVICE);
      return true;
    }
    return false;
  }

  /** Whether a line has only blanks from here on. Its padding starts with one. */
  private boolean isBlankFrom(long from) {
    byte[] bytes = cursor.records.bytes();
    return LongStream.range(from, cursor.limit)
        .allMatch(at -> bytes[(int) at] == bytes[cursor.limit]);
  }

  /** Reports the bytes from a place to the record's end. */
  private void report(String path, int from, String problem) {
    Faults.Site site =
        new Faults.Site(path.substring(1).replaceAll("\\[\\d+]", ""), cursor.limit - from);
    cursor.records.faults.add(row, site, from, problem, path, null);
  }
}
