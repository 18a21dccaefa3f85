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
 * A stream whose bytes from some offset on can also be read ahead of its reader. Both share one
 * request to the store.
 */
public final class Lookahead extends BulkStream {
  private final InputStream in;

  /** By offset, what was fetched and is still due to the reader, or may be due to a look. */
  private final NavigableMap<Long, byte[]> pieces = new TreeMap<>();

  private long position;
  private long fetched;
  private long lookStart;

  /** A stream that has failed cannot be read on, so whoever comes second gets the same failure. */
  private @Nullable InputException failure;

  /** Wraps a stream that stands at {@code position}. */
  public Lookahead(InputStream in, long position, long lookStart) {
    super(in);
    this.in = in;
    this.position = position;
    this.lookStart = lookStart;
    fetched = position;
  }

  /** Says that later looks start further on. */
  public void moveLook(long offset) {
    lookStart = offset;
  }

  /** The bytes from where looks start, which the reader must have reached. */
  public InputStream look() {
    return new BulkStream(() -> {}) {
      private long next = lookStart;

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
    long needed = Math.min(position, lookStart);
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
      if (count > 0 && fetched + count > lookStart) {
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
