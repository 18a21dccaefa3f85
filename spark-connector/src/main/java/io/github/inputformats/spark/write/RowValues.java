package io.github.inputformats.spark.write;

import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.column.Times;
import io.github.inputformats.internal.layout.encode.LentValue;
import io.github.inputformats.internal.layout.encode.SmallDecimal;
import io.github.inputformats.internal.layout.encode.Values;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** A row, struct or array of Spark's, as core's encoders take it. */
record RowValues(SpecializedGetters source, int size, ColumnType type) implements Values {
  @Override
  public @Nullable Object get(int index) {
    return source.isNullAt(index) ? null : value(source, index, typeAt(index));
  }

  private ColumnType typeAt(int index) {
    return type instanceof StructOf struct
        ? struct.members().get(index).type()
        : ((ColumnType.ArrayOf) type).element();
  }

  @Override
  public boolean lend(int index, LentValue to) {
    ColumnType held = to.type;
    if (source.isNullAt(index)) {
      return false;
    } else if (held == ColumnType.Scalar.STRING) {
      return lendText(source.getUTF8String(index), to);
    } else if (held == ColumnType.Scalar.INT) {
      to.setNumber(source.getInt(index), 0);
    } else if (held == ColumnType.Scalar.BIGINT) {
      to.setNumber(source.getLong(index), 0);
    } else if (held instanceof ColumnType.DecimalOf decimal
        && decimal.precision() <= ColumnType.LONG_DIGITS) {
      Decimal value = source.getDecimal(index, decimal.precision(), decimal.scale());
      to.setNumber(value.toUnscaledLong(), value.scale());
    } else {
      return false;
    }
    return true;
  }

  private static boolean lendText(UTF8String text, LentValue to) {
    if (text.getBaseObject() instanceof byte[] base) {
      to.setText(base, (int) text.getBaseOffset() - Platform.BYTE_ARRAY_OFFSET, text.numBytes());
      return true;
    }
    return false;
  }

  /** A value that is not null. Testing its type here costs less than a lambda for each column. */
  static Object value(SpecializedGetters source, int index, ColumnType type) {
    if (type instanceof ColumnType.Scalar scalar) {
      return scalar(source, index, scalar);
    }
    if (type instanceof ColumnType.DecimalOf decimal) {
      Decimal value = source.getDecimal(index, decimal.precision(), decimal.scale());
      return decimal.precision() <= ColumnType.LONG_DIGITS
          ? new SmallDecimal(value.toUnscaledLong(), value.scale())
          : value.toJavaBigDecimal();
    }
    if (type instanceof StructOf struct) {
      int size = struct.members().size();
      return new RowValues(source.getStruct(index, size), size, type);
    }
    ArrayData elements = source.getArray(index);
    return new RowValues(elements, elements.numElements(), type);
  }

  private static Object scalar(SpecializedGetters source, int index, ColumnType.Scalar type) {
    return switch (type) {
      case VOID, BOOLEAN -> source.getBoolean(index);
      case TINYINT -> (long) source.getByte(index);
      case SMALLINT -> (long) source.getShort(index);
      case INT -> (long) source.getInt(index);
      case BIGINT -> source.getLong(index);
      case FLOAT -> source.getFloat(index);
      case DOUBLE -> source.getDouble(index);
      case STRING -> source.getUTF8String(index).getBytes();
      case BINARY -> source.getBinary(index);
      case DATE -> Times.value(type, source.getInt(index));
      case TIMESTAMP, TIMESTAMP_NTZ, INTERVAL -> Times.value(type, source.getLong(index));
    };
  }
}
