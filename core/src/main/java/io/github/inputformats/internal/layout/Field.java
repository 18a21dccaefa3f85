package io.github.inputformats.internal.layout;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A named value at an offset in its struct.
 *
 * @param when unless this holds, the field is null and is not decoded
 * @param overlay what the alternatives of one REDEFINES share; {@link #NO_OVERLAY} for others
 */
public record Field(String name, int offset, FieldType type, @Nullable Condition when, int overlay)
    implements Serializable {
  public static final int NO_OVERLAY = 0;

  /** An overlay with a FILLER among its alternatives, which decodes whatever the bytes are. */
  public static final int OVERLAY_WITH_FILLER = -1;

  public int end() {
    return offset + type.width();
  }
}
