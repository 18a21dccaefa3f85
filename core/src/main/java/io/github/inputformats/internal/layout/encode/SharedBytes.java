package io.github.inputformats.internal.layout.encode;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.layout.encode.TextAlignment.PlacedValue;
import io.github.inputformats.internal.layout.encode.value.Value;
import io.github.inputformats.internal.layout.field.Counted;
import io.github.inputformats.internal.message.Messages;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes fields that overlap or depend on each other. The first value that is not null claims its
 * bits.
 */
final class SharedBytes {
  /**
   * Stands in {@link #places} for a null that was written as spaces or zeros, and for a count that
   * was filled in. Neither is compared with what reads back.
   */
  static final int INITIALIZED = -1;

  private final Draft draft;

  /** The bits of each byte that a value has written. None lies at or past {@link #claimedEnd}. */
  private byte[] claimed = {};

  private int claimedEnd;
  private boolean hasOverlap;

  /** The bytes that skipped fields have filled. A value replaces them. */
  private final BitSet filled = new BitSet();

  private byte[] wanted = {};

  /** Where each value was put, structs and arrays too, in the order in which a row is visited. */
  private int[] places = new int[16];

  private int visited;

  /** Set while text is being realigned. */
  private @Nullable List<PlacedValue> placed;

  SharedBytes(Draft draft) {
    this.draft = draft;
  }

  void clear() {
    Arrays.fill(claimed, 0, claimedEnd, (byte) 0);
    claimedEnd = 0;
    hasOverlap = false;
    filled.clear();
    visited = 0;
  }

  /** Whether some value was put before the end of an earlier one, and so may share its bytes. */
  boolean hasOverlap() {
    return hasOverlap;
  }

  void noteOverlap(int at) {
    hasOverlap |= at < claimedEnd;
  }

  /**
   * Writes the row again, and then moves its text to where it agrees with the fields that the text
   * covers.
   */
  void realignText(Runnable writeRow) {
    List<PlacedValue> values = new ArrayList<>();
    placed = values;
    try {
      writeRow.run();
    } finally {
      placed = null;
    }
    TextAlignment.rewrite(values, draft);
  }

  void visit(int at) {
    if (visited == places.length) {
      places = Arrays.copyOf(places, 2 * visited);
    }
    places[visited++] = at;
  }

  /**
   * Where the value with this number was put. Values are numbered from 0, in the order in which
   * they were visited.
   */
  int place(int visit) {
    return places[visit];
  }

  void put(Binding field, Value value, int at, int width) {
    int end = at + width;
    if (end > claimed.length) {
      claimed = Words.grown(claimed, end);
    }
    if (at >= claimedEnd && placed == null && !field.sharesBits()) {
      field.put(value, draft.bytes, at);
      Arrays.fill(claimed, at, end, (byte) 0xFF);
    } else {
      hasOverlap = true;
      putFreeBits(field, value, at, end);
    }
    claimedEnd = Math.max(claimedEnd, end);
  }

  /** Writes an already encoded value into the bits that no earlier value has claimed. */
  void putBytes(Binding field, byte[] bytes, int at) {
    int end = at + bytes.length;
    noteOverlap(at);
    claimed = Words.grown(claimed, end);
    wanted = Words.grown(wanted, end);
    System.arraycopy(bytes, 0, wanted, at, bytes.length);
    claimFreeBits(field, at, end);
    claimedEnd = Math.max(claimedEnd, end);
  }

  private void claimFreeBits(Binding field, int at, int end) {
    for (int i = at; i < end; i++) {
      int free = field.mask(i - at) & ~claimed[i];
      draft.bytes[i] = (byte) ((draft.bytes[i] & ~free) | (wanted[i] & free));
      claimed[i] |= (byte) free;
    }
  }

  private void putFreeBits(Binding field, Value value, int at, int end) {
    wanted = Words.grown(wanted, end);
    field.put(value, wanted, at);
    claimFreeBits(field, at, end);
    if (placed != null) {
      placed.add(PlacedValue.of(field, value, at, Arrays.copyOfRange(wanted, at, end)));
    }
    if (field.type() instanceof Counted && !Arrays.equals(wanted, at, end, draft.bytes, at, end)) {
      throw overwritten(field, value, at, end);
    }
  }

  /** Fills the bytes of a range that nothing has written yet. */
  void fill(Fillers.Fill fill, int from, int to) {
    if (from >= claimedEnd && from >= filled.length()) {
      fill.put(draft.bytes, from, to);
    } else {
      for (int at = from; at < to; at++) {
        if (!filled.get(at) && (at >= claimedEnd || claimed[at] == 0)) {
          draft.bytes[at] = fill.unit()[(at - from) % fill.unit().length];
        }
      }
    }
    if (!fill.yields()) {
      filled.set(from, to);
    }
  }

  /**
   * Whether a null must not be written, because its bytes already hold a value, or the filler of
   * the alternative that this record uses.
   */
  boolean leavesOutNull(Binding field, int at) {
    int nextFilled = filled.nextSetBit(at);
    return isClaimed(field, at)
        || (field.conditional() && nextFilled >= 0 && nextFilled < at + field.planned().leastWidth);
  }

  /** Whether values have written all these bytes, so that they cannot change any more. */
  boolean isWhollyClaimed(long at, int width) {
    boolean all = at >= 0 && at + width <= claimedEnd;
    for (int i = 0; all && i < width; i++) {
      all = claimed[(int) at + i] == (byte) 0xFF;
    }
    return all;
  }

  boolean isClaimed(Binding field, int at) {
    int end = Math.min(claimedEnd, at + field.planned().leastWidth);
    for (int i = at; i < end; i++) {
      if ((claimed[i] & field.mask(i - at)) != 0) {
        return true;
      }
    }
    return false;
  }

  InputException overwritten(Binding field, Value value, int at, int end) {
    return field.refusal(
        value,
        "an earlier field wrote "
            + Messages.hex(draft.bytes, at, end)
            + " to the same bytes; make one of them null");
  }
}
