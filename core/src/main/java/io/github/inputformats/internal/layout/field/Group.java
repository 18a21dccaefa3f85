package io.github.inputformats.internal.layout.field;

import io.github.inputformats.internal.column.ColumnType.StructMember;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToIntFunction;

/**
 * A struct.
 *
 * @param fields the fields that become columns
 * @param stored the stored fields, skipped ones included, in the order declared
 * @param anchors how many {@linkplain Field anchors} it has
 */
public record Group(
    int width, int leastWidth, boolean varies, int anchors, List<Field> fields, List<Field> stored)
    implements FieldType {
  public static Group of(List<Field> stored) {
    return new Group(
        extent(stored, field -> field.type().width()),
        extent(stored, Field::leastWidth),
        stored.stream().anyMatch(Field::varies),
        anchors(stored),
        stored.stream().filter(field -> !field.name().isEmpty()).toList(),
        List.copyOf(stored));
  }

  private static int anchors(List<Field> stored) {
    return 1 + stored.stream().mapToInt(Field::endAnchor).max().orElse(0);
  }

  private static int extent(List<Field> stored, ToIntFunction<Field> size) {
    long[] anchors = new long[anchors(stored)];
    long extent = 0;
    for (Field field : stored) {
      long end = field.start(anchors) + size.applyAsInt(field);
      field.endsAt(end, anchors);
      extent = Math.max(extent, end);
    }
    return Math.toIntExact(extent);
  }

  /** A copy of this struct with only these fields as its columns. */
  public Group showing(List<Field> columns) {
    return new Group(width, leastWidth, varies, anchors, columns, stored);
  }

  @Override
  public boolean holdsAny(Trait trait) {
    return stored.stream().anyMatch(field -> field.type().holdsAny(trait));
  }

  /** Whether a read checks any field inside, even where it is not selected. */
  public boolean isAlwaysChecked() {
    return stored.stream().anyMatch(Field::isAlwaysChecked);
  }

  @Override
  public StructOf columnType() {
    return new StructOf(
        fields.stream()
            .map(field -> new StructMember(field.name(), field.type().columnType()))
            .toList());
  }

  @Override
  public <R> R accept(Visitor<R> visitor) {
    return visitor.visit(this);
  }

  @Override
  public boolean has(Trait trait) {
    return false;
  }

  /** Whether each value has bytes of its own, at a fixed place, whatever the others hold. */
  public boolean isIndependent() {
    if (varies) {
      return false;
    }
    int end = 0;
    for (Field field : fields.stream().sorted(Comparator.comparingInt(Field::offset)).toList()) {
      if (field.offset() < end || field.when() != null || !isIndependent(field.type())) {
        return false;
      }
      end = field.end();
    }
    return true;
  }

  private static boolean isIndependent(FieldType type) {
    if (type instanceof Repeated array) {
      return array.limit() == null && isIndependent(array.element());
    }
    if (type instanceof Counted) {
      return false;
    }
    return !(type instanceof Group struct) || struct.isIndependent();
  }
}
