package io.github.inputformats.internal.layout.parse;

import io.github.inputformats.internal.layout.field.Endian;
import java.util.Optional;

/**
 * What the options say of all the fields of a layout.
 *
 * @param order the byte order of the fields that state none
 * @param packing the most that a field is aligned to, as in C's {@code #pragma pack}
 * @param compactText whether text and bytes with a {@code limit} store only what is in use
 */
public record LayoutDefaults(
    Optional<Endian> order, int packing, boolean compactText, boolean decimalComma) {
  /** The packing under which no field is padded. */
  public static final int PACKED = 1;

  /** The packing of a C compiler with no pragma, whose widest number has 16 bytes. */
  public static final int NATURAL = 16;

  public LayoutDefaults(Optional<Endian> order, int packing) {
    this(order, packing, false, false);
  }
}
