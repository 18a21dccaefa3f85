package io.github.inputformats.internal.layout.field;

import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.ColumnType.Scalar;
import io.github.inputformats.internal.column.charset.Encoding;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/**
 * Text or bytes, as long as an earlier field says, or with no such field the rest of the record.
 *
 * @param encoding null to use the {@code encoding} option
 * @param unit the bytes that each of the counted units takes
 */
public record Counted(
    boolean text, @Nullable Reference length, @Nullable Encoding encoding, int unit)
    implements FieldType {
  public Charset charset(Charset ofRecord) {
    return encoding == null ? ofRecord : encoding.charset();
  }

  @Override
  public int width() {
    return 0;
  }

  @Override
  public boolean varies() {
    return true;
  }

  @Override
  public ColumnType columnType() {
    return text ? Scalar.STRING : Scalar.BINARY;
  }

  @Override
  public <R> R accept(Visitor<R> visitor) {
    return visitor.visit(this);
  }

  @Override
  public boolean has(Trait trait) {
    return switch (trait) {
      case TEXTUAL -> text && encoding == null;
      case MAY_BE_NULL, UNBOUNDED -> true;
      case TAKES_REST -> length == null;
      case NEVER_BAD, EXPECTS -> false;
    };
  }
}
