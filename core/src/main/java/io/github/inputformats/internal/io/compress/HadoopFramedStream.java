package io.github.inputformats.internal.io.compress;

import io.github.inputformats.internal.io.ChunkedStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The framing of Hadoop's lz4 and snappy codecs: a block is its decompressed length, then chunks
 * that each start with their stored length. Hadoop's own reader is not used, since it treats a cut
 * block as the normal end of the data.
 */
final class HadoopFramedStream extends ChunkedStream {
  /** Hadoop's chunks hold 256 KiB unless its writer was configured otherwise. */
  private static final int LARGEST_CHUNK = 64 << 20;

  /** Decompresses one chunk, which may hold up to {@code most} bytes. */
  interface Expander {
    ByteBuffer expand(byte[] chunk, int most) throws IOException;
  }

  private final DataInputStream in;
  private final Expander expander;
  private int leftInBlock;

  HadoopFramedStream(InputStream in, Expander expander) {
    super(in);
    this.in = new DataInputStream(in);
    this.expander = expander;
  }

  @Override
  protected @Nullable ByteBuffer nextChunk() throws IOException {
    while (leftInBlock == 0) {
      byte[] header = in.readNBytes(Integer.BYTES);
      if (header.length == 0) {
        return null;
      }
      leftInBlock = length(header, Integer.MAX_VALUE);
    }
    int stored = length(in.readNBytes(Integer.BYTES), LARGEST_CHUNK);
    byte[] chunk = in.readNBytes(stored);
    if (stored == 0 || chunk.length < stored) {
      throw new EOFException("it ends inside a block");
    }
    ByteBuffer expanded = expander.expand(chunk, Math.min(leftInBlock, LARGEST_CHUNK));
    leftInBlock -= expanded.remaining();
    return expanded;
  }

  private static int length(byte[] field, int most) throws IOException {
    if (field.length < Integer.BYTES) {
      throw new EOFException("it ends inside a block");
    }
    int length = ByteBuffer.wrap(field).getInt();
    if (length < 0 || length > most) {
      throw new IOException("a block claims " + length + " bytes");
    }
    return length;
  }
}
