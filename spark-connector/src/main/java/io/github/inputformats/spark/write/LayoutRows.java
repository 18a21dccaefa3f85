package io.github.inputformats.spark.write;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.format.RecordLength;
import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.encode.RecordEncoder;
import io.github.inputformats.internal.layout.encode.RecordEncoder.Ending;
import io.github.inputformats.internal.layout.encode.RowEncoder;
import io.github.inputformats.internal.layout.encode.value.Values;
import io.github.inputformats.internal.option.Options;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Rows as the records of a layout.
 *
 * @param kept the positions of the columns that the layout holds
 * @param reports the positions of {@code _corrupt_record} and {@code _errors}
 */
public record LayoutRows(
    RecordSchema schema,
    Ending ending,
    int length,
    StructOf columns,
    List<Integer> kept,
    List<Integer> reports)
    implements Serializable {
  /** Matches the layout with the given columns, except those named in {@code others}. */
  static LayoutRows of(Options options, RecordSchema schema, StructOf given, String... others) {
    return of(
        schema,
        Ending.FIXED,
        RecordLength.of(options, Optional.of(schema)),
        given,
        name -> !List.of(others).contains(name));
  }

  /** Matches the layout with the columns whose lower-case names pass the test. */
  public static LayoutRows of(
      RecordSchema schema, Ending ending, int length, StructOf given, Predicate<String> belongs) {
    LayoutRows rows = matched(schema, ending, length, given, belongs);
    rows.newEncoder();
    return rows;
  }

  /** Like {@link #of}, but leaves checking the columns' types to the caller's own encoder. */
  static LayoutRows matched(
      RecordSchema schema, Ending ending, int length, StructOf columns, Predicate<String> belongs) {
    List<String> names =
        columns.members().stream().map(member -> member.name().toLowerCase(Locale.ROOT)).toList();
    // Rows that were read as PERMISSIVE have these columns, which are no part of their records.
    List<Integer> reports =
        Stream.of(Layout.CORRUPT_RECORD, Layout.ERRORS)
            .filter(name -> names.contains(name) && !schema.hasField(name))
            .map(names::indexOf)
            .toList();
    List<Integer> kept =
        IntStream.range(0, names.size())
            .filter(i -> !reports.contains(i) && belongs.test(names.get(i)))
            .boxed()
            .toList();
    return new LayoutRows(schema, ending, length, columns, kept, reports);
  }

  private RecordEncoder newEncoder() {
    return new RecordEncoder(schema, ending, length, keptColumns());
  }

  /** An encoder for one task. It reuses the array that it returns. */
  public RowEncoder encoder() {
    UnaryOperator<Values> values = values();
    RecordEncoder encoder = newEncoder();
    return new RowEncoder(row -> encoder.encode(values.apply(row)), encoder::lastKind);
  }

  /** The columns that the layout holds. */
  StructOf keptColumns() {
    return new StructOf(kept.stream().map(columns.members()::get).toList());
  }

  /** Narrows each row to the columns that the layout holds, and refuses a row with errors. */
  UnaryOperator<Values> values() {
    int size = columns.members().size();
    int[] positions = kept.stream().mapToInt(Integer::intValue).toArray();
    boolean keepsAll = positions.length == size;
    int[] mustBeNull = reports.stream().mapToInt(Integer::intValue).toArray();
    return row -> {
      for (int report : mustBeNull) {
        if (!row.isNull(report)) {
          throw new InputException(
              "Cannot write a row whose "
                  + columns.members().get(report).name()
                  + " is not null: its bad values would become valid blanks. Keep the rows where that column is null, or mend the values and drop it.");
        }
      }
      return keepsAll ? row : row.only(positions);
    };
  }
}
