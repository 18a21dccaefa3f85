package io.github.inputformats.internal.layout.field;

import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.ColumnType.ArrayOf;
import org.jspecify.annotations.Nullable;

/**
 * An array of {@code length} slots, of which {@code limit}, if there is one, says how many are in
 * use.
 *
 * @param compact whether only the slots in use are stored. With no limit, they are those that the
 *     record holds.
 * @param gap the bytes between two elements, which hold other fields
 */
public record Repeated(
    FieldType element, int length, @Nullable Reference limit, boolean compact, int gap)
    implements FieldType {
  public Repeated(FieldType element, int length, @Nullable Reference limit, boolean compact) {
    this(element, length, limit, compact, 0);
  }

  public static final int ANY_LENGTH = Integer.MAX_VALUE;

  public Repeated with(FieldType other) {
    return new Repeated(other, length, limit, compact, gap);
  }

  public Repeated limitedBy(@Nullable Reference other) {
    return new Repeated(element, length, other, compact, gap);
  }

  @Override
  public int width() {
    return length == ANY_LENGTH
        ? element.width()
        : Math.max(0, (element.width() + gap) * length - gap);
  }

  @Override
  public boolean varies() {
    return compact || element.varies();
  }

  @Override
  public int leastWidth() {
    return compact ? 0 : element.leastWidth() * length;
  }

  @Override
  public boolean holdsAny(Trait trait) {
    return has(trait) || element.holdsAny(trait);
  }

  @Override
  public ColumnType columnType() {
    return new ArrayOf(element.columnType());
  }

  @Override
  public <R> R accept(Visitor<R> visitor) {
    return visitor.visit(this);
  }

  @Override
  public boolean has(Trait trait) {
    return switch (trait) {
      case MAY_BE_NULL -> limit != null;
      case UNBOUNDED -> length == ANY_LENGTH;
      case TAKES_REST -> compact && limit == null;
      case TEXTUAL, NEVER_BAD, EXPECTS -> false;
    };
  }
}
