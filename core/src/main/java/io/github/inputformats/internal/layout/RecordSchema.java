package io.github.inputformats.internal.layout;

import io.github.inputformats.internal.column.charset.Encoding;
import io.github.inputformats.internal.column.charset.Trim;
import java.io.Serializable;
import java.nio.charset.Charset;

/** A layout, with all else that decides how its records are read and written. */
public record RecordSchema(
    Layout layout, Encoding encoding, Trim trim, Mode mode, boolean fromCopybook)
    implements Serializable {
  /** What a bad value does. */
  public enum Mode {
    FAILFAST,
    PERMISSIVE,
    DROPMALFORMED
  }

  public RecordSchema with(Mode other) {
    return new RecordSchema(layout, encoding, trim, other, fromCopybook);
  }

  public RecordSchema with(Layout other) {
    return new RecordSchema(other, encoding, trim, mode, fromCopybook);
  }

  public Charset charset() {
    return encoding.charset();
  }

  public boolean hasField(String name) {
    return layout.root().fields().stream().anyMatch(field -> field.name().equalsIgnoreCase(name));
  }
}
