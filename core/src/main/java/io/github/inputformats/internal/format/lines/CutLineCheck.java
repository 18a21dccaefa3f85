package io.github.inputformats.internal.format.lines;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.error.CorruptFileException;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.decode.LayoutDecoding;
import io.github.inputformats.internal.layout.decode.locate.FieldLocator;
import io.github.inputformats.internal.layout.decode.locate.ValuePlaces;
import io.github.inputformats.internal.layout.decode.value.TimeParser;
import io.github.inputformats.internal.layout.field.TimeForm;
import io.github.inputformats.internal.layout.field.Timed;
import io.github.inputformats.internal.scan.BlockDecoder;
import io.github.inputformats.internal.scan.RecordBlock;
import java.nio.charset.Charset;

/**
 * Refuses a last line that has no line end and stops inside a number or a time. If it were padded
 * like other short lines, that field would get a wrong value.
 */
final class CutLineCheck {
  private final PaddedLines lines;
  private final FieldLocator locator;
  private final Charset charset;
  private final BlockDecoder decoder;

  CutLineCheck(LineSettings settings) {
    lines = PaddedLines.of(settings);
    charset = settings.blockCharset();
    RecordSchema schema = requireNonNull(settings.fixedWidth()).schema();
    locator =
        new FieldLocator(schema.layout(), schema.reading(PaddedLines.paddedCharset(settings)));
    // The decoder shares the padded line, since a second copy of a very long one could fill the
    // heap.
    decoder =
        new LayoutDecoding(
                schema.alone().with(RecordSchema.Mode.PERMISSIVE),
                PaddedLines.paddedCharset(settings),
                () -> lines)
            .decoder(schema.layout().root().columnType());
  }

  /** Checks the block's only line. */
  void check(RecordBlock line) {
    int length = lines.lengthOf(line);
    if (length == 0 || (length >= lines.width && !lines.layout.isUnbounded())) {
      return;
    }
    decoder.decode(line);
    lines.align(locator);
    for (ValuePlaces.ValuePlace place : ValuePlaces.of(locator, 0, decoder.columns(), length)) {
      boolean stopsInside = place.applies() && place.start() < length && length < place.end();
      if (stopsInside && (place.type().isWrittenNumber() || mayBeCutTime(place, line))) {
        throw new CorruptFileException(
            line.path(),
            "the last line, at offset %s, has no line end and stops inside a %s, in field %s. The file is probably cut. If it is whole, end it with a line end."
                .formatted(
                    line.offset(0),
                    place.type().isWrittenNumber() ? "number" : "date or time",
                    place.name()));
      }
    }
  }

  private boolean mayBeCutTime(ValuePlaces.ValuePlace place, RecordBlock line) {
    int from = lines.advance(line, 0, line.starts()[0], place.start());
    return place.type() instanceof Timed time
        && time.form() instanceof TimeForm.Written pattern
        && TimeParser.mayBeCut(
            pattern, new String(line.bytes(), from, line.ends()[0] - from, charset).stripLeading());
  }
}
