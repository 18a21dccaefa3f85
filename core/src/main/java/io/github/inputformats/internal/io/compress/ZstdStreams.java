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
  /**
   * Allows the 2 GiB window of {@code zstd --long=31}. A smaller file uses only as much of that
   * memory as it has data.
   */
  private static final int LARGEST_WINDOW_LOG = 31;

  private ZstdStreams() {}

  static InputStream decompress(InputStream in) throws IOException {
    return new ZstdInputStreamNoFinalizer(new LastByteAlone(in)).setLongMax(LARGEST_WINDOW_LOG);
  }

  static OutputStream compress(OutputStream out) throws IOException {
    return new ZstdOutputStreamNoFinalizer(out).setChecksum(true);
  }

  /**
   * Holds back the last byte of each read, so that zstd-jni gets the file's final byte alone.
   * Otherwise it would miss a cut frame, since it accepts the end of its input if any frame ended
   * within its last read.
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
