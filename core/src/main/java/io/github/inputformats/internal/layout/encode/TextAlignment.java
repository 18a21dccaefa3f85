package io.github.inputformats.internal.layout.encode;

import io.github.inputformats.internal.layout.encode.value.Misfit;
import io.github.inputformats.internal.layout.encode.value.TextEncoder;
import io.github.inputformats.internal.layout.encode.value.Value;
import io.github.inputformats.internal.layout.field.Characters;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;

/**
 * Rewrites overlapping values when a text field covers other fields. A read trims such text, and so
 * loses where it started in its field. It is put back at the offset where it best matches the
 * narrower fields, and those fill in the rest.
 */
final class TextAlignment {
  /**
   * A value as it was written. {@code bytes} is the whole field, and {@code content} is the same
   * without any padding of text.
   */
  @SuppressWarnings("ArrayRecordComponent") // Nothing calls its equals or hashCode.
  record PlacedValue(Binding field, byte[] content, int at, byte[] bytes) {
    static PlacedValue of(Binding field, Value value, int at, byte[] bytes) {
      try {
        return new PlacedValue(
            field,
            field.leaf() instanceof TextEncoder text ? text.encode(value) : bytes,
            at,
            bytes);
      } catch (Misfit e) {
        throw field.refusal(value, String.valueOf(e.getMessage()));
      }
    }
  }

  /** Bounds the search in a very wide field. */
  private static final int FURTHEST_SHIFT = 4096;

  private TextAlignment() {}

  static void rewrite(List<PlacedValue> values, Draft draft) {
    BitSet claimed = new BitSet();
    // The widest is placed first, and the narrower ones then find their places in it.
    values.sort(Comparator.comparingInt(placed -> -placed.bytes().length));
    for (int index = 0; index < values.size(); index++) {
      PlacedValue placed = values.get(index);
      byte[] content = placed.bytes();
      int at = placed.at();
      if (placed.field().leaf() instanceof TextEncoder text) {
        for (int i = 0; i < content.length; i++) {
          draft.bytes[at + i] = claimed.get(at + i) ? draft.bytes[at + i] : text.spaceAt(i);
        }
        content = placed.content();
        at += bestShift(placed, content, values);
        values.set(index, new PlacedValue(placed.field(), content, at, content));
      }
      for (int i = 0; i < content.length; i++) {
        draft.bytes[at + i] = claimed.get(at + i) ? draft.bytes[at + i] : content[i];
      }
      claimed.set(at, at + content.length);
    }
  }

  private static int bestShift(PlacedValue text, byte[] content, List<PlacedValue> values) {
    int width = text.bytes().length;
    int[] others = new int[width];
    Arrays.fill(others, Integer.MIN_VALUE);
    for (PlacedValue other : values) {
      int offset = other.at() - text.at();
      for (int i = Math.max(0, -offset);
          !other.field().name().equals(text.field().name())
              && i < Math.min(other.bytes().length, width - offset);
          i++) {
        others[offset + i] = other.bytes()[i];
      }
    }
    int best =
        text.field().type() instanceof Characters type && type.right() ? width - content.length : 0;
    int mostAgreeing = 0;
    for (int shift = 0; shift <= Math.min(FURTHEST_SHIFT, width - content.length); shift++) {
      int agreeing = 0;
      for (int i = 0; i < content.length; i++) {
        agreeing += others[shift + i] == content[i] ? 1 : 0;
      }
      if (agreeing > mostAgreeing) {
        mostAgreeing = agreeing;
        best = shift;
      }
    }
    return best;
  }
}
