package io.github.inputformats.spark.write;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.format.LayoutOptions;
import io.github.inputformats.internal.format.fixedlength.FixedLengthFormat;
import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.layout.encode.RecordEncoder;
import io.github.inputformats.internal.layout.encode.Values;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.spark.table.SparkTypes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Rows as the records of a layout. */
final class LayoutRows {
  private LayoutRows() {}

  static boolean hasField(Options options, String name) {
    return LayoutOptions.hasLayout(options)
        && LayoutOptions.layout(options).stream()
            .flatMap(layout -> layout.root().fields().stream())
            .anyMatch(field -> field.name().equalsIgnoreCase(name));
  }

  /** An encoder of all but the {@code others} among these columns. Its array is reused. */
  static Function<InternalRow, byte[]> encoder(
      Options options, StructType columns, String... others) {
    Optional<Layout> layout = LayoutOptions.layout(options);
    List<String> skipped = new ArrayList<>(List.of(others));
    StructField[] fields = columns.fields();
    // Rows that were read as PERMISSIVE have this column, which is no part of their records.
    int corrupt =
        hasField(options, Layout.CORRUPT_RECORD)
            ? -1
            : IntStream.range(0, fields.length)
                .filter(i -> fields[i].name().equalsIgnoreCase(Layout.CORRUPT_RECORD))
                .findFirst()
                .orElse(-1);
    if (corrupt >= 0) {
      skipped.add(Layout.CORRUPT_RECORD);
    }
    int[] kept =
        IntStream.range(0, fields.length)
            .filter(i -> skipped.stream().noneMatch(fields[i].name()::equalsIgnoreCase))
            .toArray();
    StructOf types =
        (StructOf)
            SparkTypes.column("", SparkTypes.struct(Arrays.stream(kept).mapToObj(i -> fields[i])));
    RecordEncoder encoder =
        new RecordEncoder(
            layout.orElseThrow(), FixedLengthFormat.recordLength(options, layout), types, options);
    Function<InternalRow, Values> values = RowValues.of(columns);
    return row -> {
      if (corrupt >= 0 && !row.isNullAt(corrupt)) {
        throw new InputException(
            "Cannot write a row whose "
                + Layout.CORRUPT_RECORD
                + " is not null: its bad values would become valid blanks. Keep the rows where that column is null, or mend the values and drop it.");
      }
      Values all = values.apply(row);
      return encoder.encode(
          kept.length == fields.length ? all : new Subset(all, i -> kept[i], kept.length));
    };
  }

  private record Subset(Values all, IntUnaryOperator ordinal, int size) implements Values {
    @Override
    public @Nullable Object get(int index) {
      return all.get(ordinal.applyAsInt(index));
    }
  }
}
