package io.github.inputformats.internal.io.fs;

import io.github.inputformats.internal.io.BulkStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** A local file from a position on. */
final class LocalStream extends BulkStream {
  /**
   * Reads are limited to this size, since the JDK allocates a native buffer as large as the read
   * and keeps it.
   */
  private static final int LARGEST_READ = 256 * 1024;

  private final FileChannel channel;
  private long position;

  private LocalStream(FileChannel channel, long position) {
    super(channel);
    this.channel = channel;
    this.position = position;
  }

  static InputStream open(Path file, long position) throws IOException {
    try {
      return new LocalStream(FileChannel.open(file), position);
    } catch (NoSuchFileException e) {
      throw new FileNotFoundException(file.toString());
    }
  }

  @Override
  protected int readSome(byte[] into, int at, int length) throws IOException {
    int count = channel.read(ByteBuffer.wrap(into, at, Math.min(length, LARGEST_READ)), position);
    if (count > 0) {
      position += count;
    }
    return count;
  }
}
