package io.github.inputformats.internal.layout.decode;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.RecordSchema.Reading;
import io.github.inputformats.internal.layout.decode.ErrorsColumn.ErrorItem;
import io.github.inputformats.internal.layout.decode.slot.BadValue;
import io.github.inputformats.internal.layout.decode.slot.Faults;
import io.github.inputformats.internal.layout.decode.slot.PreparedRecords;
import io.github.inputformats.internal.scan.RecordBlock;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BinaryOperator;

/** Turns a row's faults into an error, or into the items of {@code _errors}. */
final class FaultReports {
  private final Layout layout;
  private final CheckedRecords checked;
  private final PreparedRecords records;
  private final BadValues badValues;

  FaultReports(RecordSchema schema, Reading reading, CheckedRecords checked) {
    this.checked = checked;
    layout = schema.layout();
    records = checked.records;
    badValues = new BadValues(schema, records.excerptCharset(reading.charset()));
  }

  List<ErrorItem> list(RecordBlock block, int row, List<BadValue> values) {
    List<ErrorItem> items = new ArrayList<>();
    int position = Integer.MIN_VALUE;
    boolean areDistinct = true;
    for (BadValue value : values) {
      areDistinct &= value.position() > position && !value.inherited();
      position = value.position();
    }
    for (int i = 0;
        i < (areDistinct ? Math.min(BadValue.MOST, values.size()) : values.size());
        i++) {
      items.add(item(block, row, values.get(i)));
    }
    List<ErrorItem> distinct = areDistinct ? items : merged(items, values);
    distinct.sort(Comparator.comparingLong(ErrorItem::offset));
    return distinct.subList(0, Math.min(BadValue.MOST, distinct.size()));
  }

  private ErrorItem item(RecordBlock block, int row, BadValue value) {
    PreparedRecords.Excerpt excerpt =
        records.excerpt(
            block, checked.rowAt(value.position(), row), value.position(), value.width());
    String path =
        value.subject() == null ? value.path() : "." + value.subject().pathIn(layout.root());
    return new ErrorItem(
        path.isEmpty() ? null : path.substring(1),
        excerpt.offset(),
        excerpt.copy(),
        "The bytes " + value.problem() + ".");
  }

  /**
   * Merges items by the last part of the field's path and its position, since a carried field's
   * condition reports only that part. The longer path is kept.
   */
  private static List<ErrorItem> merged(List<ErrorItem> items, List<BadValue> values) {
    Map<List<Object>, ErrorItem> distinct = new LinkedHashMap<>();
    for (int i = 0; i < items.size(); i++) {
      String path = Objects.requireNonNullElse(items.get(i).field(), "");
      distinct.merge(
          List.of(path.substring(path.lastIndexOf('.') + 1), values.get(i).position()),
          items.get(i),
          BinaryOperator.maxBy(
              Comparator.comparingInt(item -> String.valueOf(item.field()).length())));
    }
    return new ArrayList<>(distinct.values());
  }

  InputException error(RecordBlock block, int ownRow, Faults faults, int slot) {
    int row = checked.rowAt(faults.position(slot), ownRow);
    Faults.Site site = faults.site(slot);
    PreparedRecords.Excerpt excerpt =
        records.excerpt(block, row, faults.position(slot), site.width());
    return badValues.error(
        block.path(),
        block.offset(records.recordOf(row)),
        site.name(),
        excerpt,
        faults.problem(slot));
  }
}
