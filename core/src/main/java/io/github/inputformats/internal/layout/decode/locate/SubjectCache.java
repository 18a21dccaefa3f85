package io.github.inputformats.internal.layout.decode.locate;

import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.column.match.Condition;
import io.github.inputformats.internal.layout.field.Field;
import io.github.inputformats.internal.layout.field.FieldTest;
import io.github.inputformats.internal.layout.field.Reference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Remembers what some conditions gave, by the bytes of the fields that they test. A record then
 * costs one look-up, however many types the layout has.
 */
final class SubjectCache<V> {
  /** With no more conditions than this, testing them all is as quick as a look-up. */
  private static final int FEW = 6;

  private static final int SLOTS = 1 << 12;

  /** Conditions may test an amount, whose values are too many to keep. */
  private static final int MOST_ENTRIES = SLOTS / 2;

  /** Up to eight tested bytes, at an offset in the struct of this depth. */
  private record Piece(int depth, int offset, int width) {}

  private final Piece[] pieces;
  private final long[] key;
  private final long[] keys;
  private final List<@Nullable V> values = new ArrayList<>(Collections.nCopies(SLOTS, null));
  private final Function<RecordCursor, V> test;
  private int entries;

  /** {@code test} works out the value for a record whose tested bytes are new. */
  SubjectCache(List<Reference> subjects, Function<RecordCursor, V> test) {
    this.test = test;
    pieces = subjects.stream().flatMap(SubjectCache::piecesOf).distinct().toArray(Piece[]::new);
    key = new long[pieces.length];
    keys = new long[SLOTS * pieces.length];
  }

  static boolean isWorthwhile(List<PlannedField> members) {
    return members.stream().filter(member -> member.field.when() != null).count() > FEW
        && canKeep(subjectsIn(members));
  }

  static List<Reference> subjectsIn(List<PlannedField> members) {
    return members.stream().flatMap(member -> subjectsOf(member.field)).toList();
  }

  /** The fields that a condition tests, and those that their own conditions do. */
  static Stream<Reference> subjectsOf(Field field) {
    return Stream.ofNullable(field.when())
        .flatMap(Condition::tests)
        .map(FieldTest::subject)
        .flatMap(subject -> Stream.concat(Stream.of(subject), subjectsOf(subject.field())));
  }

  private static Stream<Piece> piecesOf(Reference subject) {
    int offset = subject.field().offset();
    int width = subject.field().type().width();
    return IntStream.iterate(0, at -> at < width, at -> at + Long.BYTES)
        .mapToObj(at -> new Piece(subject.depth(), offset + at, Math.min(Long.BYTES, width - at)));
  }

  /** Whether these fields are few and short enough for a look-up to be quick, and never move. */
  static boolean canKeep(List<Reference> subjects) {
    return subjects.stream()
            .allMatch(
                subject -> subject.field().anchor() == 0 && subject.field().type().width() <= 64)
        && subjects.stream()
                .map(subject -> List.of(subject.depth(), subject.field().offset()))
                .distinct()
                .count()
            <= 8;
  }

  boolean areSubjectsSettled(SettledConditions.Settled bytes, RecordCursor cursor) {
    for (Piece piece : pieces) {
      if (!bytes.covers(cursor.startOfStruct(piece.depth()) + piece.offset(), piece.width())) {
        return false;
      }
    }
    return true;
  }

  /** The value for the cursor's record. It is null if it is not known and could not be kept. */
  @Nullable V get(RecordCursor cursor) {
    long hash = 0;
    for (int i = 0; i < pieces.length; i++) {
      long at = cursor.startOfStruct(pieces[i].depth()) + pieces[i].offset();
      if (at + pieces[i].width() > cursor.limit) {
        return null;
      }
      key[i] = Words.load(cursor.records.bytes(), (int) at) & Words.mask(pieces[i].width());
      if ((key[i] & Words.HIGH_BITS) != 0 && cursor.records.hasStandIns()) {
        return null;
      }
      hash = (hash + key[i]) * 0x9E3779B97F4A7C15L;
    }
    for (int slot = (int) (hash >>> 52); ; slot = (slot + 1) % SLOTS) {
      V value = values.get(slot);
      if (value == null) {
        return entries < MOST_ENTRIES ? testAndKeep(cursor, slot) : null;
      }
      if (hasKeyAt(slot)) {
        return value;
      }
    }
  }

  /** A key is mostly one word, which a loop compares far sooner than {@code Arrays.equals}. */
  private boolean hasKeyAt(int slot) {
    long differences = 0;
    for (int i = 0; i < key.length; i++) {
      differences |= key[i] ^ keys[slot * key.length + i];
    }
    return differences == 0;
  }

  private V testAndKeep(RecordCursor cursor, int slot) {
    V value = test.apply(cursor);
    // A bad value must be noticed again in each record that has it.
    if (!cursor.hasBadSubject()) {
      System.arraycopy(key, 0, keys, slot * key.length, key.length);
      values.set(slot, value);
      entries++;
    }
    return value;
  }
}
