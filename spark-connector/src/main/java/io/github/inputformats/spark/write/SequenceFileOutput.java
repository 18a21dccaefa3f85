package io.github.inputformats.spark.write;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.column.charset.Encodings;
import io.github.inputformats.internal.format.LayoutOptions;
import io.github.inputformats.internal.format.RecordLength;
import io.github.inputformats.internal.format.sequencefile.SequenceFileFormat;
import io.github.inputformats.internal.format.sequencefile.SequenceFileWriters;
import io.github.inputformats.internal.format.sequencefile.WritableKind;
import io.github.inputformats.internal.format.sequencefile.Writables;
import io.github.inputformats.internal.io.compress.Compression;
import io.github.inputformats.internal.io.read.Storage;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.encode.FileEncoder;
import io.github.inputformats.internal.option.Option;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.spark.table.SparkTypes;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Writable;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;

/** Writes SequenceFiles, through Hadoop's own writer. */
public final class SequenceFileOutput extends FileOutput {
  private static final String KEY = "key";
  private static final String VALUE = "value";
  private static final String EXPECTED =
      "A SequenceFile is written from the columns key and value.";
  private static final Option<Unit> COMPRESSION_TYPE =
      Option.choice("compressionType", "what is compressed at a time: block or record", Unit.class)
          .orElse("block");

  private enum Unit {
    BLOCK,
    RECORD
  }

  @Override
  public List<Option<?>> options() {
    return Option.all(
        super.options(), List.of(COMPRESSION_TYPE, NamedFile.OPTION, LayoutOptions.WRITE_NULLS));
  }

  @Override
  boolean stores(Optional<RecordSchema> schema, String column) {
    return column.equalsIgnoreCase(KEY)
        || schema.map(known -> known.hasColumn(column)).orElse(column.equalsIgnoreCase(VALUE));
  }

  @Override
  Writers prepare(
      Options options, Optional<RecordSchema> schema, StructType columns, Storage storage) {
    if (options.get(SequenceFileFormat.AS) != SequenceFileFormat.As.TYPED) {
      options.refuse(
          "in a write, where the columns' types choose the Writables", SequenceFileFormat.AS);
    }
    if (schema.isEmpty()) {
      options.refuse(
          "in a write without a layout",
          Encodings.OPTION,
          RecordLength.OPTION,
          LayoutOptions.WRITE_NULLS);
      refuseOthers(columns, EXPECTED, KEY, VALUE);
    }
    ValueSource values =
        schema
            .<ValueSource>map(known -> Encoded.of(options, known, SparkTypes.columns(columns)))
            .orElseGet(() -> Plain.of(columns, VALUE));
    return new PairWriters(
        Plain.of(columns, KEY),
        values, // The codec is inside the file, so the file's name says nothing of it.
        compression(options.without(NamedFile.OPTION)),
        options.get(COMPRESSION_TYPE));
  }

  /** Takes a pair's value, in the form that {@link WritableKind#set} takes. */
  private interface ValueSink {
    void append(Object value) throws IOException;
  }

  /** Where the values of a row's pairs come from. Under {@code nest}, a row has several. */
  private interface ValueSource extends Serializable {
    WritableKind kind();

    RowWriter open(ValueSink sink);

    default boolean needsRows() {
      return false;
    }
  }

  private record Plain(String name, int position, WritableKind kind) implements ValueSource {
    static Plain of(StructType columns, String name) {
      int position = column(columns, name, EXPECTED);
      DataType type = columns.fields()[position].dataType();
      return new Plain(
          name,
          position,
          WritableKind.holding(
              SparkTypes.writable(type)
                  .orElseThrow(
                      () ->
                          new InputException(
                              "Column %s is %s, which has no Writable. Cast it to a boolean, a number other than decimal, string or binary."
                                  .formatted(name, type.catalogString())))));
    }

    @Override
    public RowWriter open(ValueSink sink) {
      return new RowWriter(row -> sink.append(value(row)), () -> {});
    }

    Object value(InternalRow row) {
      if (kind == WritableKind.NULL) {
        return NullWritable.get();
      }
      if (row.isNullAt(position)) {
        throw new InputException(
            "Cannot write null to field %s: a %s has no null. Fill it first, as with coalesce."
                .formatted(name, kind.type().getSimpleName()));
      }
      return switch (kind.columnType()) {
        case BOOLEAN -> row.getBoolean(position);
        case TINYINT -> (long) row.getByte(position);
        case SMALLINT -> (long) row.getShort(position);
        case INT -> (long) row.getInt(position);
        case BIGINT -> row.getLong(position);
        case FLOAT -> row.getFloat(position);
        case DOUBLE -> row.getDouble(position);
        case STRING -> row.getUTF8String(position).getBytes();
        default -> row.getBinary(position);
      };
    }
  }

  private record Encoded(StructOf columns, LayoutRows rows, boolean needsRows)
      implements ValueSource {
    static Encoded of(Options options, RecordSchema schema, StructOf columns) {
      return new Encoded(
          columns,
          LayoutRows.of(options, schema, FileEncoder.recordColumns(schema, columns), KEY),
          RecordWriters.needsRows(options, schema));
    }

    @Override
    public WritableKind kind() {
      return WritableKind.BYTES;
    }

    @Override
    public RowWriter open(ValueSink sink) {
      FileEncoder records =
          new FileEncoder(rows.schema(), columns, rows.encoder(), List.of(), sink::append);
      return new RowWriter(
          row -> records.write(new RowValues(row, row.numFields())), records::finish);
    }
  }

  private record PairWriters(Plain key, ValueSource value, Compression codec, Unit unit)
      implements Writers {
    @Override
    public boolean needsRows() {
      return value.needsRows();
    }

    @Override
    public String extension() {
      return ".seq";
    }

    @Override
    public RowWriter open(Path file, Configuration conf) throws IOException {
      Writable reusedKey = writable(key.kind());
      Writable reusedValue = writable(value.kind());
      OutputStream out = create(file, Compression.NONE, conf);
      SequenceFile.Writer writer =
          SequenceFileWriters.open(
              out,
              conf,
              key.kind().type(),
              value.kind().type(),
              codec,
              SequenceFile.CompressionType.valueOf(unit.name()));
      RowWriter values =
          value.open(
              next -> {
                value.kind().set(reusedValue, next);
                writer.append(reusedKey, reusedValue);
              });
      return new RowWriter(
          row -> {
            key.kind().set(reusedKey, key.value(row));
            values.rows().write(row);
          },
          () -> {
            try (out;
                writer) {
              values.file().close();
            }
          });
    }

    private static Writable writable(WritableKind kind) {
      return Writables.factory(kind.type().getName()).get();
    }
  }
}
