package io.github.inputformats.internal.layout.decode;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.column.charset.Trim;
import io.github.inputformats.internal.column.charset.Utf8Converter;
import java.nio.charset.Charset;

/** A text field, as trimmed UTF-8. */
final class TextDecoder extends BytesDecoder {
  private final Utf8Converter converter;
  private final String problem;

  TextDecoder(Column column, Faults.Site site, Charset charset, Trim trim) {
    super(column, site);
    converter = Utf8Converter.of(charset, trim);
    problem = "are not valid " + charset + "; set encoding, or read the field as bytes";
  }

  @Override
  void fill(Slots slots, int offset) {
    super.fill(slots, offset);
    byte[] text = slots.records.locateText(column, slots.count);
    converter.convert(
        text,
        column,
        slots.count,
        (slot, position) -> reject(slot, slots.starts[slot] + offset, problem));
  }
}
