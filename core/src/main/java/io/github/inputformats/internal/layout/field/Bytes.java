package io.github.inputformats.internal.layout.field;

import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.ColumnType.Scalar;

/**
 * Bytes as they are.
 *
 * @param ofText whether these are the stored bytes of a text field, which the record's end may cut
 *     short
 */
public record Bytes(int width, boolean ofText) implements FieldType {
  public Bytes(int width) {
    this(width, false);
  }

  @Override
  public ColumnType columnType() {
    return Scalar.BINARY;
  }

  @Override
  public <R> R accept(Visitor<R> visitor) {
    return visitor.visit(this);
  }

  @Override
  public boolean has(Trait trait) {
    return trait == Trait.NEVER_BAD;
  }
}
