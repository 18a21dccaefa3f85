package io.github.inputformats.internal.layout.encode;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.decode.locate.FieldLocator;
import io.github.inputformats.internal.layout.encode.value.Values;
import io.github.inputformats.internal.layout.field.FieldType.Trait;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Encodes rows as records of one layout, and refuses any that would not read back. One instance
 * serves one task.
 */
public final class RecordEncoder {
  /** Where a record ends. */
  public enum Ending {
    /** The record has the given length. */
    FIXED,
    /** The record ends with the last field whose {@code when} holds. */
    LAST_FIELD,
    /** Like {@link #LAST_FIELD}, in a line, where final blanks look like padding to a reader. */
    LINE,
    /** Like {@link #LAST_FIELD}, but final null fields may be left off, and so read as null. */
    LAST_VALUE
  }

  private final Ending ending;
  private final int length;
  private final Binding root;
  private final Draft draft;
  private final FieldLocator locator;
  private final FieldWriter writer;

  /** Set where one field's bytes can depend on another's. */
  private final @Nullable SharedBytes shared;

  private final @Nullable ReadBack readBack;
  private final CarriedValues carriedValues;

  /** The levels of the carried fields that the current record holds itself. */
  private final BitSet parentLevels = new BitSet();

  /**
   * Whether the null codes and fillers of fields that a record does not hold are taken off its end.
   * A reader may take them for data, unless the layout has one size and the record has just that.
   */
  private final boolean blanksTail;

  private boolean alwaysReadsBack;

  /** A field in the record whose when may hold, and whose null could not be stored. */
  private @Nullable Binding unstoredNull;

  /** How many bytes of the draft are the record. */
  private int size;

  /** An encoder of rows that have these columns, into records of {@code length} bytes. */
  public RecordEncoder(RecordSchema schema, int length, StructOf columns) {
    this(schema, Ending.FIXED, length, columns);
  }

  /** An encoder whose {@code length} is only an upper limit, unless the ending is fixed. */
  public RecordEncoder(RecordSchema schema, Ending ending, int length, StructOf columns) {
    this.ending = ending;
    this.length = length;
    Layout layout = schema.layout();
    locator = new FieldLocator(layout, schema.reading());
    root = new Binder(schema).bindRecord(locator.root, columns);
    draft = new Draft(schema, length);
    // A record that is cut short for its nulls may lose a field that a read insists on.
    boolean mayLoseChecked = ending == Ending.LAST_VALUE && layout.checksShortRecords();
    shared =
        layout.root().isIndependent() && root.independent() && !mayLoseChecked
            ? null
            : new SharedBytes(draft);
    readBack =
        shared == null
            ? null
            : new ReadBack(
                schema, root, draft, shared, ending != Ending.FIXED || layout.root().varies());
    writer = new FieldWriter(schema, ending, length, locator, draft, shared);
    blanksTail =
        ending == Ending.FIXED
            && locator.root.hasConditions
            && (root.varies() || length > root.width());
    carriedValues = new CarriedValues(root, layout);
    alwaysReadsBack =
        layout.root().holdsAny(Trait.TAKES_REST)
            || (layout.root().varies() && layout.root().holdsAny(Trait.EXPECTS));
  }

  /** Makes the encoder read back every record, not only doubtful ones. Tests compare the two. */
  void readBackAlways() {
    alwaysReadsBack = true;
  }

  /** Whether all of a row's text is ASCII. */
  public boolean isAscii(Values row) {
    root.value().setParts(row);
    return root.isAscii(root.value());
  }

  /** The row's record. If the ending is fixed, the next call reuses the array. */
  public byte[] encode(Values row) {
    if (carriedValues.levels() == 0) {
      writeAlone(row);
    } else {
      writeBehindParents(row);
    }
    writer.refuseBlankLastElement(size);
    return ending == Ending.FIXED ? draft.bytes : Arrays.copyOf(draft.bytes, size);
  }

  private void writeAlone(Values row) {
    writer.write(root, row);
    finish();
    if (isInDoubt()) {
      readBack(row);
    }
  }

  private boolean isInDoubt() {
    writer.doubts.requireColumns();
    return shared != null && (alwaysReadsBack || shared.hasOverlap() || writer.doubts.any());
  }

  private void writeBehindParents(Values row) {
    try {
      writeWithoutInherited(row);
      finish();
      parentLevels.set(0, carriedValues.levels());
      parentLevels.andNot(writer.inherited);
      boolean inDoubt = isInDoubt();
      if (inDoubt) {
        // A reader may take this record for another kind, which would reset other carried values.
        carriedValues.forget();
      }
      if (!carriedValues.follow(row, parentLevels) || inDoubt) {
        readBack(row);
      } else if (!parentLevels.isEmpty()) {
        requireNonNull(readBack).keepParent(parentLevels, size);
      }
    } catch (InputException e) {
      carriedValues.forget();
      throw e;
    }
  }

  /**
   * Writes a carried field only into a record in which its {@code when} holds. That may test the
   * field's own members, so the field is written as a trial, and taken out again if it does not.
   */
  private void writeWithoutInherited(Values row) {
    writer.inherited.set(0, carriedValues.levels());
    writer.write(root, row);
    for (int level = nextToTry(carriedValues.levels()); level >= 0; level = nextToTry(level)) {
      writer.inherited.clear(level);
      writer.write(root, row);
      if (!writer.doubts.kinds.get(level)) {
        writer.inherited.set(level);
        writer.write(root, row);
      }
    }
  }

  /**
   * The highest carried level under {@code below} whose when holds, or whose value's bytes are
   * still free; else -1.
   */
  private int nextToTry(int below) {
    int next = writer.doubts.kinds.previousSetBit(below - 1);
    for (int i = 0; i < writer.nulls.size(); i++) {
      FieldWriter.Null left = writer.nulls.get(i);
      int level = left.field().carryLevel();
      if (left.hasValue()
          && level < below
          && level > next
          && !requireNonNull(shared).isClaimed(left.field(), left.at())) {
        next = level;
      }
    }
    return next;
  }

  private void readBack(Values row) {
    ReadBack check = requireNonNull(readBack);
    try {
      check.compare(row, size, writer.inherited, unstoredNull);
    } catch (InputException conflict) {
      // Text that was trimmed on reading may have to be put back where it stood among the fields
      // that it covers.
      requireNonNull(shared)
          .realignText(
              () -> {
                writer.write(root, row);
                finish();
              });
      finish();
      try {
        check.compare(row, size, writer.inherited, unstoredNull);
      } catch (InputException stillWrong) {
        throw conflict;
      }
    }
  }

  /** Blanks the null numbers that nothing overlaps, and sets the record's size. */
  private void finish() {
    int fullSize = ending == Ending.FIXED ? length : lastField();
    size = fullSize;
    putNulls();
    if (blanksTail) {
      draft.blankFrom(lastField());
    }
    writer.doubts.addIf(size < fullSize || (root.varies() && size < writer.layoutEnd));
  }

  private void putNulls() {
    long blankedEnd = 0;
    unstoredNull = null;
    for (int i = 0; i < writer.nulls.size(); i++) {
      FieldWriter.Null next = writer.nulls.get(i);
      // An alternative that the record does not take must not undo the null of the one that it
      // does.
      if (next.isAbsent() && (next.field().planned().optional || next.at() < blankedEnd)) {
        continue;
      }
      boolean overlapped = shared != null && shared.leavesOutNull(next.field(), next.at());
      if (!overlapped && next.putInto(draft)) {
        writer.doubts.addIf(next.at() < blankedEnd);
        blankedEnd = Math.max(blankedEnd, (long) next.at() + next.field().width());
      } else {
        writer.doubts.addIf(!next.field().conditional());
        size = overlapped ? size : sizeWithout(next);
      }
    }
  }

  /**
   * The record's size, given a null that its field cannot store. Such a null reads back only if the
   * record ends before it.
   */
  private int sizeWithout(FieldWriter.Null unwritten) {
    if (ending == Ending.LAST_VALUE
        && !unwritten.isAbsent()
        && unwritten.at() >= writer.lastValueEnd) {
      return Math.min(size, unwritten.at());
    }
    if (shared == null) {
      throw unwritten.field().refusalOfNull();
    }
    if (!unwritten.isAbsent() && !unwritten.hasValue() && unwritten.field().leaf() != null) {
      unstoredNull = unwritten.field();
    }
    return size;
  }

  private int lastField() {
    locator.cursor.lay(draft.bytes, draft.length);
    long end = locator.lastHeld(0);
    return end == FieldLocator.UNKNOWN ? draft.length : (int) Math.min(end, draft.length);
  }
}
