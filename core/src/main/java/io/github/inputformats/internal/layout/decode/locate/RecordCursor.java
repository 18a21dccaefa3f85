package io.github.inputformats.internal.layout.decode.locate;

import static io.github.inputformats.internal.layout.decode.locate.FieldLocator.UNKNOWN;
import static java.util.Objects.requireNonNull;

import io.github.inputformats.internal.column.match.Condition;
import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.layout.RecordSchema.Reading;
import io.github.inputformats.internal.layout.decode.slot.Faults;
import io.github.inputformats.internal.layout.decode.slot.PreparedRecords;
import io.github.inputformats.internal.layout.decode.slot.Slots;
import io.github.inputformats.internal.layout.field.FieldTest;
import io.github.inputformats.internal.layout.field.Reference;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * A position in one record: the record's bytes, and the anchors of each struct around the position.
 * From there it reads the earlier fields that conditions and counts name.
 *
 * <p>It stores a reference only if that has changed, since each store makes work for the garbage
 * collector.
 */
public final class RecordCursor implements Slots.Follower {
  /** The count of a field that is null, and so takes no room. */
  static final long NO_COUNT = -2;

  private static final long NOWHERE = Long.MIN_VALUE;

  /** Is told of each earlier field that is about to be read. */
  public interface EarlierFieldListener {
    void reads(long place, int width);
  }

  private final Reading reading;
  private final long[][] anchors = new long[Layout.DEEPEST_NESTING + 2][1];

  /** The compiled conditions, by planned field index. Each is made when first needed. */
  private final @Nullable IntPredicate[] conditions;

  private final @Nullable EarlierField[] counters;
  private final Map<Reference, EarlierField> earlierFields = new HashMap<>();

  private final PreparedRecords plain = new PreparedRecords();
  private @Nullable EarlierFieldListener watcher;

  PreparedRecords records = plain;

  /** Where the record ends or, if that is unknown, where its available bytes end. */
  int limit;

  /** Whether the record may go on past {@link #limit}, so that no count is too large for it. */
  boolean open;

  /** Whether a field that was asked for lay past {@link #limit}. */
  boolean ranOut;

  /** The subject of the test that decided the last condition. */
  @Nullable EarlierField lastTested;

  @Nullable BadCounter badCounter;

  /** The first bad value that a condition has tested since {@link #takeBadSubject} was called. */
  private @Nullable BadCounter badSubject;

  /** The field decoded last. Alternatives all test one field, which is then decoded only once. */
  private @Nullable EarlierField lastDecoded;

  private long lastDecodedAt;
  private boolean lastHadValue;

  RecordCursor(int plannedFields, Reading reading) {
    this.reading = reading;
    conditions = new IntPredicate[plannedFields];
    counters = new EarlierField[plannedFields];
  }

  public void watch(EarlierFieldListener reads) {
    watcher = reads;
  }

  /** Moves to a record whose end is not known. No byte from {@code available} on may be read. */
  public void layOpen(byte[] bytes, int available) {
    lay(bytes, available);
    open = true;
  }

  public void lay(byte[] bytes, int end) {
    if (plain.bytes() != bytes) {
      plain.use(bytes);
    }
    lay(plain, end);
  }

  @Override
  public void lay(PreparedRecords prepared, int end) {
    if (records != prepared) {
      records = prepared;
    }
    limit = end;
    lastDecodedAt = NOWHERE;
    open = false;
  }

  /** Starts on a struct, and returns its anchors, of which only the first is known. */
  public long[] enter(PlannedField struct, long start) {
    return enter(struct.depth, struct.anchors, start);
  }

  @Override
  public long[] enter(int depth, int count, long start) {
    if (anchors[depth].length < count) {
      anchors[depth] = new long[count];
    }
    long[] own = anchors[depth];
    Arrays.fill(own, 1, count, UNKNOWN);
    own[0] = start;
    return own;
  }

  /** The anchors of a struct that was the last at its depth to be entered. */
  long[] anchorsOf(PlannedField struct) {
    return anchors[struct.depth];
  }

  /** An anchor of the struct just measured, as the start of a slot. */
  public int anchor(PlannedField struct, int anchor) {
    long place = anchors[struct.depth][anchor];
    return place > limit && !records.isPadded() ? Slots.ABSENT : (int) place;
  }

  /** Whether a field has no {@code when}, or its {@code when} holds in this record. */
  public boolean holds(PlannedField planned) {
    Condition<FieldTest> when = planned.field.when();
    if (when == null) {
      return true;
    }
    IntPredicate test = conditions[planned.index];
    if (test == null) {
      test = compile(when);
      conditions[planned.index] = test;
    }
    return test.test(0);
  }

  /** Whether a field has been looked for past the record's end since the last call. */
  public boolean takeRanOut() {
    boolean did = ranOut;
    ranOut = false;
    return did;
  }

  /** Whether a condition has tested a bad value since this was last asked. */
  public boolean takeBadSubject() {
    boolean saw = hasBadSubject();
    if (saw) {
      badSubject = null;
    }
    return saw;
  }

  boolean hasBadSubject() {
    return badSubject != null;
  }

  /** Adds the bad value that a condition has tested to a slot's faults. */
  void reportBadSubject(Faults faults, int slot) {
    requireNonNull(badSubject).report(faults, slot);
  }

  long startOfStruct(int depth) {
    return anchors[depth][0];
  }

  /**
   * The value of a field's counter. It is negative if the counter is null, bad or over {@code
   * most}.
   */
  public long count(PlannedField counted, long most) {
    EarlierField counter = counterOf(counted);
    if (!isReadable(counter)) {
      return NO_COUNT;
    }
    FieldReader reader = counter.reader;
    lastDecodedAt = NOWHERE;
    if (!reader.readNumber(records, (int) place(counter))) {
      String bad = reader.problem();
      return bad == null ? NO_COUNT : fail(counter, bad);
    }
    return reader.number() < 0 || reader.number() > most
        ? fail(counter, "are not a count from 0 to " + most)
        : reader.number();
  }

  EarlierField counterOf(PlannedField counted) {
    EarlierField counter = counters[counted.index];
    if (counter == null) {
      counter = earlier(requireNonNull(counted.counter));
      counters[counted.index] = counter;
    }
    return counter;
  }

  EarlierField earlier(Reference reference) {
    EarlierField known = earlierFields.get(reference);
    if (known == null) {
      Condition<FieldTest> when = reference.field().when();
      known = new EarlierField(reference, when == null ? null : compile(when), reading);
      earlierFields.put(reference, known);
    }
    return known;
  }

  private IntPredicate compile(Condition<FieldTest> when) {
    return Conditions.compile(when, reference -> subject(earlier(reference)), reading);
  }

  private Conditions.Subject subject(EarlierField field) {
    return new Conditions.Subject(
        field.reader.column(),
        onlySlot -> {
          boolean isRead = isReadable(field);
          boolean hasValue = isRead && decode(field);
          if (field != lastTested) {
            lastTested = field;
          }
          String problem = isRead && !hasValue ? field.reader.problem() : null;
          if (problem != null && badSubject == null) {
            badSubject = new BadCounter(field.reference, (int) place(field), problem);
          }
          return hasValue ? 0 : -1;
        });
  }

  /** Whether the record holds the field, and all of its bytes. */
  boolean isReadable(EarlierField field) {
    if (!field.isPlaced(anchors) || (field.when != null && !field.when.test(0))) {
      return false;
    }
    if (watcher != null) {
      watcher.reads(place(field), field.width);
    }
    boolean fits = place(field) + field.width <= limit || records.isPadded();
    ranOut |= !fits;
    return fits;
  }

  /** Decodes a readable field, and tells whether it is neither null nor bad. */
  boolean decode(EarlierField field) {
    if (field != lastDecoded || place(field) != lastDecodedAt) {
      if (field != lastDecoded) {
        lastDecoded = field;
      }
      lastDecodedAt = place(field);
      lastHadValue = field.reader.decode(records, (int) lastDecodedAt);
    }
    return lastHadValue;
  }

  long place(EarlierField field) {
    return field.place(anchors);
  }

  /** Notes which field makes an end unknown, and returns {@link FieldLocator#UNKNOWN}. */
  long fail(EarlierField counter, String why) {
    badCounter = new BadCounter(counter.reference, (int) place(counter), why);
    return UNKNOWN;
  }

  /** Adds the reason why the last end was unknown to a slot's faults. */
  public void report(Faults faults, int slot) {
    requireNonNull(badCounter).report(faults, slot);
  }

  /** Says in words why the last end was unknown. */
  public String problem() {
    return requireNonNull(badCounter).describe(records.bytes());
  }
}
