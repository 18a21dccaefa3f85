package io.github.inputformats.compress;

import io.github.inputformats.storage.BulkStream;
import io.github.inputformats.storage.ChunkedStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.ByteBuffer;
import net.jpountz.lz4.LZ4Exception;
import net.jpountz.lz4.LZ4Factory;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorInputStream;
import org.jspecify.annotations.Nullable;
import org.xerial.snappy.Snappy;
import org.xerial.snappy.SnappyFramedInputStream;

/**
 * The framing of Hadoop's lz4 and snappy codecs: a block is its decompressed length, then chunks
 * that each start with their stored length. Hadoop's reader takes a cut block for the end.
 */
final class HadoopBlockStream extends ChunkedStream {
  /** Hadoop's chunks hold 256 KiB unless its writer was configured otherwise. */
  private static final int LARGEST_CHUNK = 64 << 20;

  private static final int LARGEST_LZ4_RATIO = 255;
  private static final int LZ4_FRAME_MAGIC = 0x04224D18;
  private static final int SNAPPY_FRAME_MAGIC = 0xFF060000;

  private interface Expander {
    ByteBuffer expand(byte[] chunk, int most) throws IOException;
  }

  private final DataInputStream in;
  private final Expander expander;
  private int leftInBlock;

  private HadoopBlockStream(InputStream in, Expander expander) {
    this.in = new DataInputStream(in);
    this.expander = expander;
  }

  /** Also reads the frames of the {@code lz4} command, whose magic is no plausible length. */
  static InputStream lz4(InputStream stored) throws IOException {
    PushbackInputStream in = new PushbackInputStream(stored, Integer.BYTES);
    if (startsWith(in, LZ4_FRAME_MAGIC)) {
      // Unlike lz4-java's reader, this one takes the linked blocks that Python writes by default.
      return new Frames(new FramedLZ4CompressorInputStream(in, true));
    }
    return new HadoopBlockStream(
        in,
        (chunk, most) -> {
          byte[] out = new byte[(int) Math.min(most, (long) chunk.length * LARGEST_LZ4_RATIO)];
          try {
            return ByteBuffer.wrap(
                out, 0, LZ4Factory.fastestInstance().safeDecompressor().decompress(chunk, out));
          } catch (LZ4Exception e) {
            throw new IOException(e.getMessage(), e);
          }
        });
  }

  /** Also reads Snappy's own framing format. */
  static InputStream snappy(InputStream stored) throws IOException {
    PushbackInputStream in = new PushbackInputStream(stored, Integer.BYTES);
    if (startsWith(in, SNAPPY_FRAME_MAGIC)) {
      return new Frames(new SnappyFramedInputStream(in));
    }
    return new HadoopBlockStream(
        in,
        (chunk, most) -> {
          int length = Snappy.uncompressedLength(chunk);
          if (length < 0 || length > most) {
            throw new IOException("a chunk is longer than its block");
          }
          byte[] out = new byte[length];
          return ByteBuffer.wrap(out, 0, Snappy.uncompress(chunk, 0, chunk.length, out, 0));
        });
  }

  private static boolean startsWith(PushbackInputStream in, int magic) throws IOException {
    byte[] start = in.readNBytes(Integer.BYTES);
    in.unread(start);
    return start.length == Integer.BYTES && ByteBuffer.wrap(start).getInt() == magic;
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

  @Override
  public void close() throws IOException {
    in.close();
  }

  /** The frame readers report some damage with unchecked exceptions. */
  private static final class Frames extends BulkStream {
    private final InputStream frames;

    Frames(InputStream frames) {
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

    @Override
    public void close() throws IOException {
      frames.close();
    }
  }
}
