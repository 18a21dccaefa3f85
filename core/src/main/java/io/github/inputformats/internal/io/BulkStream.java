package io.github.inputformats.internal.io;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;

/** An InputStream that defines only the read of many bytes. */
public abstract class BulkStream extends InputStream {
  private final Closeable source;

  /** A stream that closes {@code source} when it is closed. */
  protected BulkStream(Closeable source) {
    this.source = source;
  }

  /** As {@link #read(byte[], int, int)}, for a {@code length} above 0. */
  protected abstract int readSome(byte[] into, int at, int length) throws IOException;

  @Override
  public final int read(byte[] into, int at, int length) throws IOException {
    return length == 0 ? 0 : readSome(into, at, length);
  }

  @Override
  public final int read() throws IOException {
    byte[] one = new byte[1];
    return readNBytes(one, 0, 1) == 1 ? one[0] & 0xFF : -1;
  }

  @Override
  public void close() throws IOException {
    source.close();
  }
}
