package io.github.inputformats.internal.layout.decode;

import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.column.match.Condition;
import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.decode.locate.FieldLocator;
import io.github.inputformats.internal.layout.decode.locate.ValuePlaces;
import io.github.inputformats.internal.layout.decode.slot.PreparedRecords;
import io.github.inputformats.internal.layout.field.Repeated;
import io.github.inputformats.internal.message.Messages;
import io.github.inputformats.internal.scan.RecordBlock;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decodes one record alone, with nothing carried from those before, and says where each value lies.
 */
final class RecordInspection {
  private final RecordSchema schema;
  private final RecordSchema.Reading reading;
  private final PreparedRecords records;
  private final RecordBlock block;

  RecordInspection(
      RecordSchema schema,
      RecordSchema.Reading reading,
      PreparedRecords records,
      RecordBlock block) {
    this.schema = schema.alone();
    this.reading = reading;
    this.records = records;
    this.block = block;
  }

  /** The record's values, each with its bytes and any problem. A blank line has none. */
  List<InspectedValue> values() {
    StructOf fields = schema.layout().root().columnType();
    boolean hasErrors = !schema.hasField(Layout.ERRORS);
    LayoutDecoder decoder =
        new LayoutDecoder(
            schema,
            hasErrors ? fields.and(StructOf.of(LayoutDecoding.ERRORS)) : fields,
            Condition.always(),
            reading,
            records);
    if (decoder.decode(block) == 0) {
      return List.of();
    }
    List<ErrorsColumn.ErrorItem> errors = new ArrayList<>(decoder.errorsOf(0));
    int start = records.starts()[0];
    FieldLocator locator = new FieldLocator(schema.layout(), reading);
    locator.cursor.lay(records, records.endOfFirst(block, schema.layout().width()));
    List<InspectedValue> values = new ArrayList<>();
    for (ValuePlaces.ValuePlace place :
        ValuePlaces.of(locator, start, decoder.columns(), InspectedValue.ELEMENTS_SHOWN)) {
      String problem = takeProblem(errors, place.name());
      if (problem != null || isShown(place)) {
        values.add(
            new InspectedValue(
                place.name(),
                place.start() - start,
                place.end() - place.start(),
                place.type(),
                hex(place),
                place.value(),
                problem));
      }
    }
    long first = records.excerpt(block, 0, start, 0).offset();
    for (ErrorsColumn.ErrorItem error : errors) {
      values.add(
          new InspectedValue(
              error.field(),
              (int) (error.offset() - first),
              error.bytes().length,
              null,
              Messages.plainHex(error.bytes(), 0, error.bytes().length),
              null,
              error.problem()));
    }
    return values;
  }

  /**
   * An array gets its own entry only if it is empty, or longer than the elements that are listed.
   * Otherwise those show its length.
   */
  private static boolean isShown(ValuePlaces.ValuePlace place) {
    if (place.type() instanceof Repeated && place.value() instanceof Integer length) {
      return length == 0 || length > InspectedValue.ELEMENTS_SHOWN;
    }
    return place.applies();
  }

  private static @Nullable String takeProblem(List<ErrorsColumn.ErrorItem> errors, String field) {
    for (int i = 0; i < errors.size(); i++) {
      if (field.equals(errors.get(i).field())) {
        return errors.remove(i).problem();
      }
    }
    return null;
  }

  private String hex(ValuePlaces.ValuePlace place) {
    PreparedRecords.Excerpt stored =
        records.excerpt(block, 0, place.start(), place.end() - place.start());
    int end = block.ends()[0];
    return Messages.plainHex(
        stored.bytes(), Math.min(stored.from(), end), Math.min(stored.to(), end));
  }
}
