package io.github.inputformats.internal.layout;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A value at an offset in its struct. Once a field varies in size, those after it move. So an
 * offset counts from a mark: mark 0 is the struct's start, and each other mark is where some fields
 * end.
 *
 * @param name empty if the field is skipped
 * @param when unless this holds, the field is null and is not decoded
 * @param overlay what the alternatives of one REDEFINES share; {@link #NO_OVERLAY} for others
 * @param after the mark that the offset counts from
 * @param sets the mark that lies at or past this field's end; 0 for none
 */
public record Field(
    String name,
    int offset,
    FieldType type,
    @Nullable Condition when,
    int overlay,
    int after,
    int sets)
    implements Serializable {
  public static final int NO_OVERLAY = 0;

  /** An overlay with a FILLER among its alternatives, which decodes whatever the bytes are. */
  public static final int OVERLAY_WITH_FILLER = -1;

  public int end() {
    return offset + type.width();
  }

  public Field movedBy(int bytes) {
    return new Field(name, offset + bytes, type, when, overlay, after, sets);
  }

  /** Where it starts, given its struct's marks. */
  public long start(long[] marks) {
    return marks[after] + offset;
  }

  /** Notes among its struct's marks that it ends here. */
  public void endsAt(long end, long[] marks) {
    if (sets > 0) {
      marks[sets] = Math.max(marks[sets], end);
    }
  }
}
