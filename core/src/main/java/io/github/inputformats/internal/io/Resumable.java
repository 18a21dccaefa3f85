package io.github.inputformats.internal.io;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;

/** A stream that stays open between the pieces of a file that are read one after another. */
final class Resumable implements Closeable {
  /** Reading through a larger gap would cost more than a new request. */
  private static final int LARGEST_GAP = 256 * 1024;

  private static final int BUFFER_BYTES = 16 * 1024;

  private final SourceFile file;
  private final InputStream in;
  private long position;

  Resumable(SourceFile file, long position, InputStream in) {
    this.file = file;
    this.position = position;
    this.in = new BufferedInputStream(in, BUFFER_BYTES);
  }

  boolean reaches(SourceFile other, long offset) {
    return offset >= position && offset - position <= LARGEST_GAP && file.equals(other);
  }

  /** The file from an offset on. Closing it runs {@code done}, and leaves this open. */
  InputStream from(long offset, Closeable done) {
    return new BulkStream(done) {
      @Override
      protected int readSome(byte[] into, int at, int length) throws IOException {
        long wanted = Math.max(offset, position);
        // If the read fails, this stream reaches no later piece.
        long before = position;
        position = Long.MAX_VALUE;
        in.skipNBytes(wanted - before);
        int count = in.read(into, at, length);
        position = wanted + Math.max(0, count);
        return count;
      }
    };
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
