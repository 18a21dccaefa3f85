package io.github.inputformats.internal.layout.field;

import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.ColumnType.Scalar;

/**
 * Bytes as they are.
 *
 * @param ofText whether these are the stored bytes of a text field, which the record's end may cut
 *     short
 * @param fillsText whether it is a FILLER of characters that is kept, and so leaves its record one
 *     of text
 */
public record Bytes(int width, boolean ofText, boolean fillsText) implements FieldType {
  public Bytes(int width, boolean ofText) {
    this(width, ofText, false);
  }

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
    return trait == Trait.NEVER_BAD || (fillsText && trait == Trait.TEXTUAL);
  }
}
