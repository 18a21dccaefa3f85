package io.github.inputformats.internal.io.read;

import io.github.inputformats.internal.io.BulkStream;
import io.github.inputformats.internal.io.SourceFile;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** A stream that stays open between the pieces of a file that are read one after another. */
final class Resumable implements Closeable {
  /** Reading through a larger gap would cost more than opening the file again. */
  private static final int LARGEST_GAP = 256 * 1024;

  private static final int BUFFER_BYTES = 16 * 1024;
  private static final long FAILED = Long.MAX_VALUE;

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

  /**
   * A stream of the file from an offset that {@link #reaches} accepts. Closing that stream leaves
   * this one open, and passes it to {@code pause}.
   */
  InputStream from(long offset, Consumer<Resumable> pause) {
    AtomicBoolean closed = new AtomicBoolean();
    Closeable once =
        () -> {
          if (!closed.getAndSet(true)) {
            pause.accept(this);
          }
        };
    return new BulkStream(once) {
      private long gap = offset - position;
      private long next = offset;

      @Override
      protected int readSome(byte[] into, int at, int length) throws IOException {
        position = FAILED;
        in.skipNBytes(gap);
        gap = 0;
        int count = in.read(into, at, length);
        next += Math.max(0, count);
        position = next;
        return count;
      }
    };
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
