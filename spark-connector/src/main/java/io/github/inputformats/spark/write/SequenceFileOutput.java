package io.github.inputformats.spark.write;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.charset.Encodings;
import io.github.inputformats.internal.format.LayoutOptions;
import io.github.inputformats.internal.format.fixedlength.FixedLengthFormat;
import io.github.inputformats.internal.format.sequencefile.SequenceFileFormat;
import io.github.inputformats.internal.format.sequencefile.SequenceFileWriters;
import io.github.inputformats.internal.option.Option;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.spark.table.SparkTypes;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.ByteWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.ShortWritable;
import org.apache.hadoop.io.Text;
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
    return Option.all(super.options(), List.of(COMPRESSION_TYPE));
  }

  @Override
  boolean stores(Options options, String column) {
    return column.equalsIgnoreCase(KEY)
        || (LayoutOptions.hasLayout(options)
            ? LayoutRows.hasField(options, column)
            : column.equalsIgnoreCase(VALUE));
  }

  @Override
  Writers prepare(Options options, StructType columns) {
    if (options.get(SequenceFileFormat.AS) != SequenceFileFormat.As.TYPED) {
      options.refuse(
          "in a write, where the columns' types choose the Writables", SequenceFileFormat.AS);
    }
    if (!LayoutOptions.hasLayout(options)) {
      options.refuse(
          "in a write without a layout", Encodings.OPTION, FixedLengthFormat.RECORD_LENGTH);
      refuseOthers(columns, EXPECTED, KEY, VALUE);
    }
    PairWriters writers = new PairWriters(options, columns);
    writers.side(KEY);
    writers.values();
    return writers;
  }

  /** A reused Writable, and how to set it from a row. */
  private record Side(Writable writable, Consumer<InternalRow> fill) {
    Writable of(InternalRow row) {
      fill.accept(row);
      return writable;
    }
  }

  private record PairWriters(Options options, StructType columns) implements Writers {
    @Override
    public String extension() {
      return ".seq";
    }

    @Override
    public RowWriter open(Path file, Configuration conf) throws IOException {
      Side keys = side(KEY);
      Side values = values();
      OutputStream out =
          new BufferedOutputStream(file.getFileSystem(conf).create(file, false), 64 * 1024);
      SequenceFile.Writer writer =
          SequenceFileWriters.open(
              out,
              conf,
              keys.writable().getClass(),
              values.writable().getClass(),
              compression(options),
              SequenceFile.CompressionType.valueOf(options.get(COMPRESSION_TYPE).name()));
      return new RowWriter() {
        @Override
        public void write(InternalRow row) throws IOException {
          writer.append(keys.of(row), values.of(row));
        }

        @Override
        public void close() throws IOException {
          try (out) {
            writer.close();
          }
        }
      };
    }

    Side values() {
      if (!LayoutOptions.hasLayout(options)) {
        return side(VALUE);
      }
      Function<InternalRow, byte[]> encoder = LayoutRows.encoder(options, columns, KEY);
      return side(new BytesWritable(), (bytes, row) -> set(bytes, encoder.apply(row)));
    }

    Side side(String name) {
      int at = column(columns, name, EXPECTED);
      DataType type = columns.fields()[at].dataType();
      Side side =
          switch (SparkTypes.scalar(type)
              .orElseThrow(
                  () ->
                      new InputException(
                          "Column "
                              + name
                              + " is "
                              + type.catalogString()
                              + ", which has no Writable. Cast it to a boolean, a number other than decimal, string or binary."))) {
            case VOID -> side(NullWritable.get(), (nothing, row) -> {});
            case BOOLEAN ->
                side(new BooleanWritable(), (value, row) -> value.set(row.getBoolean(at)));
            case TINYINT -> side(new ByteWritable(), (value, row) -> value.set(row.getByte(at)));
            case SMALLINT -> side(new ShortWritable(), (value, row) -> value.set(row.getShort(at)));
            case INT -> side(new IntWritable(), (value, row) -> value.set(row.getInt(at)));
            case BIGINT -> side(new LongWritable(), (value, row) -> value.set(row.getLong(at)));
            case FLOAT -> side(new FloatWritable(), (value, row) -> value.set(row.getFloat(at)));
            case DOUBLE -> side(new DoubleWritable(), (value, row) -> value.set(row.getDouble(at)));
            case STRING ->
                side(new Text(), (value, row) -> value.set(row.getUTF8String(at).getBytes()));
            case BINARY -> side(new BytesWritable(), (value, row) -> set(value, row.getBinary(at)));
          };
      return new Side(
          side.writable(),
          row -> {
            if (row.isNullAt(at) && !(side.writable() instanceof NullWritable)) {
              throw new InputException(
                  "Cannot write null to field "
                      + name
                      + ": a "
                      + side.writable().getClass().getSimpleName()
                      + " has no null. Fill it first, as with coalesce.");
            }
            side.fill().accept(row);
          });
    }

    private static <W extends Writable> Side side(W writable, BiConsumer<W, InternalRow> fill) {
      return new Side(writable, row -> fill.accept(writable, row));
    }

    private static void set(BytesWritable writable, byte[] bytes) {
      writable.set(bytes, 0, bytes.length);
    }
  }
}
