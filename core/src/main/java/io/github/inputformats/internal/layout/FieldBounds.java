package io.github.inputformats.internal.layout;

import io.github.inputformats.internal.layout.field.FieldType;
import io.github.inputformats.internal.layout.field.Group;
import io.github.inputformats.internal.layout.field.Repeated;
import java.util.BitSet;

/**
 * Where a layout's fields start and end within a record's first bytes, whichever {@code when}
 * holds. Fields that move are left out.
 */
public final class FieldBounds {
  private final BitSet edges = new BitSet();
  private final BitSet insideNumbers = new BitSet();
  private final BitSet covered = new BitSet();
  private final int limit;

  /** The bounds up to offset {@code limit}. */
  public FieldBounds(Layout layout, int limit) {
    this.limit = limit;
    add(layout.root(), 0);
  }

  private void add(FieldType type, int offset) {
    if (offset > limit) {
      return;
    }
    int end = (int) Math.min(limit + 1L, (long) offset + type.width());
    edges.set(offset);
    edges.set(end);
    if (type instanceof Group group) {
      group.fields().stream()
          .filter(field -> field.anchor() == 0)
          .forEach(field -> add(field.type(), offset + field.offset()));
    } else if (type instanceof Repeated array) {
      for (int at = offset; at < end && !array.element().varies(); at += array.element().width()) {
        add(array.element(), at);
      }
    } else {
      covered.set(offset, end);
      if (type.isWrittenNumber()) {
        insideNumbers.set(offset + 1, end);
      }
    }
  }

  /** Whether a column has this byte. */
  public boolean isCovered(int offset) {
    return covered.get(offset);
  }

  public boolean isEdge(int offset) {
    return edges.get(offset);
  }

  /** Whether some field starts or ends after {@code from} and before {@code to}. */
  public boolean hasEdgeBetween(int from, int to) {
    int edge = edges.nextSetBit(from + 1);
    return edge >= 0 && edge < to;
  }

  /** Whether a number has characters both before this offset and from it on. */
  public boolean isInsideNumber(int offset) {
    return insideNumbers.get(offset);
  }
}
