package io.github.inputformats.internal.layout.encode;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.internal.layout.encode.value.CountedEncoder;
import io.github.inputformats.internal.layout.encode.value.Misfit;
import io.github.inputformats.internal.layout.encode.value.Value;
import io.github.inputformats.internal.layout.encode.value.Values;
import io.github.inputformats.internal.layout.field.Counted;
import java.util.BitSet;
import java.util.List;

/**
 * A count that no column gives, and that is worked out from what it counts.
 *
 * @param counter the count's own field, whose offset is counted in the struct that holds all of
 *     them
 * @param counted the paths from that struct to the fields that it counts
 * @param yields whether a column shares its bytes, and may give them instead
 */
record FilledCount(Binding counter, List<List<Binding>> counted, boolean yields) {
  /** The size of a field that is null, and can read back so only if its count is null too. */
  private static final int NULL = -1;

  /** The size of a field that this record does not hold. */
  private static final int NONE = -2;

  /** Writes the count of a struct's values. With {@code keepsNulls}, that of a null is null. */
  void put(Values struct, BitSet inherited, boolean keepsNulls, int at, SharedBytes shared) {
    int size = sizeIn(struct, inherited);
    byte[] bytes = new byte[counter.width()];
    if (size != NULL || !keepsNulls || !requireNonNull(counter.leaf()).putNull(bytes, 0)) {
      counter.value().setNumber(Math.max(0, size), 0);
      counter.put(counter.value(), bytes, 0);
    }
    if (yields || counter.sharesBits()) {
      shared.fill(new Fillers.Fill(counter.planned().field, bytes, true), at, at + bytes.length);
    }
    if (!yields) {
      shared.putBytes(counter, bytes, at);
    }
  }

  /**
   * The largest size among the counted fields that the record stores, since shorter text is padded.
   */
  private int sizeIn(Values struct, BitSet inherited) {
    int size = NONE;
    for (int i = 0; i < counted.size(); i++) {
      List<Binding> path = counted.get(i);
      if (inherited.isEmpty() || path.stream().noneMatch(step -> step.isIn(inherited))) {
        size = Math.max(size, size(path, 0, path.get(0).from(struct)));
      }
    }
    return size;
  }

  private static int size(List<Binding> path, int step, Value value) {
    Binding field = path.get(step);
    boolean isLast = step == path.size() - 1;
    if (value.isNull()) {
      return isLast && !field.conditional() ? NULL : NONE;
    }
    if (isLast) {
      return ownSize(field, value);
    }
    Binding inner = path.get(step + 1);
    Values parts = value.parts();
    if (!field.isArray()) {
      return size(path, step + 1, inner.from(parts));
    }
    int size = NONE;
    for (int i = 0; i < parts.size(); i++) {
      size = Math.max(size, size(path, step + 1, inner.at(parts, i)));
    }
    return size;
  }

  private static int ownSize(Binding field, Value value) {
    if (!(field.type() instanceof Counted text)) {
      return value.parts().size();
    }
    try {
      return ((CountedEncoder) requireNonNull(field.leaf())).widthOf(value) / text.unit();
    } catch (Misfit e) {
      throw field.refusal(value, String.valueOf(e.getMessage()));
    }
  }

  /** Where the count lies, given the anchors of its struct. */
  long start(long[] anchors) {
    return counter.planned().start(anchors);
  }
}
