package io.github.inputformats.internal.layout;

import io.github.inputformats.internal.column.charset.Encoding;
import io.github.inputformats.internal.column.charset.Trim;
import java.io.Serializable;
import java.nio.charset.Charset;

/**
 * A layout, with all else that decides how its records are read and written.
 *
 * @param plainSigns whether a signed digit in ASCII is written as GnuCOBOL and Micro Focus write it
 */
public record RecordSchema(
    Layout layout,
    Encoding encoding,
    Trim trim,
    Mode mode,
    boolean fromCopybook,
    boolean lowValuesAreNull,
    boolean plainSigns)
    implements Serializable {
  /** What a bad value does. */
  public enum Mode {
    FAILFAST,
    PERMISSIVE,
    DROPMALFORMED
  }

  /** What the decoders of single values need to know. */
  public record Reading(Charset charset, Trim trim, boolean lowValuesAreNull) {}

  public RecordSchema with(Mode other) {
    return new RecordSchema(
        layout, encoding, trim, other, fromCopybook, lowValuesAreNull, plainSigns);
  }

  public RecordSchema with(Layout other) {
    return new RecordSchema(
        other, encoding, trim, mode, fromCopybook, lowValuesAreNull, plainSigns);
  }

  public RecordSchema with(Encoding other) {
    return new RecordSchema(layout, other, trim, mode, fromCopybook, lowValuesAreNull, plainSigns);
  }

  public Charset charset() {
    return encoding.charset();
  }

  public Reading reading() {
    return reading(charset());
  }

  /** The same, of records whose text has been laid out in another charset. */
  public Reading reading(Charset laid) {
    return new Reading(laid, trim, lowValuesAreNull);
  }

  public boolean hasField(String name) {
    return layout.root().fields().stream().anyMatch(field -> field.name().equalsIgnoreCase(name));
  }
}
