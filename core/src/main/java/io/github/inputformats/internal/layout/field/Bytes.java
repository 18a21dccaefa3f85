package io.github.inputformats.internal.layout.field;

import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.ColumnType.Scalar;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Bytes as they are.
 *
 * @param ofText whether these are the stored bytes of a text field, which the record's end may cut
 *     short
 * @param filler what these bytes are declared as, if they are a FILLER that is kept
 */
public record Bytes(int width, boolean ofText, @Nullable Filler filler) implements FieldType {
  /** The type that a copybook gives a FILLER, and whether that holds only characters. */
  public record Filler(FieldType type, boolean isText) implements Serializable {}

  public Bytes(int width, boolean ofText) {
    this(width, ofText, null);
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
    return trait == Trait.NEVER_BAD
        || (trait == Trait.TEXTUAL && filler != null && filler.isText());
  }
}
