package io.github.inputformats.internal.format.composite;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.format.sequencefile.SequenceFileFormat;
import io.github.inputformats.internal.format.sequencefile.WritableKind;
import io.github.inputformats.internal.format.sequencefile.Writables;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.internal.plan.BlockInputFormat;
import io.github.inputformats.internal.scan.BlockDecoder;
import io.github.inputformats.internal.scan.Decoding;
import io.github.inputformats.internal.scan.FileSlice;
import io.github.inputformats.internal.scan.RecordBlock;
import io.github.inputformats.internal.scan.SliceFeed;
import java.util.List;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;

/** The pairs of one file, each read into Writables of the caller's. */
final class PairCursor implements AutoCloseable {
  final Supplier<Writable> newKey;
  final Supplier<Writable> newValue;

  private final SliceFeed blocks;
  private final BlockDecoder decoder;
  private final boolean text;
  private final boolean rawValues;
  private final DataInputBuffer input = new DataInputBuffer();
  private RecordBlock block = new RecordBlock();
  private int next;

  PairCursor(FileSlice file, Options joinOptions, int input, Configuration conf) {
    String valueClass = JoinOptions.valueClasses(joinOptions).get(input);
    Options options =
        joinOptions.with(SequenceFileFormat.VALUE_CLASS, valueClass).without(SequenceFileFormat.AS);
    BlockInputFormat format = JoinOptions.format(options);
    Decoding decoding = format.decoding(options);
    decoder = decoding.decoder(decoding.columns());
    text = JoinOptions.readsText(options);
    rawValues =
        WritableKind.of(valueClass) == WritableKind.OTHER && !JoinOptions.asText(joinOptions);
    newKey = Writables.factory(options.get(SequenceFileFormat.KEY_CLASS));
    newValue = rawValues ? BytesWritable::new : Writables.factory(valueClass);
    blocks = new SliceFeed(format.framing(options), options, List.of(file), conf);
  }

  boolean next(Writable key, Writable value) {
    while (next >= block.count) {
      RecordBlock read = blocks.next();
      if (read == null) {
        return false;
      }
      block = read;
      next = 0;
      // For a SequenceFile too, since decoding is what checks that text is valid.
      if (block.count > 0) {
        decoder.decode(block);
      }
    }
    fill(key, 0);
    fill(value, 1);
    next++;
    return true;
  }

  private void fill(Writable writable, int side) {
    Column column = decoder.columns().get(side);
    if (writable instanceof Text string && (text || string.getClass() == Text.class)) {
      string.set(column.bytes, column.starts[next], column.ends[next] - column.starts[next]);
    } else if (side == 1 && rawValues) {
      ((BytesWritable) writable)
          .set(column.bytes, column.starts[next], column.ends[next] - column.starts[next]);
    } else {
      Writables.read(block, next, side, input, writable);
    }
  }

  /** Of the last pair read. */
  String place() {
    return "at offset " + block.offset(next - 1);
  }

  @Override
  public void close() {
    blocks.close();
  }
}
