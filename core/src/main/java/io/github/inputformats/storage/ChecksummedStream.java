package io.github.inputformats.storage;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.zip.CRC32;
import org.apache.hadoop.fs.ChecksumException;
import org.jspecify.annotations.Nullable;

/**
 * A local file, verified against the {@code .crc} file that Hadoop wrote beside it: {@code crc\0},
 * the chunk size, then the CRC-32 of each chunk.
 */
final class ChecksummedStream extends ChunkedStream {
  private static final int MAGIC = 0x63726300;
  private static final int HEADER_BYTES = 8;
  private static final int BUFFER_BYTES = 64 * 1024;
  private static final int LARGEST_CHUNK = 16 << 20;

  private final InputStream data;
  private final FileChannel sums;
  private final Path sumsPath;
  private final int chunkBytes;
  private final byte[] buffer;
  private final CRC32 crc = new CRC32();
  private long position;
  private int skip;

  private ChecksummedStream(Path file, FileChannel sums, Path sumsPath, int chunkBytes, long start)
      throws IOException {
    this.sums = sums;
    this.sumsPath = sumsPath;
    this.chunkBytes = chunkBytes;
    skip = (int) (start % chunkBytes);
    position = start - skip;
    long wanted = Math.min(BUFFER_BYTES, sums.size() / Integer.BYTES * chunkBytes);
    buffer = new byte[(int) Math.max(1, wanted / chunkBytes) * chunkBytes];
    data = new LocalStream(file, position);
  }

  static InputStream open(Path file, Path sumsPath, long start) throws IOException {
    FileChannel sums = FileChannel.open(sumsPath);
    try {
      ByteBuffer header = read(sums, 0, HEADER_BYTES);
      int chunkBytes =
          header.remaining() == HEADER_BYTES && header.getInt() == MAGIC ? header.getInt() : 0;
      if (chunkBytes > 0 && chunkBytes <= LARGEST_CHUNK) {
        return new ChecksummedStream(file, sums, sumsPath, chunkBytes, start);
      }
    } catch (IOException | RuntimeException e) {
      sums.close();
      throw e;
    }
    // Not Hadoop's checksums, so there is nothing to verify against.
    sums.close();
    return new LocalStream(file, start);
  }

  @Override
  protected @Nullable ByteBuffer nextChunk() throws IOException {
    int length = data.readNBytes(buffer, 0, buffer.length);
    int chunks = (length + chunkBytes - 1) / chunkBytes;
    long firstSum = HEADER_BYTES + (position + chunkBytes - 1) / chunkBytes * Integer.BYTES;
    if (length == 0) {
      // Sums left over mean that the file was cut.
      if (sums.size() > firstSum) {
        throw mismatch(position);
      }
      return null;
    }
    ByteBuffer expected = read(sums, firstSum, chunks * Integer.BYTES);
    for (int at = 0; at < length; at += chunkBytes) {
      crc.reset();
      crc.update(buffer, at, Math.min(chunkBytes, length - at));
      if (expected.remaining() < Integer.BYTES || expected.getInt() != (int) crc.getValue()) {
        throw mismatch(position + at);
      }
    }
    position += length;
    int from = Math.min(skip, length);
    skip = 0;
    return ByteBuffer.wrap(buffer, from, length - from);
  }

  private ChecksumException mismatch(long offset) {
    return new ChecksumException(
        "it does not match its checksums in "
            + sumsPath
            + "; if it was edited on purpose, delete that file",
        offset);
  }

  private static ByteBuffer read(FileChannel channel, long position, int length)
      throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(length);
    int count = 0;
    while (count >= 0 && bytes.hasRemaining()) {
      count = channel.read(bytes, position + bytes.position());
    }
    return bytes.flip();
  }

  @Override
  public void close() throws IOException {
    try (sums) {
      data.close();
    }
  }
}
