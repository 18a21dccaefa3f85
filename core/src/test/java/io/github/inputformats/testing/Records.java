package io.github.inputformats.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.format.LayoutOptions;
import io.github.inputformats.internal.format.fixedlength.FixedLengthFormat;
import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.io.read.Storage;
import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.decode.LayoutDecoding;
import io.github.inputformats.internal.layout.encode.BothWays;
import io.github.inputformats.internal.layout.encode.FileEncoder;
import io.github.inputformats.internal.layout.encode.RecordEncoder;
import io.github.inputformats.internal.layout.encode.value.Values;
import io.github.inputformats.internal.scan.BlockDecoder;
import io.github.inputformats.internal.scan.Decoding;
import io.github.inputformats.internal.scan.RecordBlock;
import io.github.inputformats.internal.scan.slice.FileSlice;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Decodes and encodes single records in memory. */
public final class Records {
  private static final FixedLengthFormat FORMAT = new FixedLengthFormat();

  private Records() {}

  public static RecordSchema schema(Object... options) {
    return LayoutOptions.schema(Read.parse(FORMAT, options), new Storage(Read.CONF)).orElseThrow();
  }

  public static Decoding decoding(Object... options) {
    return new LayoutDecoding(schema(options));
  }

  public static Layout layout(Object... options) {
    return schema(options).layout();
  }

  /** The records in these bytes, each {@code length} long. */
  public static RecordBlock block(byte[] bytes, int length) {
    RecordBlock block = new RecordBlock();
    block.startSlice(FileSlice.whole(new SourceFile("memory", bytes.length, 0, false, List.of())));
    int[] starts = IntStream.range(0, bytes.length / length).map(i -> i * length).toArray();
    block.hold(
        bytes,
        starts,
        IntStream.of(starts).map(start -> start + length).toArray(),
        starts.length,
        1);
    return block;
  }

  public static List<Object> decode(byte[] record, Object... options) {
    return raw(record, options).stream().map(Read::plain).toList();
  }

  /** The values with bytes left as arrays. */
  public static List<Object> raw(byte[] record, Object... options) {
    Decoding decoding = decoding(options);
    BlockDecoder decoder = decoding.decoder(decoding.columns());
    assertThat(decoder.decode(block(record, record.length))).isOne();
    return decoder.columns().stream().map(column -> column.value(0)).toList();
  }

  /** Encodes values of the types that the layout reads as. */
  public static byte[] encode(List<?> row, Object... options) {
    Layout layout = layout(options);
    return new BothWays(
            () -> new RecordEncoder(schema(options), layout.width(), layout.root().columnType()))
        .encode(row);
  }

  /** The same, into a record that is only as long as its values. */
  public static byte[] encodeVarying(List<?> row, Object... options) {
    return new BothWays(
            () ->
                new RecordEncoder(
                    schema(options),
                    RecordEncoder.Ending.LAST_VALUE,
                    1 << 20,
                    layout(options).root().columnType()))
        .encode(row);
  }

  /** The records of one file. */
  public static byte[] encodeAll(List<List<Object>> rows, Object... options) {
    return Samples.concat(
        encodeFile(Read.of(FORMAT, options), RecordEncoder.Ending.FIXED, rows)
            .toArray(byte[][]::new));
  }

  /** The records of the file that holds the rows of a read with these options. */
  public static List<byte[]> encodeFile(
      Read read, RecordEncoder.Ending ending, List<List<Object>> rows) {
    RecordSchema schema =
        LayoutOptions.schema(read.options(), new Storage(Read.CONF)).orElseThrow();
    int length = ending == RecordEncoder.Ending.FIXED ? schema.layout().width() : 9999;
    StructOf flat = FileEncoder.recordColumns(schema, schema.columns());
    BothWays encoder = new BothWays(() -> new RecordEncoder(schema, ending, length, flat));
    List<byte[]> records = new ArrayList<>();
    FileEncoder file =
        new FileEncoder(schema, schema.columns(), encoder.rows(), List.of(), records::add);
    try {
      for (List<Object> row : rows) {
        file.write(Values.of(row));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    file.finish();
    return records;
  }

  /** A row as the encoders take it. */
  public static Values values(List<?> row) {
    return Values.of(row);
  }
}
