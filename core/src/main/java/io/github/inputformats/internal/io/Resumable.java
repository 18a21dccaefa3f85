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

  /** Bounds the memory of a step back. A piece that starts further back takes a new request. */
  private static final int MOST_KEPT = 32 << 20;

  static final long NOWHERE = Long.MAX_VALUE;

  private final SourceFile file;
  private final InputStream in;
  private long position;

  /** Where the stream can go back to. */
  private long mark = NOWHERE;

  Resumable(SourceFile file, long position, InputStream in) {
    this.file = file;
    this.position = position;
    this.in = new BufferedInputStream(in, BUFFER_BYTES);
  }

  boolean reaches(SourceFile other, long offset) {
    long earliest = mark <= position && position - mark < MOST_KEPT ? mark : position;
    return offset >= earliest && offset - position <= LARGEST_GAP && file.equals(other);
  }

  /**
   * The file from an offset that this reaches. Closing it runs {@code done}, and leaves this open.
   * The next piece may start among this one's bytes, from {@code overlap} on.
   */
  InputStream from(long offset, long overlap, Closeable done) {
    return new BulkStream(done) {
      private long next = offset;

      @Override
      protected int readSome(byte[] into, int at, int length) throws IOException {
        long before = position;
        // If the read fails, this stream reaches no later piece.
        position = NOWHERE;
        if (next == offset) {
          move(before, offset);
        }
        if (next >= overlap && mark == NOWHERE) {
          in.mark(MOST_KEPT);
          mark = next;
        }
        int count =
            in.read(into, at, next < overlap ? (int) Math.min(length, overlap - next) : length);
        next += Math.max(0, count);
        position = next;
        return count;
      }
    };
  }

  private void move(long from, long to) throws IOException {
    if (to < from) {
      in.reset();
      in.skipNBytes(to - mark);
    } else {
      in.skipNBytes(to - from);
    }
    // A mark that lapses at once stops the buffer from growing.
    in.mark(0);
    mark = NOWHERE;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
