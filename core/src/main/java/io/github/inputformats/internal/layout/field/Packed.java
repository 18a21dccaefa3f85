package io.github.inputformats.internal.layout.field;

import io.github.inputformats.internal.column.ColumnType;

/**
 * A packed decimal, with two digits a byte.
 *
 * @param signNibble whether the last half byte is a sign, as in COMP-3 but not COMP-6
 */
public record Packed(int width, int digits, int scale, boolean signed, boolean signNibble)
    implements DecimalDigits {
  @Override
  public Packed withScale(int other) {
    return new Packed(width, digits, other, signed, signNibble);
  }

  @Override
  public ColumnType columnType() {
    return ColumnType.ofDigits(digits, scale);
  }

  @Override
  public <R> R accept(Visitor<R> visitor) {
    return visitor.visit(this);
  }

  @Override
  public boolean has(Trait trait) {
    return trait == Trait.MAY_BE_NULL;
  }
}
