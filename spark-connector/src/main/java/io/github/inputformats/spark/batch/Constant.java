package io.github.inputformats.spark.batch;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.spark.table.SparkTypes;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** A column with one value for all the rows of a slice. */
final class Constant {
  final Column column;
  private @Nullable Object value;

  Constant(DataType type) {
    boolean isBytes = type instanceof StringType || type instanceof BinaryType;
    ColumnType stored = isBytes ? ColumnType.Scalar.BINARY : ColumnType.Scalar.BIGINT;
    column = new Column(type instanceof DecimalType ? SparkTypes.column("", type) : stored);
  }

  /** Sets the value, in the form that rows hold it. */
  void set(@Nullable Object constant) {
    value = constant instanceof UTF8String text ? text.getBytes() : constant;
  }

  void fill(int rows) {
    column.reset(rows);
    if (value == null) {
      IntStream.range(0, rows).forEach(column::setNull);
    } else if (value instanceof byte[] bytes) {
      column.bytes = bytes;
      Arrays.fill(column.ends, 0, rows, bytes.length);
    } else if (value instanceof Decimal decimal) {
      BigInteger unscaled = decimal.toJavaBigDecimal().unscaledValue();
      IntStream.range(0, rows).forEach(row -> column.setUnscaled(row, unscaled));
    } else {
      Arrays.fill(column.numbers, 0, rows, bits(value));
    }
  }

  private static long bits(Object number) {
    if (number instanceof Float single) {
      return Float.floatToRawIntBits(single);
    }
    if (number instanceof Boolean flag) {
      return flag ? 1 : 0;
    }
    return number instanceof Double real
        ? Double.doubleToRawLongBits(real)
        : ((Number) number).longValue();
  }
}
