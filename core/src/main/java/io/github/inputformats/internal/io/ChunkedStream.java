package io.github.inputformats.internal.io;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A stream whose bytes are made a chunk at a time. */
public abstract class ChunkedStream extends BulkStream {
  private ByteBuffer chunk = ByteBuffer.allocate(0);

  protected ChunkedStream(Closeable source) {
    super(source);
  }

  /**
   * The next bytes, possibly none, or null at the end. This call may overwrite the previous chunk.
   */
  protected abstract @Nullable ByteBuffer nextChunk() throws IOException;

  @Override
  protected final int readSome(byte[] into, int at, int length) throws IOException {
    while (!chunk.hasRemaining()) {
      ByteBuffer next = nextChunk();
      if (next == null) {
        return -1;
      }
      chunk = next;
    }
    int count = Math.min(length, chunk.remaining());
    chunk.get(into, at, count);
    return count;
  }
}
