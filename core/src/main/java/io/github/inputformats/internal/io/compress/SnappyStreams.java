package io.github.inputformats.internal.io.compress;

import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.io.ChunkedStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.xerial.snappy.Snappy;
import org.xerial.snappy.SnappyFramedInputStream;

/** Snappy, in Hadoop's framing or in its own. */
final class SnappyStreams {
  private static final byte[] FRAME_MAGIC = {(byte) 0xFF, 0x06, 0x00, 0x00};

  private SnappyStreams() {}

  static InputStream decompress(InputStream stored) throws IOException {
    PushbackInputStream in = new PushbackInputStream(stored, FRAME_MAGIC.length);
    byte[] start = in.readNBytes(FRAME_MAGIC.length);
    in.unread(start);
    return Arrays.equals(start, FRAME_MAGIC)
        ? new CheckedFailures(new SnappyFramedInputStream(new WholeChunks(in)))
        : new HadoopFramedStream(in, SnappyStreams::expand);
  }

  private static ByteBuffer expand(byte[] chunk, int most) throws IOException {
    int length = Snappy.uncompressedLength(chunk);
    if (length < 0 || length > most) {
      throw new IOException("a chunk is longer than its block");
    }
    byte[] out = new byte[length];
    return ByteBuffer.wrap(out, 0, Snappy.uncompress(chunk, 0, chunk.length, out, 0));
  }

  /**
   * Passes on only whole chunks, since snappy-java does not notice a cut in a chunk that it skips.
   */
  private static final class WholeChunks extends ChunkedStream {
    private final InputStream in;

    WholeChunks(InputStream in) {
      super(in);
      this.in = in;
    }

    @Override
    protected @Nullable ByteBuffer nextChunk() throws IOException {
      // A chunk starts with its type in one byte, then its length in three.
      byte[] header = in.readNBytes(Integer.BYTES);
      if (header.length == 0) {
        return null;
      }
      int length = (int) (Words.load(header, 0) >>> Byte.SIZE);
      byte[] body = in.readNBytes(length);
      if (header.length < Integer.BYTES || body.length < length) {
        throw new EOFException("it ends inside a chunk");
      }
      return ByteBuffer.allocate(header.length + length).put(header).put(body).flip();
    }
  }
}
