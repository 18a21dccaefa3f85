package io.github.inputformats.internal.layout.encode;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.layout.RecordKind;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.RecordTree;
import io.github.inputformats.internal.layout.decode.locate.FieldLocator;
import io.github.inputformats.internal.layout.decode.locate.RecordKinds;
import io.github.inputformats.internal.layout.encode.value.Values;
import io.github.inputformats.internal.layout.field.FieldType.Trait;
import io.github.inputformats.internal.layout.field.Group;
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
  private final BitSet carriedTypes = new BitSet();

  /** Null if the records form no tree. */
  private final @Nullable RecordKinds kinds;

  private RecordKind kind = RecordKind.NONE;

  /**
   * Whether the null codes and fillers of fields that a record does not hold are taken off its end.
   * A reader may take them for data, unless the layout has one size and the record has just that.
   */
  private final boolean blanksTail;

  private boolean alwaysReadsBack;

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
    RecordTree tree = schema.tree();
    tree.carried().forEach(type -> carriedTypes.set(type.index()));
    kinds = tree.isEmpty() ? null : new RecordKinds(layout, tree, schema.reading());
    root = new Binder(schema, tree).bindRecord(locator.root, columns);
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
    alwaysReadsBack = isAlwaysInDoubt(layout.root());
  }

  private static boolean isAlwaysInDoubt(Group record) {
    return record.holdsAny(Trait.TAKES_REST) || (record.varies() && record.holdsAny(Trait.EXPECTS));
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
    writeWithoutInherited(row);
    finish();
    if (isInDoubt()) {
      readBack(row);
    }
    writer.refuseBlankLastElement(size);
    return ending == Ending.FIXED ? draft.bytes : Arrays.copyOf(draft.bytes, size);
  }

  /** Which types of the layout's tree the latest record is. */
  public RecordKind lastKind() {
    return kind;
  }

  private boolean isInDoubt() {
    writer.doubts.requireColumns();
    return shared != null && (alwaysReadsBack || shared.hasOverlap() || writer.doubts.any());
  }

  /**
   * Writes a carried field only into a record in which its {@code when} holds. That may test the
   * field's own members, so the field is written as a trial, and taken out again if it does not.
   */
  private void writeWithoutInherited(Values row) {
    writer.inherited.or(carriedTypes);
    writer.write(root, row);
    for (int type = nextToTry(carriedTypes.length()); type >= 0; type = nextToTry(type)) {
      writer.inherited.clear(type);
      writer.write(root, row);
      if (!writer.doubts.kinds.get(type)) {
        writer.inherited.set(type);
        writer.write(root, row);
      }
    }
  }

  /**
   * The last carried type before {@code below} whose when holds, or may hold once its value is
   * written into free bytes; else -1.
   */
  private int nextToTry(int below) {
    int next = writer.doubts.kinds.previousSetBit(below - 1);
    for (int i = 0; i < writer.nulls.size() && below > 0; i++) {
      FieldWriter.Null left = writer.nulls.get(i);
      int type = left.field().carriedType();
      if (left.hasValue()
          && type < below
          && type > next
          && writer.doubts.undecided.get(type)
          && !requireNonNull(shared).isClaimed(left.field(), left.at())) {
        next = type;
      }
    }
    return next;
  }

  private void readBack(Values row) {
    ReadBack check = requireNonNull(readBack);
    try {
      check.compare(row, size, writer.inherited, kind);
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
        check.compare(row, size, writer.inherited, kind);
      } catch (InputException stillWrong) {
        throw conflict;
      }
    }
  }

  /** Blanks the null numbers that nothing overlaps, and sets the record's size and kind. */
  private void finish() {
    int fullSize = ending == Ending.FIXED ? length : lastField();
    size = fullSize;
    putNulls();
    if (blanksTail) {
      draft.blankFrom(lastField());
    }
    writer.doubts.addIf(size < fullSize || (root.varies() && size < writer.layoutEnd));
    kind = kinds == null ? kind : kinds.of(draft.bytes, size);
  }

  private void putNulls() {
    long blankedEnd = 0;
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
    return size;
  }

  private int lastField() {
    locator.cursor.lay(draft.bytes, draft.length);
    long end = locator.lastHeld(0);
    return end == FieldLocator.UNKNOWN ? draft.length : (int) Math.min(end, draft.length);
  }
}
