package io.github.inputformats.spark.functions;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.encode.FlatRows;
import io.github.inputformats.internal.layout.encode.RecordEncoder;
import io.github.inputformats.internal.layout.encode.RowEncoder;
import io.github.inputformats.internal.layout.encode.value.Values;
import io.github.inputformats.internal.option.Redact;
import io.github.inputformats.spark.write.LayoutRows;
import io.github.inputformats.spark.write.RowValues;
import java.util.Arrays;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** Encodes a struct of these members as binary. */
record ToRecord(Redact redact, StructOf members, LayoutRows rows)
    implements RecordFunction.Conversion {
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
    FlatRows flat =
        rows.schema().has(RecordSchema.Rule.FLATTENS) ? new FlatRows(rows.schema(), members) : null;
    int size = members.members().size();
    boolean reusesBytes = rows.ending() == RecordEncoder.Ending.FIXED;
    return struct -> {
      try {
        Values values = new RowValues((InternalRow) struct, size);
        byte[] record =
            flat == null ? encoder.encode(values) : flat.encode(values, encoder.records());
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
