package io.github.inputformats.internal.layout.decode.locate;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.layout.RecordSchema.Reading;
import io.github.inputformats.internal.layout.field.Counted;
import io.github.inputformats.internal.layout.field.Field;
import io.github.inputformats.internal.layout.field.Group;
import io.github.inputformats.internal.layout.field.Repeated;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Compiles a layout into its plan, and finds where the plan's fields end in one record. It reads
 * only the record's counters and conditions. Places are indexes into the record's buffer, and may
 * lie past the record's end.
 */
public final class FieldLocator {
  /** Returned as the end of a field whose counter is bad. */
  public static final long UNKNOWN = -1;

  /** Returned by {@link #valueEnd} if the field is null. */
  public static final long NULL = RecordCursor.NO_COUNT;

  /** A place past the end of any record, yet far from overflowing a long. */
  static final long FAR = 1L << 40;

  /** The plan of the whole record. */
  public final PlannedField root;

  /**
   * The cursor in the current record. The caller moves it to the record, and into the structs
   * around a field.
   */
  public final RecordCursor cursor;

  /** Set only under framing=layout, where a record's fields alone give its length. */
  private final @Nullable UnknownTypes unknownTypes;

  /** By the index of a struct that has many types. Each is made when first needed. */
  private final @Nullable HeldOutlines[] heldOutlines;

  private boolean sawUnusedSlots;
  private long steps;

  public FieldLocator(Layout layout, Reading reading) {
    this(layout, reading, false);
  }

  /** With {@code needsKnownTypes}, a record that matches no alternative has no known end. */
  public FieldLocator(Layout layout, Reading reading, boolean needsKnownTypes) {
    AtomicInteger fields = new AtomicInteger();
    root = new PlannedField(Field.of("", layout.root()), 0, fields::getAndIncrement);
    cursor = new RecordCursor(fields.get(), reading);
    heldOutlines = new HeldOutlines[fields.get()];
    unknownTypes = needsKnownTypes ? new UnknownTypes(cursor, fields.get()) : null;
  }

  int plannedFields() {
    return heldOutlines.length;
  }

  /** The fields and elements measured so far, as a measure of the work done. */
  public long steps() {
    return steps;
  }

  /** Whether {@link #lastHeld} last met an array with fewer elements than it may have. */
  public boolean sawUnusedSlots() {
    return sawUnusedSlots;
  }

  /**
   * The end of a field, or {@link #UNKNOWN}. A field of varying size takes no room unless its
   * {@code when} holds.
   */
  public long end(PlannedField field, long at) {
    if (!field.varies) {
      return field.optional && !cursor.holds(field) ? at : at + field.width;
    }
    if (!cursor.holds(field)) {
      return at;
    }
    if (field.type instanceof Group) {
      return measure(field, at);
    }
    long count = countOf(field);
    return count == NULL ? at : countedEnd(field, count, at, null);
  }

  /** The end of a struct that is present, or {@link #UNKNOWN}. Sets its anchors in the cursor. */
  public long measure(PlannedField struct, long at) {
    return structEnd(struct, at, false);
  }

  /**
   * The end of text or an array of varying size whose {@code when} holds, or {@link #UNKNOWN}. It
   * is {@link #NULL} if the counter is null, or if the field lies wholly past its record's end.
   *
   * @param each is told where each element starts
   */
  public long valueEnd(PlannedField field, long at, @Nullable LongConsumer each) {
    long count = countOf(field);
    boolean isPastEnd = field.counter != null && at >= cursor.limit && !cursor.records.isPadded();
    if (count == NULL || (isPastEnd && cursor.count(field, Long.MAX_VALUE) > 0)) {
      return NULL;
    }
    return countedEnd(field, count == UNKNOWN ? countOf(field) : count, at, each);
  }

  /** The end of the record's last field whose {@code when} holds, or {@link #UNKNOWN}. */
  public long lastHeld(long at) {
    cursor.ranOut = false;
    sawUnusedSlots = false;
    if (unknownTypes != null) {
      unknownTypes.reach = 0;
    }
    long end = structEnd(root, at, true);
    end = unknownTypes != null && unknownTypes.reach > end ? UNKNOWN : end;
    return cursor.open && cursor.ranOut ? Math.max(end, cursor.limit + 1L) : end;
  }

  private long structEnd(PlannedField struct, long at, boolean onlyHeld) {
    long[] anchors = cursor.enter(struct, at);
    long furthest = at;
    PlannedField[] outline = struct.hasManyTypes ? heldOutline(struct) : struct.outline;
    for (PlannedField member : outline) {
      steps++;
      long start = member.start(anchors);
      boolean counts = !onlyHeld || cursor.holds(member);
      long end = end(member, start);
      if (end == UNKNOWN) {
        if (cursor.records.listsFaults) {
          requireNonNull(cursor.badCounter).leaveStruct(struct, member);
        }
        return UNKNOWN;
      }
      member.endsAt(end, anchors);
      if (onlyHeld && counts && member.hasConditions) {
        end = structEnd(member, start, true);
      }
      furthest = counts ? Math.max(furthest, end) : furthest;
    }
    if (unknownTypes != null) {
      unknownTypes.check(struct, outline, anchors, onlyHeld);
    }
    return furthest;
  }

  private PlannedField[] heldOutline(PlannedField struct) {
    HeldOutlines outlines = heldOutlines[struct.index];
    if (outlines == null) {
      outlines = new HeldOutlines(struct);
      heldOutlines[struct.index] = outlines;
    }
    return outlines.in(cursor);
  }

  /** The elements or characters that a field's counter gives it, or else that its type does. */
  long countOf(PlannedField field) {
    long most =
        field.type instanceof Repeated array ? array.length() : ((Counted) field.type).most();
    return field.counter == null ? most : cursor.count(field, most);
  }

  private long countedEnd(PlannedField field, long count, long at, @Nullable LongConsumer each) {
    if (count == UNKNOWN) {
      return UNKNOWN;
    }
    if (field.type instanceof Counted text) {
      return field.takesRest ? Math.max(at, cursor.limit) : textEnd(field, at, count * text.unit());
    }
    return field.takesRest ? restEnd(field.element(), at, each) : arrayEnd(field, count, at, each);
  }

  private long textEnd(PlannedField text, long at, long length) {
    if (!cursor.records.isPadded()) {
      return within(text, at, at + length);
    }
    // The padding of a line is wide enough for any text that has a largest size.
    return text.unbounded ? Math.max(at, Math.min(at + length, cursor.limit)) : at + length;
  }

  private long arrayEnd(PlannedField array, long count, long at, @Nullable LongConsumer each) {
    PlannedField element = array.element();
    boolean isPadded = cursor.records.isPadded();
    sawUnusedSlots |= count < ((Repeated) array.type).length();
    // The padding of a line is wide enough for any array that has a largest size.
    if (array.counter == null || (isPadded && !array.unbounded)) {
      return elementsEnd(element, count, at, each);
    }
    if (isPadded) {
      return paddedEnd(array, count, at, each);
    }
    long least = Math.min(FAR, at + count * element.leastWidth);
    return within(array, at, least > cursor.limit ? least : elementsEnd(element, count, at, each));
  }

  private long elementsEnd(PlannedField element, long count, long at, @Nullable LongConsumer each) {
    if (each == null && !element.varies) {
      return at + count * element.width;
    }
    long next = at;
    for (long i = 0; i < count && next != UNKNOWN; i++) {
      next = step(element, i, next, each);
    }
    return next;
  }

  /**
   * The end of an array in a line. Each element must start inside the line, but the last may lack
   * its trailing blanks.
   */
  private long paddedEnd(PlannedField array, long count, long at, @Nullable LongConsumer each) {
    long next = at;
    for (long i = 0; i < count && next != UNKNOWN; i++) {
      next = next >= cursor.limit ? tooMany(array) : step(array.element(), i, next, each);
    }
    return next;
  }

  private long restEnd(PlannedField element, long at, @Nullable LongConsumer each) {
    byte[] bytes = cursor.records.bytes();
    int end = cursor.limit;
    while (cursor.records.isPadded() && end > at && bytes[end - 1] == bytes[cursor.limit]) {
      end--;
    }
    if (each == null && !element.varies && at < end) {
      return at + (end - at + element.width - 1) / element.width * element.width;
    }
    long next = at;
    for (long i = 0; next < end && next != UNKNOWN; i++) {
      next = step(element, i, next, each);
    }
    return next;
  }

  private long step(PlannedField element, long index, long at, @Nullable LongConsumer each) {
    steps++;
    if (each != null) {
      each.accept(at);
    }
    long end = end(element, at);
    if (end == UNKNOWN) {
      requireNonNull(cursor.badCounter).leaveArray(index);
    }
    return Math.min(FAR, end);
  }

  /**
   * Returns {@code end}, or fails if the counted field starts inside its record and ends outside.
   */
  private long within(PlannedField counted, long at, long end) {
    return !cursor.open && at < cursor.limit && end > cursor.limit ? tooMany(counted) : end;
  }

  private long tooMany(PlannedField counted) {
    return cursor.fail(cursor.counterOf(counted), "count more than the record holds");
  }
}
