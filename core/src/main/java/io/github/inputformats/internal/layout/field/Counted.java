package io.github.inputformats.internal.layout.field;

import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.ColumnType.Scalar;
import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.column.charset.Encoding;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/**
 * Text or bytes, as long as an earlier field says, or with no such field the rest of the record.
 *
 * @param encoding null to use the {@code encoding} option
 * @param unit the bytes that each of the counted units takes
 * @param most the most units that it has, or {@link #ANY_LENGTH}
 * @param compact whether only the units in use are stored. Otherwise it always takes the most.
 */
public record Counted(
    boolean text,
    @Nullable Reference length,
    @Nullable Encoding encoding,
    int unit,
    int most,
    boolean compact)
    implements FieldType {
  public static final int ANY_LENGTH = Words.LARGEST_ARRAY;

  /** As {@code text(n)} or {@code bytes(*)} give it. */
  public static Counted unbounded(boolean text, @Nullable Reference length) {
    return new Counted(text, length, null, 1, ANY_LENGTH, true);
  }

  /** Text or bytes of a fixed width, of which {@code length} says how many units are in use. */
  public static Counted limited(FieldType stored, Reference length, int unit, boolean compact) {
    return new Counted(
        stored instanceof Characters,
        length,
        stored instanceof Characters own ? own.encoding() : null,
        unit,
        stored.width() / unit,
        compact);
  }

  /** Whether a type can take a limit: bytes, or text that starts at its field's start. */
  public static boolean canLimit(FieldType stored) {
    return stored instanceof Bytes
        || (stored instanceof Characters own && own.padding() == Characters.Padding.SPACES);
  }

  /** The unit of a COBOL length: in PIC N and PIC G it counts characters of two bytes. */
  public static int cobolUnit(FieldType item) {
    return item instanceof Bytes || (item instanceof Characters own && own.encoding() != null)
        ? 2
        : 1;
  }

  public Counted with(@Nullable Encoding other) {
    return new Counted(text, length, other, unit, most, compact);
  }

  public Counted countedBy(@Nullable Reference other) {
    return new Counted(text, other, encoding, unit, most, compact);
  }

  /** All the stored bytes as one value, in use or not. */
  public FieldType whole() {
    return text ? new Characters(width(), encoding, Characters.Padding.SPACES) : new Bytes(width());
  }

  public Charset charset(Charset ofRecord) {
    return encoding == null ? ofRecord : encoding.charset();
  }

  @Override
  public int width() {
    return most == ANY_LENGTH ? 0 : most * unit;
  }

  @Override
  public boolean varies() {
    return compact;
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
      case MAY_BE_NULL -> true;
      case UNBOUNDED -> most == ANY_LENGTH;
      case TAKES_REST -> length == null;
      case NEVER_BAD, EXPECTS -> false;
    };
  }
}
