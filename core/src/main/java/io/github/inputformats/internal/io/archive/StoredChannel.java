package io.github.inputformats.internal.io.archive;

import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.io.read.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;
import org.apache.hadoop.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** A stored file, for a library that seeks. It is read a window at a time. */
final class StoredChannel implements SeekableByteChannel {
  private static final int WINDOW_BYTES = 128 * 1024;

  private final SourceFile file;
  private final Storage storage;
  private byte[] window = {};

  /**
   * The stream is kept open at the window's end, so that a directory of several windows takes only
   * one request.
   */
  private @Nullable InputStream in;

  private long windowStart;
  private long position;

  StoredChannel(SourceFile file, Storage storage) {
    this.file = file;
    this.storage = storage;
  }

  /** Fills the buffer if it can, since commons-compress 1.21 loses its place after a short read. */
  @Override
  public int read(ByteBuffer into) throws IOException {
    long start = position;
    while (into.hasRemaining() && position < file.length()) {
      readFromWindow(into);
    }
    return start >= file.length() ? -1 : (int) (position - start);
  }

  private void readFromWindow(ByteBuffer into) throws IOException {
    if (position < windowStart || position >= windowStart + window.length) {
      long lastEnd = windowStart + window.length;
      // Windows are aligned to the file's end, so that the last window usually holds the zip's
      // whole directory.
      long end = file.length() - (file.length() - 1 - position) / WINDOW_BYTES * WINDOW_BYTES;
      windowStart = Math.max(0, end - WINDOW_BYTES);
      if (in == null || windowStart != lastEnd) {
        close();
        in =
            storage.look(
                file, windowStart, end == file.length() || windowStart == 0 ? end : file.length());
      }
      window = in.readNBytes((int) (end - windowStart));
    }
    int at = (int) (position - windowStart);
    int count = Math.min(into.remaining(), window.length - at);
    into.put(window, at, count);
    position += count;
  }

  @Override
  public long position() {
    return position;
  }

  @Override
  public SeekableByteChannel position(long offset) throws IOException {
    if (offset < 0) {
      throw new IOException("an offset is negative");
    }
    position = offset;
    return this;
  }

  @Override
  public long size() {
    return file.length();
  }

  @Override
  public int write(ByteBuffer from) {
    throw new NonWritableChannelException();
  }

  @Override
  public SeekableByteChannel truncate(long size) {
    throw new NonWritableChannelException();
  }

  @Override
  public boolean isOpen() {
    return true;
  }

  @Override
  public void close() {
    IOUtils.closeStream(in);
    in = null;
  }
}
