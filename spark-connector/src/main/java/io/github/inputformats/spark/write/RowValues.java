package io.github.inputformats.spark.write;

import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.column.Times;
import io.github.inputformats.internal.layout.encode.SmallDecimal;
import io.github.inputformats.internal.layout.encode.Values;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.types.Decimal;
import org.jspecify.annotations.Nullable;

/** A row, struct or array of Spark's, as core's encoders take it. */
record RowValues(SpecializedGetters source, int size, IntFunction<Getter> getters)
    implements Values {
  /** Reads a value that is not null. */
  interface Getter {
    Object get(SpecializedGetters source, int index);
  }

  /** How to wrap the rows of these columns. */
  static Function<InternalRow, Values> of(StructOf columns) {
    Getter[] members =
        columns.members().stream().map(member -> getter(member.type())).toArray(Getter[]::new);
    IntFunction<Getter> getters = index -> members[index];
    return row -> new RowValues(row, members.length, getters);
  }

  static Getter getter(ColumnType type) {
    if (type instanceof StructOf struct) {
      Function<InternalRow, Values> members = of(struct);
      return (source, index) -> members.apply(source.getStruct(index, struct.members().size()));
    }
    if (type instanceof ColumnType.ArrayOf array) {
      Getter element = getter(array.element());
      return (source, index) -> {
        ArrayData elements = source.getArray(index);
        return new RowValues(elements, elements.numElements(), unused -> element);
      };
    }
    if (type instanceof ColumnType.DecimalOf decimal) {
      int precision = decimal.precision();
      int scale = decimal.scale();
      return (source, index) -> {
        Decimal value = source.getDecimal(index, precision, scale);
        return precision <= ColumnType.LONG_DIGITS
            ? new SmallDecimal(value.toUnscaledLong(), value.scale())
            : value.toJavaBigDecimal();
      };
    }
    return switch ((ColumnType.Scalar) type) {
      case VOID, BOOLEAN -> SpecializedGetters::getBoolean;
      case TINYINT -> (source, index) -> (long) source.getByte(index);
      case SMALLINT -> (source, index) -> (long) source.getShort(index);
      case INT -> (source, index) -> (long) source.getInt(index);
      case BIGINT -> SpecializedGetters::getLong;
      case FLOAT -> SpecializedGetters::getFloat;
      case DOUBLE -> SpecializedGetters::getDouble;
      case STRING -> (source, index) -> source.getUTF8String(index).getBytes();
      case BINARY -> SpecializedGetters::getBinary;
      case DATE -> (source, index) -> Times.value(type, source.getInt(index));
      case TIMESTAMP, TIMESTAMP_NTZ, INTERVAL ->
          (source, index) -> Times.value(type, source.getLong(index));
    };
  }

  @Override
  public @Nullable Object get(int index) {
    return source.isNullAt(index) ? null : getters.apply(index).get(source, index);
  }
}
