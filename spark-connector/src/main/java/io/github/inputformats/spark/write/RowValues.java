package io.github.inputformats.spark.write;

import io.github.inputformats.internal.layout.encode.Values;
import io.github.inputformats.spark.table.SparkTypes;
import java.util.Arrays;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** A row, struct or array of Spark's, as core's encoders take it. */
record RowValues(SpecializedGetters source, int size, IntFunction<Getter> getters)
    implements Values {
  /** Reads a value that is not null. */
  interface Getter {
    Object get(SpecializedGetters source, int index);
  }

  /** How to wrap the rows of these columns. */
  static Function<InternalRow, Values> of(StructType columns) {
    Getter[] members =
        Arrays.stream(columns.fields())
            .map(field -> getter(field.dataType()))
            .toArray(Getter[]::new);
    IntFunction<Getter> getters = index -> members[index];
    return row -> new RowValues(row, members.length, getters);
  }

  private static Getter getter(DataType type) {
    if (type instanceof StructType struct) {
      Function<InternalRow, Values> members = of(struct);
      return (source, index) -> members.apply(source.getStruct(index, struct.fields().length));
    }
    if (type instanceof ArrayType array) {
      Getter element = getter(array.elementType());
      return (source, index) -> {
        ArrayData elements = source.getArray(index);
        return new RowValues(elements, elements.numElements(), unused -> element);
      };
    }
    if (type instanceof DecimalType decimal) {
      return (source, index) ->
          source.getDecimal(index, decimal.precision(), decimal.scale()).toJavaBigDecimal();
    }
    return switch (SparkTypes.scalar(type).orElseThrow()) {
      case VOID, BOOLEAN -> SpecializedGetters::getBoolean;
      case TINYINT -> (source, index) -> (long) source.getByte(index);
      case SMALLINT -> (source, index) -> (long) source.getShort(index);
      case INT -> (source, index) -> (long) source.getInt(index);
      case BIGINT -> SpecializedGetters::getLong;
      case FLOAT -> SpecializedGetters::getFloat;
      case DOUBLE -> SpecializedGetters::getDouble;
      case STRING -> (source, index) -> source.getUTF8String(index).getBytes();
      case BINARY -> SpecializedGetters::getBinary;
    };
  }

  @Override
  public @Nullable Object get(int index) {
    return source.isNullAt(index) ? null : getters.apply(index).get(source, index);
  }
}
