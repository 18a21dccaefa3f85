package io.github.inputformats.spark.write;

import io.github.inputformats.internal.format.LayoutOptions;
import io.github.inputformats.internal.format.edge.BinaryEdges;
import io.github.inputformats.internal.format.fixedlength.FixedLengthFormat;
import io.github.inputformats.internal.io.read.Storage;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.encode.RowEncoder;
import io.github.inputformats.internal.option.Option;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.spark.table.SchemaLayouts;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.types.StructType;

/** Writes fixed-length records. */
public final class FixedLengthOutput extends FileOutput {
  @Override
  public List<Option<?>> options() {
    return Option.all(super.options(), RecordWriters.OPTIONS);
  }

  @Override
  Writers prepare(
      Options given, Optional<RecordSchema> schema, StructType columns, Storage storage) {
    BinaryEdges.refuseInWrite(given);
    given.refuse(
        "in a write, whose files have any number of records", FixedLengthFormat.RECORD_COUNT);
    Options options = SchemaLayouts.forWrite(given, columns);
    RecordSchema written = schema.or(() -> LayoutOptions.schema(options, storage)).orElseThrow();
    return RecordWriters.of(
        options,
        ".bin",
        new Unframed(),
        columns,
        new RecordWriters.RecordEncoding(
            written, "", types -> new FixedEncoders(LayoutRows.of(options, written, types))));
  }

  private record Unframed() implements RecordWriters.Sinks {
    @Override
    public RecordWriters.RecordFile open(OutputStream out) {
      return new RecordWriters.RecordFile(out::write, out);
    }
  }

  private record FixedEncoders(LayoutRows rows) implements RecordWriters.Encoders {
    @Override
    public RowEncoder make() {
      return rows.encoder();
    }
  }
}
