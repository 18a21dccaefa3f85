package io.github.inputformats.internal.io.compress;

import io.github.inputformats.internal.io.BulkStream;
import java.io.IOException;
import java.io.InputStream;

/**
 * The lz4 and snappy frame readers report some damage with unchecked exceptions. This stream
 * rethrows those as IOExceptions.
 */
final class CheckedFailures extends BulkStream {
  private final InputStream frames;

  CheckedFailures(InputStream frames) {
    super(frames);
    this.frames = frames;
  }

  @Override
  protected int readSome(byte[] into, int at, int length) throws IOException {
    try {
      return frames.read(into, at, length);
    } catch (RuntimeException e) {
      throw new IOException(e.getMessage(), e);
    }
  }
}
