package io.github.inputformats.internal.layout;

import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.ColumnType.Scalar;
import io.github.inputformats.internal.column.charset.Encoding;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/**
 * Text.
 *
 * @param encoding null for the read's
 * @param right whether it is written right-aligned
 */
public record Characters(int width, @Nullable Encoding encoding, boolean right)
    implements FieldType {
  public Characters(int width) {
    this(width, null, false);
  }

  public Charset charset(Charset ofRecord) {
    return encoding == null ? ofRecord : encoding.charset();
  }

  @Override
  public ColumnType columnType() {
    return Scalar.STRING;
  }

  @Override
  public <R> R accept(Visitor<R> visitor) {
    return visitor.visit(this);
  }

  @Override
  public boolean has(Trait trait) {
    return trait == Trait.TEXTUAL && encoding == null;
  }
}
