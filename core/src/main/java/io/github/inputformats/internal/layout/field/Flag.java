package io.github.inputformats.internal.layout.field;

import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.ColumnType.Scalar;
import io.github.inputformats.internal.layout.field.FieldType.Trait;

/**
 * A boolean, stored as the number 0 or 1.
 *
 * @param anyIsTrue whether every other number is true too, as in numpy
 */
public record Flag(FieldType stored, boolean anyIsTrue) implements Meaning {
  public static final Flag BYTE = new Flag(new BinaryInteger(1, false, Endian.BIG, 0), false);

  @Override
  public boolean isCount() {
    return false;
  }

  @Override
  public ColumnType columnType() {
    return Scalar.BOOLEAN;
  }

  @Override
  public <R> R accept(Visitor<R> visitor) {
    return visitor.visit(this);
  }

  @Override
  public boolean has(Trait trait) {
    return trait != Trait.NEVER_BAD && stored.has(trait);
  }
}
