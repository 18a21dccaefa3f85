package io.github.inputformats.internal.io;

import io.github.inputformats.error.CorruptFileException;
import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.Words;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A window on a stream. Its unread bytes are those from {@link #start} up to {@link #end}. */
public final class ReadBuffer implements Closeable {
  private static final int SMALLEST_READ = 1024;

  /**
   * Spare bytes at the array's end, so that decoders can load a whole word at any record's last
   * byte.
   */
  private static final int SLACK = Long.BYTES;

  public byte[] bytes;
  public int start;
  public int end;

  private final InputStream in;
  private final int blockBytes;
  private final long expectedEnd;
  private int capacity;
  private long base;
  private boolean ended;
  private @Nullable InputException failure;

  /**
   * A window on a stream that stands at {@code position}.
   *
   * @param expectedEnd where reading will probably stop; past it, reads start small
   */
  public ReadBuffer(InputStream in, long position, long expectedEnd, int blockBytes) {
    this.in = in;
    this.base = position;
    this.expectedEnd = expectedEnd;
    this.blockBytes = blockBytes;
    // A small file gets a small buffer, with room left to see its end.
    capacity =
        (int) Math.min(blockBytes, Math.min(Math.max(0, expectedEnd - position), blockBytes) + 1);
    bytes = allocate(capacity);
  }

  private static byte[] allocate(int capacity) {
    return new byte[(int) Math.min(Words.LARGEST_ARRAY, (long) capacity + SLACK)];
  }

  public int available() {
    return end - start;
  }

  /** Whether the stream has nothing more to add. */
  public boolean ended() {
    return ended;
  }

  /** The place in the stream of {@code bytes[index]}. */
  public long offsetOf(int index) {
    return base + index;
  }

  public long offset() {
    return base + start;
  }

  /** Reads until {@code count} bytes are available, and tells whether the stream had them. */
  public boolean require(int count) throws IOException {
    while (available() < count && !ended) {
      fill(count);
    }
    return available() >= count;
  }

  /**
   * Moves to an offset, and copies up to {@code length} bytes from there without consuming them. If
   * the data is damaged, fewer bytes are returned, and the next read throws the error.
   */
  public byte[] peekAt(long offset, int length) throws IOException {
    try {
      skip(offset - offset());
      require(length);
    } catch (CorruptFileException e) {
      failure = e;
    }
    return Arrays.copyOfRange(bytes, start, start + Math.min(length, available()));
  }

  /** Passes over {@code count} bytes, and tells whether the stream had them. */
  public boolean skip(long count) throws IOException {
    long left = count;
    while (left > available() && !ended) {
      left -= available();
      start = end;
      fill(blockBytes);
    }
    boolean had = left <= available();
    start += (int) Math.min(left, available());
    return had;
  }

  /**
   * Reads more, moving the unread bytes to the front. The buffer grows only as data arrives, and no
   * further than a block or {@code most}, which must be more than is available.
   */
  public void fill(int most) throws IOException {
    Cancellation.check();
    if (failure != null) {
      throw failure;
    }
    int unread = available();
    byte[] target = bytes;
    if (unread == capacity || (end == capacity && capacity < blockBytes)) {
      long ceiling = Math.max(most, blockBytes);
      // The last doubling goes straight to the ceiling, rather than stop just short and copy again.
      capacity = (int) (3L * capacity > ceiling ? ceiling : 2L * capacity);
      target = allocate(capacity);
    }
    System.arraycopy(bytes, start, target, 0, unread);
    bytes = target;
    base += start;
    start = 0;
    end = unread;
    long ahead = expectedEnd - offsetOf(end);
    long wanted = ahead > 0 ? ahead : Math.max(SMALLEST_READ, Math.max(unread, -ahead));
    int limit = (int) (end + Math.min(capacity - end, wanted));
    try {
      while (end < limit && !ended) {
        int count = in.read(bytes, end, limit - end);
        ended = count < 0;
        end += Math.max(count, 0);
      }
    } catch (InputException e) {
      // The error waits for the next call, so that the records before the damage are returned.
      failure = e;
    }
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
