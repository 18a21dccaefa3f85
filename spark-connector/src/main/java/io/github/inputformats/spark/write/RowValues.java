package io.github.inputformats.spark.write;

import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.layout.encode.value.Value;
import io.github.inputformats.internal.layout.encode.value.Values;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;

/** A row, struct or array of Spark's, as core's encoders take it. */
public record RowValues(SpecializedGetters source, int size) implements Values {
  @Override
  public boolean isNull(int index) {
    return source.isNullAt(index);
  }

  /**
   * The commonest types are read here, in a method that is small enough for the JIT compiler to
   * inline.
   */
  @Override
  public void read(int index, Value into) {
    ColumnType type = into.type;
    if (source.isNullAt(index)) {
      into.setNull();
    } else if (type == ColumnType.Scalar.STRING) {
      readText(source.getUTF8String(index), into);
    } else if (type == ColumnType.Scalar.INT) {
      into.setNumber(source.getInt(index), 0);
    } else if (type == ColumnType.Scalar.BIGINT) {
      into.setNumber(source.getLong(index), 0);
    } else if (type == ColumnType.Scalar.DOUBLE) {
      into.setDouble(source.getDouble(index));
    } else {
      readOther(index, type, into);
    }
  }

  private void readOther(int index, ColumnType type, Value into) {
    if (type instanceof ColumnType.Scalar scalar) {
      readScalar(index, scalar, into);
    } else if (type instanceof ColumnType.DecimalOf decimal) {
      Decimal value = source.getDecimal(index, decimal.precision(), decimal.scale());
      if (decimal.precision() <= ColumnType.LONG_DIGITS) {
        into.setNumber(value.toUnscaledLong(), value.scale());
      } else {
        into.setNumber(value.toJavaBigDecimal());
      }
    } else if (type instanceof StructOf struct) {
      int members = struct.members().size();
      into.setParts(new RowValues(source.getStruct(index, members), members));
    } else {
      ArrayData elements = source.getArray(index);
      into.setParts(new RowValues(elements, elements.numElements()));
    }
  }

  private static void readText(UTF8String text, Value into) {
    if (text.getBaseObject() instanceof byte[] base) {
      into.setBytes(base, (int) text.getBaseOffset() - Platform.BYTE_ARRAY_OFFSET, text.numBytes());
    } else {
      into.set(text.getBytes());
    }
  }

  private void readScalar(int index, ColumnType.Scalar type, Value into) {
    switch (type) {
      case DATE -> into.setNumber(source.getInt(index), 0);
      case TIMESTAMP, TIMESTAMP_NTZ, INTERVAL -> into.setNumber(source.getLong(index), 0);
      case FLOAT -> into.setFloat(source.getFloat(index));
      case SMALLINT -> into.setNumber(source.getShort(index), 0);
      case TINYINT -> into.setNumber(source.getByte(index), 0);
      case BOOLEAN -> into.setNumber(source.getBoolean(index) ? 1 : 0, 0);
      case BINARY -> into.set(source.getBinary(index));
      default -> throw new IllegalArgumentException(type + " is read by the method read");
    }
  }
}
