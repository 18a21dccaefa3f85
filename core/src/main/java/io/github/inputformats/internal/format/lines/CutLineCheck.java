package io.github.inputformats.internal.format.lines;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.error.CorruptFileException;
import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.layout.Field;
import io.github.inputformats.internal.layout.FieldBounds;
import io.github.inputformats.internal.layout.FieldType;
import io.github.inputformats.internal.layout.FieldType.Display;
import io.github.inputformats.internal.layout.FieldType.Group;
import io.github.inputformats.internal.layout.FieldType.Repeated;
import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.scan.BlockDecoder;
import io.github.inputformats.internal.scan.RecordBlock;
import java.util.List;
import java.util.Optional;

/**
 * Refuses a last line that has no line end and stops inside a number. Padded like any short line,
 * it would give a smaller number.
 */
final class CutLineCheck {
  private final Layout layout;
  private final PaddedLines lines;
  private final BlockDecoder decoder;
  private final FieldBounds fields;

  CutLineCheck(LineSettings settings) {
    RecordSchema schema = requireNonNull(settings.fixedWidth()).schema();
    layout = schema.layout();
    lines = PaddedLines.of(settings);
    fields = new FieldBounds(layout, layout.width());
    decoder =
        PaddedLines.decoding(settings, schema.with(RecordSchema.Mode.PERMISSIVE))
            .decoder(layout.root().columnType());
  }

  /** Checks the block's only line. */
  void check(RecordBlock line) {
    int length = lines.lengthOf(line);
    if (!fields.isInsideNumber(length)) {
      return;
    }

    decoder.decode(line);
    Optional<String> number = numberAround(layout.root(), length, decoder.columns(), 0);
    if (number.isPresent()) {
      throw new CorruptFileException(
          line.path(),
          "the last line, at offset "
              + line.offset(0)
              + ", has no line end and stops inside a number, in field "
              + number.get()
              + ". The file is probably cut. If it is whole, end it with a line end.");
    }
  }

  /** The number that an offset lies inside, among the fields that apply to this line. */
  private static Optional<String> numberAround(
      Group group, int offset, List<Column> columns, int slot) {
    for (int i = 0; i < group.fields().size(); i++) {
      Field field = group.fields().get(i);
      boolean applies =
          !columns.get(i).isNull(slot)
              || (field.when() == null && field.overlay() == Field.NO_OVERLAY);
      if (applies
          && offset > field.offset()
          && offset < field.end()
          && holdsNumber(field.type(), offset - field.offset(), columns.get(i), slot)) {
        return Optional.of(field.name());
      }
    }
    return Optional.empty();
  }

  private static boolean holdsNumber(FieldType type, int offset, Column column, int slot) {
    if (type instanceof Repeated array) {
      int element = column.starts[slot] + offset / array.element().width();
      int within = offset % array.element().width();
      return element < column.ends[slot]
          && within > 0
          && holdsNumber(array.element(), within, column.children().get(0), element);
    }
    return type instanceof Group group
        ? numberAround(group, offset, column.children(), slot).isPresent()
        : type instanceof Display;
  }
}
