package io.github.inputformats.spark.functions;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.ColumnType.Scalar;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.format.record.SingleRecords;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.spark.batch.DecodedVector;
import io.github.inputformats.spark.table.SparkTypes;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Decodes binary or a string into a struct. */
record FromRecord(SingleRecords records) implements RecordFunction.Conversion {
  static final String NAME = "from_record";

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public boolean mayFail() {
    return records.schema().mode() == RecordSchema.Mode.FAILFAST;
  }

  @Override
  public DataType type() {
    return SparkTypes.struct(records.columns());
  }

  @Override
  public Function<Object, @Nullable Object> open() {
    SingleRecords.Decoder decoder = records.decoder();
    return input -> {
      boolean isRecord =
          input instanceof byte[] bytes
              ? decoder.decode(bytes, 0, bytes.length)
              : decoder.decodeLine(((UTF8String) input).getBytes());
      return isRecord ? struct(decoder.values(), 0) : null;
    };
  }

  private static InternalRow struct(List<Column> members, int slot) {
    @Nullable Object[] values = new Object[members.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = copy(members.get(i), slot);
    }
    return new GenericInternalRow(values);
  }

  /** A value as rows hold it. It must outlive the column, which the next record reuses. */
  private static @Nullable Object copy(Column column, int slot) {
    ColumnType type = column.type();
    if (column.isNull(slot)) {
      return null;
    }
    if (type instanceof Scalar scalar) {
      return scalar(column, scalar, slot);
    }
    if (type instanceof ColumnType.DecimalOf decimal) {
      return DecodedVector.decimal(column, slot, decimal.precision(), decimal.scale());
    }
    if (type instanceof StructOf) {
      return struct(column.children(), slot);
    }
    @Nullable Object[] elements = new Object[column.ends[slot] - column.starts[slot]];
    Arrays.setAll(elements, i -> copy(column.children().get(0), column.starts[slot] + i));
    return new GenericArrayData(elements);
  }

  private static Object scalar(Column column, Scalar type, int slot) {
    return switch (type) {
      case STRING -> text(column, slot);
      case INT, DATE -> column.int32(slot);
      case BIGINT, TIMESTAMP, TIMESTAMP_NTZ, INTERVAL -> column.int64(slot);
      case DOUBLE -> column.real(slot);
      case FLOAT -> Float.intBitsToFloat(column.int32(slot));
      case SMALLINT -> (short) column.numbers[slot];
      case TINYINT -> (byte) column.numbers[slot];
      case BOOLEAN -> column.numbers[slot] != 0;
      case BINARY, VOID -> column.binary(slot);
    };
  }

  private static UTF8String text(Column column, int slot) {
    int start = column.starts[slot];
    return column.giveAwayBytes()
        ? UTF8String.fromBytes(column.bytes, start, column.ends[slot] - start)
        : UTF8String.fromBytes(column.binary(slot));
  }

  @Override
  public String toString() {
    return "options";
  }
}
