package io.github.inputformats.internal.format.sequencefile;

import io.github.inputformats.error.CorruptFileException;
import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.io.ReadBuffer;
import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.redact.StoredValues;
import java.io.Closeable;
import java.io.IOException;
import org.apache.hadoop.io.WritableUtils;

/** A SequenceFile's fields, read from a buffer. Every length is checked before it is used. */
final class SequenceInput implements Closeable {
  final ReadBuffer buffer;
  final SourceFile file;

  SequenceInput(SourceFile file, ReadBuffer buffer) {
    this.file = file;
    this.buffer = buffer;
  }

  /** Makes {@code count} bytes available, which the field that is being read must have. */
  void require(long count, String what) throws IOException {
    if (count < 0
        || count > file.length() - buffer.offset()
        || count > Words.LARGEST_ARRAY
        || !buffer.require((int) count)) {
      throw corrupt(
          what
              + " needs "
              + StoredValues.mark(count)
              + " bytes, but the file ends at "
              + file.length());
    }
  }

  /** Passes over {@code count} bytes, and returns where they are in the buffer. */
  int take(long count, String what) throws IOException {
    require(count, what);
    buffer.start += (int) count;
    return buffer.start - (int) count;
  }

  long fixed(int width, String what) throws IOException {
    int at = take(width, what);
    return VarInts.bigEndian(buffer.bytes, at, width);
  }

  long variable(String what) throws IOException {
    require(1, what);
    int at = take(WritableUtils.decodeVIntSize(buffer.bytes[buffer.start]), what);
    return VarInts.read(buffer.bytes, at);
  }

  CorruptFileException corrupt(String problem) {
    return new CorruptFileException(
        file.path(),
        "the SequenceFile is cut or damaged at offset %s: %s. Copy or write the file again."
            .formatted(buffer.offset(), problem));
  }

  @Override
  public void close() throws IOException {
    buffer.close();
  }
}
