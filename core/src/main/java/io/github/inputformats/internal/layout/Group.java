package io.github.inputformats.internal.layout;

import io.github.inputformats.internal.column.ColumnType.Member;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import java.util.List;
import java.util.function.ToIntFunction;

/**
 * A struct.
 *
 * @param fields those that become columns
 * @param stored the same with the skipped ones, in the order declared
 * @param marks how many {@linkplain Field marks} it has
 */
public record Group(
    int width, int leastWidth, boolean varies, int marks, List<Field> fields, List<Field> stored)
    implements FieldType {
  public static Group of(List<Field> stored) {
    return new Group(
        extent(stored, FieldType::width),
        extent(stored, FieldType::leastWidth),
        stored.stream().anyMatch(field -> field.type().varies()),
        marks(stored),
        stored.stream().filter(field -> !field.name().isEmpty()).toList(),
        List.copyOf(stored));
  }

  private static int marks(List<Field> stored) {
    return 1 + stored.stream().mapToInt(Field::sets).max().orElse(0);
  }

  private static int extent(List<Field> stored, ToIntFunction<FieldType> size) {
    long[] marks = new long[marks(stored)];
    long extent = 0;
    for (Field field : stored) {
      long end = field.start(marks) + size.applyAsInt(field.type());
      field.endsAt(end, marks);
      extent = Math.max(extent, end);
    }
    return Math.toIntExact(extent);
  }

  /** The same bytes, with other columns. */
  public Group showing(List<Field> columns) {
    return new Group(width, leastWidth, varies, marks, columns, stored);
  }

  @Override
  public boolean holdsAny(Trait trait) {
    return stored.stream().anyMatch(field -> field.type().holdsAny(trait));
  }

  @Override
  public StructOf columnType() {
    return new StructOf(
        fields.stream().map(field -> new Member(field.name(), field.type().columnType())).toList());
  }

  @Override
  public <R> R accept(Visitor<R> visitor) {
    return visitor.visit(this);
  }

  @Override
  public boolean has(Trait trait) {
    return false;
  }
}
