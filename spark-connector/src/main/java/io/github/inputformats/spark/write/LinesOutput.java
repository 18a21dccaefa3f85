package io.github.inputformats.spark.write;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.format.LayoutOptions;
import io.github.inputformats.internal.format.edge.Edges;
import io.github.inputformats.internal.format.lines.LineEncoder;
import io.github.inputformats.internal.format.lines.LineOptions;
import io.github.inputformats.internal.format.lines.LineSettings;
import io.github.inputformats.internal.format.lines.LineWriter;
import io.github.inputformats.internal.io.compress.Compression;
import io.github.inputformats.internal.io.read.Storage;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.encode.RecordEncoder.Ending;
import io.github.inputformats.internal.layout.encode.RowEncoder;
import io.github.inputformats.internal.option.Option;
import io.github.inputformats.internal.option.Options;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;

/** Writes lines: of one string column, or of a layout's fields. */
public final class LinesOutput extends FileOutput {
  private static final Option<Boolean> FINAL_LINE_SEP =
      Option.flag("finalLineSep", "false writes no line end after a file's last line")
          .orElse("true");

  private static final String VALUE = "value";
  private static final String EXPECTED =
      "Without a layout, lines are written from one string column, value.";

  @Override
  public List<Option<?>> options() {
    return Option.all(super.options(), RecordWriters.OPTIONS, List.of(FINAL_LINE_SEP));
  }

  @Override
  Writers prepare(
      Options options, Optional<RecordSchema> schema, StructType columns, Storage storage) {
    String reason = "in a write: no header or footer is written, so reading back would lose lines";
    options.refuse(reason, Edges.HEADER, Edges.FOOTER);
    Stream.of(LineOptions.HEADER_LINES, LineOptions.FOOTER_LINES)
        .filter(edge -> options.get(edge) > 0)
        .forEach(edge -> options.refuse(reason, edge));
    LineSettings settings = LineSettings.of(options, storage);
    // This refuses a line end that cannot be written.
    new LineWriter(settings, true, OutputStream.nullOutputStream());
    if (schema.isPresent()) {
      return RecordWriters.of(
          options,
          ".txt",
          new LineFiles(settings, options.get(FINAL_LINE_SEP)),
          columns,
          new RecordWriters.RecordEncoding(schema.get(), "", types -> encoders(settings, types)));
    }
    options.refuse(
        "without a layout",
        RecordWriters.FIRST_RECORD,
        RecordWriters.LAST_RECORD,
        LayoutOptions.WRITE_NULLS);
    refuseOthers(columns, EXPECTED, VALUE);
    DataType type = columns.fields()[column(columns, VALUE, EXPECTED)].dataType();
    if (!(type instanceof StringType)) {
      throw new InputException(
          "Column value is " + type.catalogString() + ". " + EXPECTED + " Cast it.");
    }
    return new TextWriters(settings, options.get(FINAL_LINE_SEP), compression(options));
  }

  private static RecordWriters.Encoders encoders(LineSettings settings, StructOf columns) {
    LayoutRows rows =
        LayoutRows.matched(
            settings.schema().orElseThrow(),
            Ending.LAST_FIELD,
            settings.recordLimit(),
            columns,
            name -> true);
    RecordWriters.Encoders encoders = new Lines(settings, rows);
    // This refuses columns that do not suit their fields.
    encoders.make();
    return encoders;
  }

  private record LineFiles(LineSettings settings, boolean endsLastLine)
      implements RecordWriters.Sinks {
    @Override
    public RecordWriters.RecordFile open(OutputStream out) {
      LineWriter lines = new LineWriter(settings, endsLastLine, out);
      return new RecordWriters.RecordFile(lines::write, lines);
    }
  }

  private record Lines(LineSettings settings, LayoutRows rows) implements RecordWriters.Encoders {
    @Override
    public RowEncoder make() {
      LineEncoder lines = new LineEncoder(settings, rows.keptColumns());
      return new RowEncoder(rows.values().andThen(lines::encode), lines::lastKind);
    }
  }

  /** Writes one string column. */
  private record TextWriters(LineSettings settings, boolean endsLastLine, Compression codec)
      implements Writers {
    @Override
    public String extension() {
      return ".txt" + codec.extension();
    }

    @Override
    public RowWriter open(Path file, Configuration conf) throws IOException {
      LineWriter out = new LineWriter(settings, endsLastLine, create(file, codec, conf));
      return new RowWriter(row -> out.writeText(text(row)), out);
    }

    private static byte[] text(InternalRow row) {
      if (row.isNullAt(0)) {
        throw new InputException(
            "Cannot write null to field value: a line has no null. Fill it first, as with coalesce.");
      }
      return row.getUTF8String(0).getBytes();
    }
  }
}
