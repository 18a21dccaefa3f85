package io.github.inputformats.storage;

import io.github.inputformats.error.CorruptFileException;
import io.github.inputformats.error.InputException;
import io.github.inputformats.error.MissingFileException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.LongConsumer;
import org.apache.hadoop.fs.ChecksumException;

/**
 * A file's stored bytes. Every failure leaves as an {@link InputException} of the right kind, so
 * that a decompressor above cannot mistake a time-out for damage.
 */
final class StoredStream extends BulkStream {
  private final InputStream in;
  private final SourceFile file;
  private final LongConsumer meter;
  private long position;

  StoredStream(InputStream in, SourceFile file, long position, LongConsumer meter) {
    this.in = in;
    this.file = file;
    this.position = position;
    this.meter = meter;
  }

  @Override
  protected int readSome(byte[] into, int at, int length) {
    int count;
    try {
      count = in.read(into, at, length);
    } catch (IOException e) {
      throw failure(file.path(), position, e);
    }
    if (count >= 0) {
      position += count;
      meter.accept(count);
    } else if (position < file.length()) {
      throw shrank(file);
    }
    return count;
  }

  static CorruptFileException shrank(SourceFile file) {
    return new CorruptFileException(
        file.path(),
        "the file shrank: it had "
            + file.length()
            + " bytes when it was listed. Load the path again.");
  }

  static InputException failure(String path, long position, IOException cause) {
    if (cause instanceof FileNotFoundException
        && !String.valueOf(cause.getMessage()).contains("Permission denied")) {
      return new MissingFileException(path, cause);
    }
    if (cause instanceof ChecksumException checksum) {
      return new CorruptFileException(
          path, "damaged at offset " + checksum.getPos() + ": " + cause.getMessage() + ".", cause);
    }
    return new InputException(
        "Could not read " + path + " at offset " + position + ": " + cause, cause);
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
