package io.github.inputformats.spark.functions;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.layout.encode.RecordEncoder;
import io.github.inputformats.internal.layout.encode.RowEncoder;
import io.github.inputformats.internal.option.Redact;
import io.github.inputformats.spark.write.LayoutRows;
import io.github.inputformats.spark.write.RowValues;
import java.util.Arrays;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** Encodes a struct as binary. */
record ToRecord(Redact redact, LayoutRows rows) implements RecordFunction.Conversion {
  static final String NAME = "to_record";

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public boolean mayFail() {
    return true;
  }

  @Override
  public DataType type() {
    return DataTypes.BinaryType;
  }

  @Override
  public Function<Object, @Nullable Object> open() {
    RowEncoder encoder = rows.encoder();
    int size = rows.columns().members().size();
    boolean reusesBytes = rows.ending() == RecordEncoder.Ending.FIXED;
    return struct -> {
      try {
        byte[] record = encoder.encode(new RowValues((InternalRow) struct, size));
        return reusesBytes ? Arrays.copyOf(record, rows.length()) : record;
      } catch (InputException e) {
        throw redact.from(e);
      }
    };
  }

  @Override
  public String toString() {
    return "options";
  }
}
