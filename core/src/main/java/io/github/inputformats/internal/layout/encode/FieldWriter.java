package io.github.inputformats.internal.layout.encode;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.RecordSchema.Rule;
import io.github.inputformats.internal.layout.decode.locate.FieldLocator;
import io.github.inputformats.internal.layout.decode.locate.PlannedField;
import io.github.inputformats.internal.layout.decode.locate.RecordCursor;
import io.github.inputformats.internal.layout.decode.locate.SettledConditions;
import io.github.inputformats.internal.layout.encode.value.CountedEncoder;
import io.github.inputformats.internal.layout.encode.value.Misfit;
import io.github.inputformats.internal.layout.encode.value.Value;
import io.github.inputformats.internal.layout.encode.value.Values;
import io.github.inputformats.internal.layout.field.Counted;
import io.github.inputformats.internal.layout.field.Repeated;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Puts a row's values into a draft, each at its place. Nulls are only noted, since a later value
 * may take their bytes.
 */
final class FieldWriter {
  /**
   * A field that is not written, and where it starts.
   *
   * @param hasValue true if it is left out only because the record inherits it
   * @param isAbsent true if its {@code when} is known not to hold
   */
  record Null(Binding field, int at, boolean hasValue, boolean isAbsent) {
    /** Writes the null, or returns false if the field's type cannot store one. */
    boolean putInto(Draft draft) {
      return field.leaf() != null && field.leaf().putNull(draft.bytes, at);
    }
  }

  /** The last element of an array that takes the rest of the record. */
  private record LastElement(Binding array, Values elements, int at) {}

  final List<Null> nulls = new ArrayList<>();

  /**
   * The carried types that the current row inherits from an earlier record. They are not written.
   */
  final BitSet inherited = new BitSet();

  final Doubts doubts;

  long lastValueEnd;

  /** Where the layout ends in this record, counting the fields whose when does not hold. */
  long layoutEnd;

  private final RecordEncoder.Ending ending;
  private final int length;
  private final Draft draft;
  private final FieldLocator locator;
  private final RecordCursor cursor;
  private final SettledConditions conditions;
  private final @Nullable SharedBytes shared;
  private @Nullable LastElement lastElement;

  /** Set under {@code writeNulls=initial}. */
  private final @Nullable InitialValues initials;

  /**
   * Whether a null is being replaced by initial values. The places of its members are then not
   * recorded, since the row has no such values to compare.
   */
  private boolean initializing;

  FieldWriter(
      RecordSchema schema,
      RecordEncoder.Ending ending,
      int length,
      FieldLocator locator,
      Draft draft,
      @Nullable SharedBytes shared) {
    this.ending = ending;
    this.length = length;
    this.draft = draft;
    this.shared = shared;
    initials =
        schema.has(Rule.WRITES_INITIAL) ? new InitialValues(schema, shared, inherited) : null;
    this.locator = locator;
    cursor = locator.cursor;
    conditions =
        new SettledConditions(
            locator, (place, width) -> shared != null && shared.isWhollyClaimed(place, width));
    doubts = new Doubts(cursor, conditions, draft, shared, inherited);
  }

  /** Clears the draft and writes a row into it. */
  void write(Binding root, Values row) {
    draft.clear();
    draft.reserve(ending == RecordEncoder.Ending.FIXED ? length : root.planned().leastWidth);
    nulls.clear();
    doubts.clear();
    lastValueEnd = 0;
    lastElement = null;
    initializing = false;
    if (shared != null) {
      shared.clear();
    }
    layoutEnd = writeMembers(root, row, 0);
    draft.reserve(layoutEnd);
  }

  void refuseBlankLastElement(int size) {
    if (ending == RecordEncoder.Ending.LINE
        && lastElement != null
        && draft.isBlank(lastElement.at(), size)) {
      Binding array = lastElement.array();
      array.value().setParts(lastElement.elements());
      throw array.refusal(
          array.value(),
          "its last element is blank, and a line's final blanks are padding, so it would read back shorter. Give the array a count, or its elements a null clause");
    }
  }

  /** Writes a null as spaces or zeros, and returns its end. */
  private long initialize(Binding field, long start) {
    boolean isOutermost = !initializing;
    if (shared != null && isOutermost) {
      shared.visit(SharedBytes.INITIALIZED);
    }
    initializing = true;
    doubts.addIf(!field.independent());
    Value value = new Value(field.value().type);
    long end = start + field.width();
    if (field.leaf() != null && !(field.type() instanceof Counted)) {
      draft.reserve(end);
      putBytes(field, requireNonNull(initials).bytesOf(field), (int) start);
    } else {
      if (field.leaf() == null) {
        value.setParts(InitialValues.nulls(initialSize(field)));
      } else {
        value.set("");
      }
      end = write(field, value, start);
    }
    initializing = !isOutermost;
    return end;
  }

  private int initialSize(Binding field) {
    if (!(field.type() instanceof Repeated array)) {
      return field.children().size();
    }
    if (array.limit() == null) {
      return array.compact() ? 0 : array.length();
    }
    cursor.lay(draft.bytes, draft.length);
    return (int) Math.max(0, cursor.count(field.planned(), Math.min(length, array.length())));
  }

  private void putBytes(Binding field, byte[] bytes, int at) {
    if (shared == null) {
      System.arraycopy(bytes, 0, draft.bytes, at, bytes.length);
    } else {
      shared.putBytes(field, bytes, at);
    }
    lastValueEnd = Math.max(lastValueEnd, (long) at + bytes.length);
  }

  /** Writes a value, and returns its end. */
  private long write(Binding field, Value value, long start) {
    if (shared != null && !initializing) {
      shared.visit(field.index() == Binding.FILLED ? SharedBytes.INITIALIZED : (int) start);
    }
    if (value.isNull() || field.isIn(inherited)) {
      return leaveOut(field, !value.isNull(), start);
    }
    int width = field.varies() ? 0 : field.width();
    draft.reserve(start + width);
    int at = (int) start;
    if (field.leaf() != null) {
      return writeLeaf(field, value, at);
    }
    lastValueEnd = Math.max(lastValueEnd, at + Math.min(1, width));
    return field.type() instanceof Repeated array
        ? writeElements(field, array, value, at)
        : writeMembers(field, value.parts(), at);
  }

  private boolean holds(PlannedField field) {
    if (field.field.when() == null) {
      return true;
    }
    cursor.lay(draft.bytes, draft.length);
    return conditions.holds(field);
  }

  /** Passes over a field that is null or inherited, and returns its end. */
  private long leaveOut(Binding field, boolean hasValue, long start) {
    // The condition is tested only where it decides what is stored.
    boolean matters =
        field.planned().optional
            || field.leaf() != null
            || ending == RecordEncoder.Ending.LAST_VALUE;
    boolean isAbsent = matters && !holds(field.planned());
    long end =
        field.varies() || (isAbsent && field.planned().optional) ? start : start + field.width();
    draft.reserve(end);
    if (field.index() != Binding.FILLED) {
      // A null under a when is judged later, once it is known whether that holds.
      if (!field.conditional() && field.refusesNull()) {
        throw field.refusalOfNull();
      }
      nulls.add(new Null(field, (int) start, hasValue, isAbsent));
    }
    return end;
  }

  private int writeLeaf(Binding field, Value value, int at) {
    int width =
        field.leaf() instanceof CountedEncoder counted
            ? fit(field, counted, value, at)
            : field.width();
    if (shared == null) {
      field.put(value, draft.bytes, at);
    } else {
      shared.put(field, value, at, width);
    }
    int end = at + (field.varies() ? width : field.width());
    if (field.leaf() instanceof CountedEncoder counted && at + width < end) {
      requireNonNull(shared)
          .fill(new Fillers.Fill(field.planned().field, counted.padding(), true), at + width, end);
    }
    lastValueEnd = Math.max(lastValueEnd, end);
    return end;
  }

  /** Gives text or bytes the width that its counter says, or that is left of the record. */
  private int fit(Binding field, CountedEncoder encoder, Value value, int at) {
    cursor.lay(draft.bytes, draft.length);
    long width;
    if (field.planned().counter != null) {
      Counted type = (Counted) field.type();
      width = cursor.count(field.planned(), Math.min(length, type.most())) * type.unit();
    } else if (ending == RecordEncoder.Ending.FIXED) {
      width = (long) length - at;
    } else {
      try {
        width = encoder.widthOf(value);
      } catch (Misfit e) {
        throw field.refusal(value, String.valueOf(e.getMessage()));
      }
    }
    if (width < 0) {
      throw field.refusal(
          value, "it is too long for the field, or its length is null or out of range");
    }
    draft.reserve(at + width);
    encoder.width = (int) width;
    return encoder.width;
  }

  private long writeMembers(Binding struct, Values members, int at) {
    if (struct.independent() && initials == null) {
      writeMembersInPlace(struct, members, at);
      return (long) at + struct.width();
    }
    long[] anchors = cursor.enter(struct.planned(), at);
    conditions.forget(struct.planned());
    long end = (long) at + struct.width();
    if (struct.isWrittenInTurn()) {
      end = Math.max(struct.varies() ? 0 : end, writeMembersInTurn(struct, members, anchors));
    } else {
      writeMembersInPlace(struct, members, at);
    }
    if (!initializing) {
      doubts.compareConditions(struct, members);
    }
    return end;
  }

  private void writeMembersInPlace(Binding struct, Values members, int at) {
    // Skipped fields come first, so that a value which shares their bytes replaces them.
    for (int i = 0; i < struct.fixedBytes().size(); i++) {
      Binding.BoundField part = struct.fixedBytes().get(i);
      long start = (long) at + part.planned().field.offset();
      putFixedBytes(part, start, start + part.planned().width);
    }
    if (initials != null) {
      for (Binding.BoundField part : struct.parts()) {
        if (part.member() != null) {
          writeMember(struct, part, members, (long) at + part.planned().field.offset());
        }
      }
      return;
    }
    for (int i = 0; i < struct.children().size(); i++) {
      Binding member = struct.children().get(i);
      write(member, member.from(members), (long) at + member.planned().field.offset());
    }
  }

  private long writeMember(Binding struct, Binding.BoundField part, Values members, long at) {
    Binding member = requireNonNull(part.member());
    Value value = member.from(members);
    if (value.isNull()
        && initials != null
        && holds(part.planned())
        && initials.replaces(struct, part, members, at)) {
      return initialize(member, at);
    }
    if (ending == RecordEncoder.Ending.LINE && member.varies() && value.isNull()) {
      refuseIfPaddingHoldsIt(member, at);
    }
    return write(member, value, at);
  }

  private long writeMembersInTurn(Binding struct, Values members, long[] anchors) {
    long furthest = anchors[0];
    for (int i = 0; i < struct.parts().size(); i++) {
      Binding.BoundField part = struct.parts().get(i);
      PlannedField field = part.planned();
      Binding member = part.member();
      long start = field.start(anchors);
      long end;
      if (part.skippedStruct() != null) {
        end = holds(field) ? writeSkipped(part.skippedStruct(), start) : start;
      } else if (member == null) {
        end = skip(field, start);
        putFixedBytes(part, start, end);
      } else {
        if (part.fill() != null && (!field.optional || holds(field))) {
          putFixedBytes(part, start, start + field.leastWidth);
        }
        end = writeMember(struct, part, members, start);
      }
      for (int count = 0; count < part.counts().size() && holds(field); count++) {
        fillIn(part.counts().get(count), members, anchors);
      }
      field.endsAt(end, anchors);
      furthest = Math.max(furthest, end);
    }
    return furthest;
  }

  private void fillIn(FilledCount count, Values members, long[] anchors) {
    int at = (int) count.start(anchors);
    draft.reserve((long) at + count.counter().width());
    count.put(members, inherited, initials == null, at, requireNonNull(shared));
    lastValueEnd = Math.max(lastValueEnd, (long) at + count.counter().width());
  }

  /**
   * Refuses a null field of varying size at a line's end, if a reader would give it a width. The
   * reader would take the padding there as a value instead of null.
   */
  private void refuseIfPaddingHoldsIt(Binding member, long at) {
    cursor.layOpen(draft.bytes, draft.length);
    if (at >= draft.length && locator.end(member.planned(), at) > at) {
      throw member.refusalOfNull();
    }
  }

  private void putFixedBytes(Binding.BoundField part, long from, long to) {
    if (part.fill() != null) {
      draft.reserve(to);
      if (shared == null) {
        part.fill().put(draft.bytes, (int) from, (int) to);
      } else {
        shared.fill(part.fill(), (int) from, (int) to);
      }
    } else if (part.constant() != null) {
      byte[] bytes = part.constant().bytes();
      if (shared != null) {
        shared.noteOverlap((int) from);
      }
      System.arraycopy(bytes, 0, draft.bytes, (int) from, bytes.length);
      lastValueEnd = Math.max(lastValueEnd, from + bytes.length);
    }
  }

  /** Writes what each field of a skipped struct is written as, also in each element of an array. */
  private long writeSkipped(Binding skipped, long at) {
    draft.reserve(at);
    if (!skipped.isArray()) {
      return writeMembers(skipped, InitialValues.nulls(0), (int) at);
    }
    long end = at;
    for (int left = initialSize(skipped); left > 0; left--) {
      end = writeSkipped(skipped.children().get(0), end);
    }
    return end;
  }

  private long skip(PlannedField field, long at) {
    draft.reserve(at + (field.optional ? 0 : field.leastWidth));
    cursor.layOpen(draft.bytes, draft.length);
    long end = field.takesRest ? at : locator.end(field, at);
    if (end == FieldLocator.UNKNOWN) {
      throw new InputException("Cannot write a row: " + cursor.problem() + ".");
    }
    return end;
  }

  private long writeElements(Binding field, Repeated array, Value value, int at) {
    Values elements = value.parts();
    if (elements.size() > array.length()
        || (elements.size() < array.length() && array.limit() == null && !array.compact())) {
      throw field.refusal(value, "the field has " + array.length() + " slots");
    }
    Binding element = field.children().get(0);
    long end = at;
    for (int i = 0; i < elements.size(); i++) {
      if (i == elements.size() - 1 && field.planned().takesRest) {
        lastElement = new LastElement(field, elements, (int) end);
      }
      Value next = element.at(elements, i);
      end =
          initials != null && next.isNull() && InitialValues.applyTo(element)
              ? initialize(element, end)
              : write(element, next, end);
    }
    doubts.compareCount(field, elements.size());
    return field.varies() ? end : at + field.width();
  }
}
