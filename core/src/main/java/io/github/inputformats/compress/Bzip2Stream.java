package io.github.inputformats.compress;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.storage.BulkStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.io.compress.bzip2.CBZip2InputStream;
import org.jspecify.annotations.Nullable;

/**
 * Bzip2 from any block on. Blocks start at any bit, behind a 48-bit marker. Each is cut out and
 * given to Hadoop's decoder as a stream of its own, so its checksum is verified and anything but a
 * marker after it is damage.
 */
public final class Bzip2Stream extends BulkStream {
  private static final long BLOCK_MARKER = 0x314159265359L;
  private static final long END_MARKER = 0x177245385090L;
  private static final int MARKER_BITS = 48;
  private static final int CRC_BITS = 32;

  /** A block holds 900 kB before coding, and no code is longer than 20 bits. */
  private static final int LARGEST_BLOCK_BITS = 20 * 1_000_000;

  private final BitReader bits;
  private final long start;
  private final long end;
  private @Nullable InputStream block;
  private boolean started;
  private long marker;
  private long blockPosition;
  private long delivered;
  private long ownedLength = Long.MAX_VALUE;
  private int streamCrc;
  private boolean sawStreamStart;

  /**
   * Reads from the first block that starts at or after {@code start}, where {@code in} stands, on
   * past {@code end} for as long as the caller asks.
   */
  public Bzip2Stream(InputStream in, long start, long end, int bufferBytes) {
    this.bits = new BitReader(in, start, bufferBytes);
    this.start = start;
    this.end = end;
  }

  /**
   * The decompressed size of the blocks that start before {@code end}; the largest long until
   * known.
   */
  public long ownedLength() {
    return ownedLength;
  }

  /** Where the block being read starts in the stored file. */
  public long blockPosition() {
    return blockPosition;
  }

  @Override
  protected int readSome(byte[] into, int at, int length) throws IOException {
    while (block != null || openBlock()) {
      int count;
      try {
        count = requireNonNull(block).read(into, at, length);
      } catch (IndexOutOfBoundsException e) {
        throw new IOException("a block is malformed", e);
      }
      if (count >= 0) {
        delivered += count;
        return count;
      }
      block = null;
    }
    return -1;
  }

  private boolean openBlock() throws IOException {
    if (!started) {
      started = true;
      marker = start == 0 ? streamStart() : firstBlockInRange();
    }
    while (marker == END_MARKER) {
      if ((int) bits.read(CRC_BITS) != streamCrc && sawStreamStart) {
        throw new IOException("the checksum does not match");
      }
      bits.skipToByte();
      marker = bits.skipZeroBytes() ? streamStart() : 0;
    }
    if (marker != BLOCK_MARKER) {
      return false;
    }
    blockPosition = (bits.position() - MARKER_BITS) / Byte.SIZE;
    if (blockPosition >= end) {
      ownedLength = Math.min(ownedLength, delivered);
    }
    try {
      block = new CBZip2InputStream(new ByteArrayInputStream(cutOutBlock()));
    } catch (IndexOutOfBoundsException e) {
      throw new IOException("a block is malformed", e);
    }
    return true;
  }

  private long streamStart() throws IOException {
    if (bits.read(24) != 0x425A68) {
      throw new IOException("no bzip2 header");
    }
    bits.read(Byte.SIZE);
    sawStreamStart = true;
    streamCrc = 0;
    long first = bits.read(MARKER_BITS);
    if (first != BLOCK_MARKER && first != END_MARKER) {
      throw new IOException("no block after the header");
    }
    return first;
  }

  private long firstBlockInRange() throws IOException {
    long window = 0;
    while ((bits.position() + 1 - MARKER_BITS) / Byte.SIZE < end && bits.hasMore()) {
      window = (window << 1 | bits.bit()) & ((1L << MARKER_BITS) - 1);
      if (window == BLOCK_MARKER && bits.position() - MARKER_BITS >= start * Byte.SIZE) {
        return window;
      }
    }
    return 0;
  }

  /** The block, up to the next marker, as a stream without the first two bytes of its header. */
  private byte[] cutOutBlock() throws IOException {
    BitWriter out = new BitWriter();
    long crc = bits.read(CRC_BITS);
    streamCrc = Integer.rotateLeft(streamCrc, 1) ^ (int) crc;
    out.write('h' << Byte.SIZE | '9', 16);
    out.write(BLOCK_MARKER, MARKER_BITS);
    out.write(crc, CRC_BITS);
    long window = bits.read(MARKER_BITS);
    for (int length = 0; window != BLOCK_MARKER && window != END_MARKER; length++) {
      if (length > LARGEST_BLOCK_BITS) {
        throw new IOException("a block has no end");
      }
      out.write(window >>> (MARKER_BITS - 1), 1);
      window = (window << 1 | bits.bit()) & ((1L << MARKER_BITS) - 1);
    }
    marker = window;
    out.write(END_MARKER, MARKER_BITS);
    out.write(crc, CRC_BITS);
    return out.finish();
  }

  @Override
  public void close() throws IOException {
    bits.close();
  }
}
