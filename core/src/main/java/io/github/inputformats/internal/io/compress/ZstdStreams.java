package io.github.inputformats.internal.io.compress;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import io.github.inputformats.internal.io.BulkStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PushbackInputStream;

/**
 * Zstandard. Each codec's library is named in one class, which loads only for that codec's files.
 */
final class ZstdStreams {
  /** The window of {@code zstd --long=31}. Only as much of it is touched as the file has data. */
  private static final int LARGEST_WINDOW_LOG = 31;

  private ZstdStreams() {}

  static InputStream decompress(InputStream in) throws IOException {
    return new ZstdInputStreamNoFinalizer(new LastByteAlone(in)).setLongMax(LARGEST_WINDOW_LOG);
  }

  static OutputStream compress(OutputStream out) throws IOException {
    return new ZstdOutputStreamNoFinalizer(out).setChecksum(true);
  }

  /**
   * zstd-jni accepts the end of its input if any frame ended in the bytes of its last read, even
   * where a cut frame follows that one. So its last read gets only the last byte.
   */
  private static final class LastByteAlone extends BulkStream {
    private final PushbackInputStream in;

    LastByteAlone(InputStream in) {
      super(in);
      this.in = new PushbackInputStream(in);
    }

    @Override
    protected int readSome(byte[] into, int at, int length) throws IOException {
      int count = in.read(into, at, length);
      if (count > 1) {
        in.unread(into[at + --count]);
      }
      return count;
    }
  }
}
