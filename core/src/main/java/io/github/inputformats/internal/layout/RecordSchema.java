package io.github.inputformats.internal.layout;

import io.github.inputformats.internal.column.charset.Encoding;
import io.github.inputformats.internal.column.charset.Trim;
import java.io.Serializable;
import java.nio.charset.Charset;

/**
 * A layout, with all else that decides how its records are read and written.
 *
 * @param plainSigns whether a signed digit in ASCII is written as GnuCOBOL and Micro Focus write it
 * @param assumesOccurs whether this is a copybook and the option {@code occurs} is unset, so that
 *     we only assume that unused slots are not stored
 * @param writesInitial whether a null with no {@code null} clause is written as spaces or zero
 */
public record RecordSchema(
    Layout layout,
    Encoding encoding,
    Trim trim,
    Mode mode,
    boolean fromCopybook,
    boolean lowValuesAreNull,
    boolean plainSigns,
    boolean assumesOccurs,
    boolean writesInitial)
    implements Serializable {
  /** What a bad value does. */
  public enum Mode {
    FAILFAST,
    PERMISSIVE,
    DROPMALFORMED
  }

  /** What the decoders of single values need to know. */
  public record Reading(
      Charset charset, Trim trim, boolean lowValuesAreNull, boolean fromCopybook) {}

  /** The schema of a layout that no copybook gave, such as a header's. */
  public static RecordSchema ofLayout(
      Layout layout, Encoding encoding, Trim trim, Mode mode, boolean lowValuesAreNull) {
    return new RecordSchema(
        layout, encoding, trim, mode, false, lowValuesAreNull, false, false, false);
  }

  /** The schema of a layout that stands beside these records, as their prefix does. */
  public RecordSchema beside(Layout other) {
    return new RecordSchema(
        other, encoding, trim, mode, false, lowValuesAreNull, plainSigns, false, writesInitial);
  }

  /** Whether the bytes that no field fills are written as spaces. Otherwise they are zeros. */
  public boolean padsWithSpaces() {
    return fromCopybook || layout.firstBinaryField().isEmpty();
  }

  public RecordSchema with(Mode other) {
    return new RecordSchema(
        layout,
        encoding,
        trim,
        other,
        fromCopybook,
        lowValuesAreNull,
        plainSigns,
        assumesOccurs,
        writesInitial);
  }

  public RecordSchema with(Layout other) {
    return new RecordSchema(
        other,
        encoding,
        trim,
        mode,
        fromCopybook,
        lowValuesAreNull,
        plainSigns,
        assumesOccurs,
        writesInitial);
  }

  public RecordSchema with(Encoding other) {
    return new RecordSchema(
        layout,
        other,
        trim,
        mode,
        fromCopybook,
        lowValuesAreNull,
        plainSigns,
        assumesOccurs,
        writesInitial);
  }

  public Charset charset() {
    return encoding.charset();
  }

  public Reading reading() {
    return reading(charset());
  }

  /** The same, of records whose text has been laid out in another charset. */
  public Reading reading(Charset prepared) {
    return new Reading(prepared, trim, lowValuesAreNull, fromCopybook);
  }

  public boolean hasField(String name) {
    return layout.root().fields().stream().anyMatch(field -> field.name().equalsIgnoreCase(name));
  }
}
