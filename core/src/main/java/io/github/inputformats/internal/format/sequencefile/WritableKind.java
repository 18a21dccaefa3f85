package io.github.inputformats.internal.format.sequencefile;

import io.github.inputformats.internal.column.ColumnType.Scalar;
import java.util.Arrays;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.ByteWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.ShortWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.VIntWritable;
import org.apache.hadoop.io.VLongWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableUtils;

/** Hadoop's own scalar Writables, whose bytes we can read without instantiating anything. */
public enum WritableKind {
  NULL(NullWritable.class, Scalar.VOID, 0),
  BOOLEAN(BooleanWritable.class, Scalar.BOOLEAN, 1),
  BYTE(ByteWritable.class, Scalar.TINYINT, 1),
  SHORT(ShortWritable.class, Scalar.SMALLINT, 2),
  INT(IntWritable.class, Scalar.INT, 4),
  LONG(LongWritable.class, Scalar.BIGINT, 8),
  FLOAT(FloatWritable.class, Scalar.FLOAT, 4),
  DOUBLE(DoubleWritable.class, Scalar.DOUBLE, 8),
  VARIABLE_INT(VIntWritable.class, Scalar.INT, -1),
  VARIABLE_LONG(VLongWritable.class, Scalar.BIGINT, -1),
  TEXT(Text.class, Scalar.STRING, -1),
  BYTES(BytesWritable.class, Scalar.BINARY, -1),
  /** Any other class, which stays serialized. */
  OTHER(Writable.class, Scalar.BINARY, -1);

  static final int MALFORMED = -1;

  private final Class<? extends Writable> type;
  private final Scalar columnType;
  private final int width;

  WritableKind(Class<? extends Writable> type, Scalar columnType, int width) {
    this.type = type;
    this.columnType = columnType;
    this.width = width;
  }

  public static WritableKind of(String className) {
    return Arrays.stream(values())
        .filter(kind -> kind.type.getName().equals(className))
        .findFirst()
        .orElse(OTHER);
  }

  public Class<? extends Writable> type() {
    return type;
  }

  public Scalar columnType() {
    return columnType;
  }

  /** Where the content starts in a serialized value, past any length; or {@link #MALFORMED}. */
  int contentStart(byte[] bytes, int start, int end) {
    int length = end - start;
    if (this == OTHER || width >= 0) {
      return this == OTHER || length == width ? start : MALFORMED;
    }
    if (this == BYTES) {
      return length >= Integer.BYTES
              && VarInts.bigEndian(bytes, start, Integer.BYTES) == length - Integer.BYTES
          ? start + Integer.BYTES
          : MALFORMED;
    }
    int size = length == 0 ? 1 : WritableUtils.decodeVIntSize(bytes[start]);
    if (size > length) {
      return MALFORMED;
    }
    long number = VarInts.read(bytes, start);
    if (this == TEXT) {
      return number == length - size ? start + size : MALFORMED;
    }
    return size == length && (this == VARIABLE_LONG || number == (int) number) ? start : MALFORMED;
  }

  /** A well-formed number, as a column stores it. */
  long number(byte[] bytes, int start) {
    return width < 0 ? VarInts.read(bytes, start) : VarInts.bigEndian(bytes, start, width);
  }
}
