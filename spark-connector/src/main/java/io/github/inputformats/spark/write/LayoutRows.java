package io.github.inputformats.spark.write;

import io.github.inputformats.column.ColumnType.StructOf;
import io.github.inputformats.decode.LayoutOptions;
import io.github.inputformats.encode.RecordEncoder;
import io.github.inputformats.encode.Values;
import io.github.inputformats.fixedlength.FixedLengthBlockFormat;
import io.github.inputformats.layout.Layout;
import io.github.inputformats.option.Options;
import io.github.inputformats.spark.source.SparkTypes;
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
    // A table that is read as PERMISSIVE has this column, which is no part of its records.
    if (options.get(LayoutOptions.MODE) == LayoutOptions.Mode.PERMISSIVE) {
      skipped.add(Layout.CORRUPT_RECORD);
    }
    StructField[] fields = columns.fields();
    int[] kept =
        IntStream.range(0, fields.length)
            .filter(i -> skipped.stream().noneMatch(fields[i].name()::equalsIgnoreCase))
            .toArray();
    StructOf types =
        (StructOf)
            SparkTypes.column("", SparkTypes.struct(Arrays.stream(kept).mapToObj(i -> fields[i])));
    RecordEncoder encoder =
        new RecordEncoder(
            layout.orElseThrow(),
            FixedLengthBlockFormat.recordLength(options, layout),
            types,
            options);
    Function<InternalRow, Values> values = RowValues.of(columns);
    return row ->
        encoder.encode(
            kept.length == fields.length
                ? values.apply(row)
                : new Subset(values.apply(row), i -> kept[i], kept.length));
  }

  private record Subset(Values all, IntUnaryOperator ordinal, int size) implements Values {
    @Override
    public @Nullable Object get(int index) {
      return all.get(ordinal.applyAsInt(index));
    }
  }
}
