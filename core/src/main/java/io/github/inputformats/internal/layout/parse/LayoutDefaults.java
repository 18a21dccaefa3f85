package io.github.inputformats.internal.layout.parse;

import io.github.inputformats.internal.layout.field.Endian;
import java.util.Optional;

/**
 * What the options say of all the fields of a layout.
 *
 * @param order the byte order of the fields that state none
 * @param packing the most that a field is aligned to, as in C's {@code #pragma pack}
 */
public record LayoutDefaults(Optional<Endian> order, int packing) {
  /** The packing under which no field is padded. */
  public static final int PACKED = 1;

  /** The packing of a C compiler with no pragma, whose widest number has 16 bytes. */
  public static final int NATURAL = 16;
}
