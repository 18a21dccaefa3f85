package io.github.inputformats.spark.scan;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarMap;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * One value for a whole batch, or a struct that is never null. Spark's own class for this forgets
 * its value when it is closed, which happens after each batch.
 */
public final class ConstantVector extends ColumnVector {
  private final List<ColumnVector> members;
  private @Nullable Object value;

  public ConstantVector(DataType type, List<ColumnVector> members) {
    super(type);
    this.members = members;
    value = type instanceof StructType ? members : null;
  }

  /** Sets the value, in the form that rows hold it. */
  public void set(@Nullable Object constant) {
    value = constant;
  }

  private Number number() {
    return (Number) requireNonNull(value);
  }

  @Override
  public void close() {}

  @Override
  public boolean hasNull() {
    return value == null;
  }

  /** All of them or none; how many rows that is, only the batch knows. */
  @Override
  public int numNulls() {
    return value == null ? Integer.MAX_VALUE : 0;
  }

  @Override
  public boolean isNullAt(int row) {
    return value == null;
  }

  @Override
  public boolean getBoolean(int row) {
    return Boolean.TRUE.equals(value);
  }

  @Override
  public byte getByte(int row) {
    return number().byteValue();
  }

  @Override
  public short getShort(int row) {
    return number().shortValue();
  }

  @Override
  public int getInt(int row) {
    return number().intValue();
  }

  @Override
  public long getLong(int row) {
    return number().longValue();
  }

  @Override
  public float getFloat(int row) {
    return number().floatValue();
  }

  @Override
  public double getDouble(int row) {
    return number().doubleValue();
  }

  /** A copy, since Spark changes a decimal's precision in place. */
  @Override
  public @Nullable Decimal getDecimal(int row, int precision, int scale) {
    return value == null ? null : ((Decimal) value).clone();
  }

  @Override
  public @Nullable UTF8String getUTF8String(int row) {
    return (UTF8String) value;
  }

  @Override
  public byte @Nullable [] getBinary(int row) {
    return (byte[]) value;
  }

  @Override
  public ColumnarArray getArray(int row) {
    throw new UnsupportedOperationException("No partition column is an array");
  }

  @Override
  public ColumnarMap getMap(int row) {
    throw new UnsupportedOperationException("No partition column is a map");
  }

  @Override
  public ColumnVector getChild(int index) {
    return members.get(index);
  }
}
