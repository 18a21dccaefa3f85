package io.github.inputformats.internal.io;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.error.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A stream whose bytes from a mark on can also be read ahead of its reader. Both share one request
 * to the store.
 */
public final class Lookahead extends BulkStream {
  private final InputStream in;

  /** By offset, what was fetched and is still due to the reader, or lies past the mark. */
  private final NavigableMap<Long, byte[]> pieces = new TreeMap<>();

  private long position;
  private long fetched;
  private long mark;

  /** A stream that has failed cannot be read on, so whoever comes second gets the same failure. */
  private @Nullable InputException failure;

  /** Wraps a stream that stands at {@code position}. */
  public Lookahead(InputStream in, long position, long mark) {
    super(in);
    this.in = in;
    this.position = position;
    this.mark = mark;
    fetched = position;
  }

  /** Moves the mark forward. */
  public void moveMark(long offset) {
    mark = offset;
  }

  /** The bytes from the mark on, which the reader must have reached. */
  public InputStream fromMark() {
    return new BulkStream(() -> {}) {
      private long next = mark;

      @Override
      protected int readSome(byte[] into, int at, int length) throws IOException {
        int count = readAt(next, into, at, length);
        next += Math.max(0, count);
        return count;
      }
    };
  }

  @Override
  protected int readSome(byte[] into, int at, int length) throws IOException {
    int count = readAt(position, into, at, length);
    position += Math.max(0, count);
    long needed = Math.min(position, mark);
    while (!pieces.isEmpty()
        && pieces.firstKey() + pieces.firstEntry().getValue().length <= needed) {
      pieces.pollFirstEntry();
    }
    return count;
  }

  private int readAt(long offset, byte[] into, int at, int length) throws IOException {
    if (offset == fetched) {
      return fetch(into, at, length);
    }
    Map.Entry<Long, byte[]> piece = requireNonNull(pieces.floorEntry(offset));
    int skipped = (int) (offset - piece.getKey());
    int count = Math.min(length, piece.getValue().length - skipped);
    System.arraycopy(piece.getValue(), skipped, into, at, count);
    return count;
  }

  private int fetch(byte[] into, int at, int length) throws IOException {
    if (failure != null) {
      throw failure;
    }
    try {
      int count = in.read(into, at, length);
      if (count > 0 && fetched + count > mark) {
        pieces.put(fetched, Arrays.copyOfRange(into, at, at + count));
      }
      fetched += Math.max(0, count);
      return count;
    } catch (InputException e) {
      failure = e;
      throw e;
    }
  }
}
