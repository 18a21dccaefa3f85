package io.github.inputformats.internal.layout.encode;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.decode.locate.FieldLocator;
import io.github.inputformats.internal.layout.encode.value.Values;
import io.github.inputformats.internal.layout.field.FieldPath;
import io.github.inputformats.internal.layout.field.FieldType.Trait;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Encodes rows as records of one layout, and refuses any that would not read back. One instance
 * serves one task.
 */
public final class RecordEncoder {
  /** Where a record ends. */
  public enum Ending {
    /** At the length given. */
    FIXED,
    /** With the last field whose {@code when} holds. */
    LAST_FIELD,
    /** The same, in a line. A reader cannot tell blanks at its end from padding. */
    LINE,
    /** The same, or before the null fields at its end, which then read as null. */
    LAST_VALUE
  }

  private final Layout layout;
  private final Ending ending;
  private final int length;
  private final Binding root;
  private final Draft draft;
  private final FieldLocator locator;
  private final FieldWriter writer;

  /** Set where one field's bytes can depend on another's. */
  private final @Nullable SharedBytes shared;

  private final @Nullable ReadBack readBack;
  private final Dependencies dependencies;

  /** The names of the carried fields. */
  private final List<String> carried;

  private final CarriedValues carriedValues;

  private boolean alwaysReadsBack;

  /**
   * Whether the current record has a null that might not read back as null, so that the record must
   * be decoded to check.
   */
  private boolean hasDoubtfulNull;

  /** An encoder of rows that have these columns, into records of {@code length} bytes. */
  public RecordEncoder(RecordSchema schema, int length, StructOf columns) {
    this(schema, Ending.FIXED, length, columns);
  }

  /** The same, where {@code length} is only a limit unless the ending is fixed. */
  public RecordEncoder(RecordSchema schema, Ending ending, int length, StructOf columns) {
    this.ending = ending;
    this.length = length;
    layout = schema.layout();
    root = Binding.of(schema, columns);
    carried = layout.carried().stream().map(FieldPath::name).toList();
    draft = new Draft(schema, length);
    locator = new FieldLocator(schema.reading());
    shared = layout.root().isIndependent() ? null : new SharedBytes(draft);
    readBack =
        shared == null
            ? null
            : new ReadBack(
                schema, root, draft, shared, ending != Ending.FIXED || layout.root().varies());
    writer = new FieldWriter(schema, ending, length, draft, shared);
    dependencies = new Dependencies(schema, root, draft, writer.inherited);
    carriedValues = new CarriedValues(root, layout.carried());
    alwaysReadsBack =
        layout.root().holdsAny(Trait.TAKES_REST)
            || (layout.root().varies() && layout.root().holdsAny(Trait.EXPECTS));
  }

  /**
   * Has the decoders judge every record, also those that {@link Dependencies} finds sound. Tests
   * compare the two.
   */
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
    int size = carried.isEmpty() ? writeAlone(row) : writeBehindParents(row);
    writer.refuseBlankLastElement(size);
    return ending == Ending.FIXED ? draft.bytes : Arrays.copyOf(draft.bytes, size);
  }

  private int writeAlone(Values row) {
    writer.write(root, row);
    int size = finish();
    return shared == null || isSurelySound(row, size, shared)
        ? size
        : readBack(row, size, shared, requireNonNull(readBack));
  }

  private boolean isSurelySound(Values row, int size, SharedBytes bytes) {
    return dependencies.agreeWith(row, size)
        && !alwaysReadsBack
        && !hasDoubtfulNull
        && !bytes.hasOverlap();
  }

  /**
   * A parent's record is always read back, which tells the decoder what it carries. A child with
   * the same carried values as the row before need not be.
   */
  private int writeBehindParents(Values row) {
    SharedBytes bytes = requireNonNull(shared);
    boolean repeats = carriedValues.repeatIn(row);
    try {
      // The first try takes the row for a child, whose record holds none of the carried fields.
      if (writer.inherited.size() < carried.size()) {
        writer.inherited.addAll(carried);
      }
      writer.write(root, row);
      if (repeats && !leavesRoomForAParent(bytes)) {
        int size = finish();
        if (isSurelySound(row, size, bytes)) {
          return size;
        }
        // finish() has blanked the nulls, and the search for a parent needs those bytes free again.
        writer.write(root, row);
      }
      findInherited(row, bytes, requireNonNull(readBack));
      int size = finish();
      // This refuses a row that lacks a column which its record needs.
      dependencies.agreeWith(row, size);
      return readBack(row, size, bytes, readBack);
    } catch (InputException e) {
      carriedValues.forget();
      throw e;
    }
  }

  private boolean leavesRoomForAParent(SharedBytes bytes) {
    for (FieldWriter.Null left : writer.nulls) {
      if (writer.inherited.contains(left.field().name())
          && !bytes.isClaimed(left.field(), left.at())) {
        return true;
      }
    }
    return false;
  }

  private int readBack(Values row, int size, SharedBytes bytes, ReadBack check) {
    try {
      check.compare(row, size, writer.inherited);
      return size;
    } catch (InputException conflict) {
      // Text that was trimmed on reading may have to be put back where it stood among the fields
      // that it covers.
      bytes.realignText(
          () -> {
            writer.write(root, row);
            finish();
          });
      int realigned = finish();
      try {
        check.compare(row, realigned, writer.inherited);
      } catch (InputException stillWrong) {
        throw conflict;
      }
      return realigned;
    }
  }

  /**
   * Finds which carried fields the row only inherits. A carried field is written only into a record
   * in which its {@code when} holds.
   */
  private void findInherited(Values row, SharedBytes bytes, ReadBack check) {
    Set<String> inherited = writer.inherited;
    for (int level = carried.size() - 1; level >= 0; level--) {
      String name = carried.get(level);
      // The field's when may test the field's own members. So if its bytes are free, it is written
      // as a trial, and taken out again if the when does not hold.
      if (check.isOfKind(level)
          || writer.nulls.stream()
              .anyMatch(
                  left ->
                      left.field().name().equals(name)
                          && !bytes.isClaimed(left.field(), left.at()))) {
        inherited.remove(name);
        writer.write(root, row);
        if (!check.isOfKind(level)) {
          inherited.add(name);
          writer.write(root, row);
        }
      }
    }
  }

  /** Blanks the null numbers that nothing overlaps, and returns the record's size. */
  private int finish() {
    int fullSize = ending == Ending.FIXED ? length : lastField();
    int size = fullSize;
    long blankedEnd = 0;
    hasDoubtfulNull = false;
    for (int i = 0; i < writer.nulls.size(); i++) {
      FieldWriter.Null next = writer.nulls.get(i);
      boolean overlapped = shared != null && shared.leavesOutNull(next.field(), next.at());
      if (!overlapped && next.putInto(draft)) {
        hasDoubtfulNull |= next.at() < blankedEnd;
        blankedEnd = Math.max(blankedEnd, (long) next.at() + next.field().width());
      } else {
        hasDoubtfulNull |= !next.field().conditional();
        size = overlapped ? size : sizeWithout(next, size);
      }
    }
    hasDoubtfulNull |= size < fullSize;
    return size;
  }

  /** A null that its field cannot store reads back only if the record ends before it. */
  private int sizeWithout(FieldWriter.Null unwritten, int size) {
    if (ending == Ending.LAST_VALUE && unwritten.at() >= writer.lastValueEnd) {
      return Math.min(size, unwritten.at());
    }
    if (shared == null) {
      throw unwritten.field().refusalOfNull();
    }
    return size;
  }

  private int lastField() {
    locator.lay(draft.bytes, draft.length);
    long end = locator.lastHeld(layout, 0);
    return end == FieldLocator.UNKNOWN ? draft.length : (int) Math.min(end, draft.length);
  }
}
