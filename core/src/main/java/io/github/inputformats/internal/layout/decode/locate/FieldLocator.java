package io.github.inputformats.internal.layout.decode.locate;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.layout.RecordSchema.Reading;
import io.github.inputformats.internal.layout.decode.slot.Faults;
import io.github.inputformats.internal.layout.decode.slot.PreparedRecords;
import io.github.inputformats.internal.layout.decode.slot.Slots;
import io.github.inputformats.internal.layout.field.Condition;
import io.github.inputformats.internal.layout.field.Counted;
import io.github.inputformats.internal.layout.field.Field;
import io.github.inputformats.internal.layout.field.FieldType;
import io.github.inputformats.internal.layout.field.FieldType.Trait;
import io.github.inputformats.internal.layout.field.Group;
import io.github.inputformats.internal.layout.field.Reference;
import io.github.inputformats.internal.layout.field.Repeated;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds where fields end in one record, by reading only its counters and conditions. Places are
 * indexes into the record's buffer, and may lie past the record's end. A field's depth is the
 * number of structs around it.
 */
public final class FieldLocator implements Slots.Follower {
  /** The end of a field whose counter is bad. */
  public static final long UNKNOWN = -1;

  /** The count of a field that is null, and so takes no room. */
  private static final long NO_COUNT = -2;

  /** Past any record, and far from overflow. */
  static final long FAR = 1L << 40;

  private final Reading reading;
  private final long[][] anchors = new long[Layout.DEEPEST_NESTING + 2][1];
  private final IdentityHashMap<Field, FieldReader> readers = new IdentityHashMap<>();
  private final IdentityHashMap<Group, List<Field>> outlines = new IdentityHashMap<>();
  private final IdentityHashMap<Condition, IntPredicate> conditions = new IdentityHashMap<>();

  /** Set only under framing=layout, where a record's fields alone give its length. */
  private final @Nullable UnknownTypes unknownTypes;

  private final PreparedRecords plain = new PreparedRecords();
  private PreparedRecords records = plain;
  private int limit;

  /** Whether the record may go on past {@link #limit}, so that no count is too large for it. */
  private boolean open;

  /** Whether a field that was asked for lay past {@link #limit}. */
  private boolean ranOut;

  private @Nullable BadCounter badCounter;

  /** The subject of the test that decided the last condition. */
  private @Nullable Reference lastTested;

  private boolean sawUnusedSlots;
  private boolean sawBadSubject;
  private long steps;

  public FieldLocator(Reading reading) {
    this(reading, false);
  }

  /** With {@code needsKnownTypes}, a record that takes no alternative has no known end. */
  public FieldLocator(Reading reading, boolean needsKnownTypes) {
    this.reading = reading;
    unknownTypes = needsKnownTypes ? new UnknownTypes(this) : null;
  }

  /** The fields and elements measured so far, as a measure of the work done. */
  public long steps() {
    return steps;
  }

  /** Whether a condition has tested a bad value since the last {@link #forgetBadSubjects}. */
  public boolean sawBadSubject() {
    return sawBadSubject;
  }

  public void forgetBadSubjects() {
    sawBadSubject = false;
  }

  /** Whether {@link #lastHeld} last met an array with fewer elements than it may have. */
  public boolean sawUnusedSlots() {
    return sawUnusedSlots;
  }

  /**
   * Puts the locator on a record whose end is not known, though no byte from {@code available} on
   * may be read.
   */
  public void layOpen(byte[] bytes, int available) {
    lay(bytes, available);
    open = true;
  }

  public void lay(byte[] bytes, int end) {
    plain.use(bytes);
    lay(plain, end);
  }

  @Override
  public void lay(PreparedRecords prepared, int end) {
    records = prepared;
    limit = end;
    open = false;
  }

  /** Starts on a struct, and returns its anchors, of which only the first is known. */
  @Override
  public long[] enter(int depth, int count, long start) {
    if (anchors[depth].length < count) {
      anchors[depth] = new long[count];
    }
    Arrays.fill(anchors[depth], 1, count, UNKNOWN);
    anchors[depth][0] = start;
    return anchors[depth];
  }

  /** An anchor of the struct just measured, as a slot's start. */
  public int anchor(int depth, int anchor) {
    long place = anchors[depth][anchor];
    return place > limit && !records.isPadded() ? Slots.ABSENT : (int) place;
  }

  /** The end of a value of this type, or {@link #UNKNOWN}. */
  public long end(FieldType type, long at, int depth) {
    if (!type.varies()) {
      return at + type.width();
    }
    if (type instanceof Group group) {
      return structEnd(group, at, depth, false);
    }
    return type instanceof Repeated array
        ? arrayEnd(array, at, depth, null)
        : textEnd((Counted) type, at);
  }

  /** The end of a field. One that varies takes no room unless its {@code when} holds. */
  public long end(Field field, long at, int depth) {
    return field.type().varies() && !holds(field) ? at : end(field.type(), at, depth);
  }

  /** The end of the last field of a record whose {@code when} holds, or {@link #UNKNOWN}. */
  public long lastHeld(Layout layout, long at) {
    ranOut = false;
    sawUnusedSlots = false;
    if (unknownTypes != null) {
      unknownTypes.reach = 0;
    }
    long end = structEnd(layout.root(), at, 0, true);
    end = unknownTypes != null && unknownTypes.reach > end ? UNKNOWN : end;
    return open && ranOut ? Math.max(end, limit + 1L) : end;
  }

  private long structEnd(Group group, long at, int depth, boolean onlyHeld) {
    long[] own = enter(depth, group.anchors(), at);
    long furthest = at;
    for (Field field : outlines.computeIfAbsent(group, FieldLocator::outline)) {
      steps++;
      long start = field.start(own);
      boolean counts = !onlyHeld || holds(field);
      long end = end(field, start, depth + 1);
      if (end == UNKNOWN) {
        if (records.listsFaults) {
          requireNonNull(badCounter).leaveStruct(group, field, depth);
        }
        return UNKNOWN;
      }
      field.endsAt(end, own);
      if (onlyHeld && counts && field.type() instanceof Group inner) {
        end = structEnd(inner, start, depth + 1, true);
      }
      furthest = counts ? Math.max(furthest, end) : furthest;
    }
    if (unknownTypes != null) {
      unknownTypes.check(group, own, onlyHeld);
    }
    return furthest;
  }

  Reference lastTested() {
    return requireNonNull(lastTested);
  }

  /** Decodes a field that the record holds, and tells whether it is neither null nor bad. */
  boolean decode(Reference field) {
    return reader(field.field()).decode(records, (int) place(field));
  }

  /** The fields that can decide where a struct or one of its anchors ends. */
  private static List<Field> outline(Group group) {
    List<Field> all = group.stored();
    return IntStream.range(0, all.size())
        .filter(i -> i + 1 == all.size() || !outlasts(all.get(i + 1), all.get(i)))
        .mapToObj(all::get)
        .toList();
  }

  private static boolean outlasts(Field later, Field field) {
    return field.endAnchor() == 0
        && later.when() == null
        && later.anchor() == field.anchor()
        && later.offset() >= field.end();
  }

  private long textEnd(Counted type, long at) {
    Reference counter = type.length();
    if (counter == null) {
      return Math.max(at, limit);
    }
    long units = count(counter, Words.LARGEST_ARRAY);
    if (units < 0) {
      return units == UNKNOWN ? UNKNOWN : at;
    }
    long length = units * type.unit();
    return records.isPadded()
        ? Math.max(at, Math.min(at + length, limit))
        : within(counter, at, at + length);
  }

  /** The same as {@link #end}, telling {@code each} where the elements start. */
  public long arrayEnd(Repeated array, long at, int depth, @Nullable LongConsumer each) {
    Reference counter = array.limit();
    if (array.has(Trait.TAKES_REST)) {
      return restEnd(array.element(), at, depth, each);
    }
    long count = counter == null ? array.length() : count(counter, array.length());
    if (count < 0) {
      return count == UNKNOWN ? UNKNOWN : at;
    }
    sawUnusedSlots |= count < array.length();
    // The padding of a line is wide enough for any array that has a largest size.
    if (counter == null || (records.isPadded() && !array.has(Trait.UNBOUNDED))) {
      return elementsEnd(array.element(), count, at, depth, each);
    }
    long least = Math.min(FAR, at + count * array.element().leastWidth());
    if (records.isPadded()) {
      return paddedEnd(array.element(), counter, count, at, depth, each);
    }
    return within(
        counter, at, least > limit ? least : elementsEnd(array.element(), count, at, depth, each));
  }

  private long elementsEnd(
      FieldType element, long count, long at, int depth, @Nullable LongConsumer each) {
    if (each == null && !element.varies()) {
      return at + count * element.width();
    }
    long next = at;
    for (long i = 0; i < count && next != UNKNOWN; i++) {
      next = step(element, i, next, depth, each);
    }
    return next;
  }

  /** In a line, the last element may lack its trailing blanks, but each must start. */
  private long paddedEnd(
      FieldType element,
      Reference counter,
      long count,
      long at,
      int depth,
      @Nullable LongConsumer each) {
    long next = at;
    for (long i = 0; i < count && next != UNKNOWN; i++) {
      next = next >= limit ? tooMany(counter) : step(element, i, next, depth, each);
    }
    return next;
  }

  private long restEnd(FieldType element, long at, int depth, @Nullable LongConsumer each) {
    int end = limit;
    while (records.isPadded() && end > at && records.bytes()[end - 1] == records.bytes()[limit]) {
      end--;
    }
    if (each == null && !element.varies() && at < end) {
      return at + (end - at + element.width() - 1) / element.width() * element.width();
    }
    long next = at;
    for (long i = 0; next < end && next != UNKNOWN; i++) {
      next = step(element, i, next, depth, each);
    }
    return next;
  }

  private long step(
      FieldType element, long index, long at, int depth, @Nullable LongConsumer each) {
    steps++;
    if (each != null) {
      each.accept(at);
    }
    long end = end(element, at, depth);
    if (end == UNKNOWN) {
      requireNonNull(badCounter).leaveArray(index);
    }
    return Math.min(FAR, end);
  }

  /** The end of a counted field, unless it starts inside its record and ends outside. */
  private long within(Reference counter, long at, long end) {
    return !open && at < limit && end > limit ? tooMany(counter) : end;
  }

  private long tooMany(Reference counter) {
    return fail(counter, "count more than the record holds");
  }

  /**
   * Whether a field of varying size is not null. It is null if its counter is null, or if it lies
   * wholly past its record's end.
   */
  public boolean hasValue(FieldType type, int at) {
    Reference counter = type instanceof Repeated array ? array.limit() : ((Counted) type).length();
    if (counter == null) {
      return true;
    }
    long count = count(counter, Long.MAX_VALUE);
    return count != NO_COUNT && (count <= 0 || at < limit || records.isPadded());
  }

  /** A counter's value; negative if it is null or bad. */
  public long count(Reference counter, long most) {
    if (!isReadable(counter)) {
      return NO_COUNT;
    }
    FieldReader reader = reader(counter.field());
    if (!reader.readNumber(records, (int) place(counter))) {
      String bad = reader.problem();
      return bad == null ? NO_COUNT : fail(counter, bad);
    }
    return reader.number() < 0 || reader.number() > most
        ? fail(counter, "are not a count from 0 to " + most)
        : reader.number();
  }

  public boolean holds(Field field) {
    Condition when = field.when();
    if (when == null) {
      return true;
    }
    IntPredicate test = conditions.get(when);
    if (test == null) {
      test = Conditions.compile(when, this::subject, reading);
      conditions.put(when, test);
    }
    return test.test(0);
  }

  private Conditions.Subject subject(Reference reference) {
    FieldReader reader = reader(reference.field());
    return new Conditions.Subject(
        reader.column(),
        onlySlot -> {
          boolean hasValue =
              isReadable(reference) && reader.decode(records, (int) place(reference));
          lastTested = reference;
          sawBadSubject |= !hasValue && reader.problem() != null;
          return hasValue ? 0 : -1;
        });
  }

  boolean isReadable(Reference reference) {
    Field field = reference.field();
    if (anchors[reference.depth()][field.anchor()] == UNKNOWN || !holds(field)) {
      return false;
    }
    boolean fits = records.isPadded() || place(reference) + field.type().width() <= limit;
    ranOut |= !fits;
    return fits;
  }

  long place(Reference reference) {
    return reference.field().start(anchors[reference.depth()]);
  }

  private FieldReader reader(Field field) {
    FieldReader reader = readers.get(field);
    if (reader == null) {
      reader = new FieldReader(field, reading);
      readers.put(field, reader);
    }
    return reader;
  }

  long fail(Reference counter, String why) {
    badCounter = new BadCounter(counter, (int) place(counter), why);
    return UNKNOWN;
  }

  /** Notes why the last end was unknown. */
  public void report(Faults faults, int slot) {
    requireNonNull(badCounter).report(faults, slot);
  }

  /** The same, in words. */
  public String problem() {
    return requireNonNull(badCounter).describe(records.bytes());
  }

  /** The anchors of the struct last measured at a depth. */
  long[] anchors(int depth) {
    return anchors[depth];
  }

  /** Measures a struct for its anchors, even if nothing in it varies. */
  void measure(Group group, long at, int depth) {
    structEnd(group, at, depth, false);
  }
}
