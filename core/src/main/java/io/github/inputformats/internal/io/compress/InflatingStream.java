package io.github.inputformats.internal.io.compress;

import io.github.inputformats.internal.io.BulkStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/**
 * Gzip or zlib members, one after another. The JDK's GZIPInputStream would end in silence at a
 * member whose header is cut, or whenever the source has nothing {@code available()}.
 */
final class InflatingStream extends BulkStream {
  private static final int HAS_HEADER_CRC = 2;
  private static final int HAS_EXTRA = 4;
  private static final int HAS_NAME = 8;
  private static final int HAS_COMMENT = 16;

  /** The name and size of the extra field that marks a block of bgzip: B, C and 2. */
  private static final long BGZF_FIELD = 0x0002_4342;

  private final InputStream in;
  private final boolean gzip;
  private final ByteBuffer input;
  private final Inflater inflater;
  private final CRC32 crc = new CRC32();
  private boolean inMember;
  private boolean sawMember;
  private boolean isBgzf;

  InflatingStream(InputStream in, boolean gzip, int bufferBytes) {
    super(in);
    this.in = in;
    this.gzip = gzip;
    input = ByteBuffer.allocate(bufferBytes).limit(0);
    inflater = new Inflater(gzip);
  }

  @Override
  protected int readSome(byte[] into, int at, int length) throws IOException {
    while (inMember || startMember()) {
      if (inflater.finished()) {
        endMember();
        continue;
      }
      int count;
      try {
        count = inflater.inflate(into, at, length);
      } catch (DataFormatException e) {
        throw new IOException(e.getMessage(), e);
      }
      if (count > 0) {
        crc.update(into, at, count);
        return count;
      }
      if (inflater.needsDictionary()) {
        throw new IOException("it needs a preset dictionary");
      }
      if (!inflater.finished()) {
        requireInput();
      }
    }
    return -1;
  }

  private boolean startMember() throws IOException {
    // Tape and block devices pad the last member with zeros.
    while (sawMember && hasInput() && input.get(input.position()) == 0) {
      input.get();
    }
    if (sawMember && !hasInput()) {
      if (isBgzf && inflater.getBytesWritten() > 0) {
        throw new EOFException(
            "it lacks the empty block that ends a file of bgzip. If it is whole, add that block with bgzip < /dev/null >> FILE");
      }
      return false;
    }
    if (gzip) {
      skipGzipHeader();
    }
    inflater.reset();
    inflater.setInput(input);
    crc.reset();
    inMember = true;
    sawMember = true;
    return true;
  }

  private void skipGzipHeader() throws IOException {
    if (littleEndian(3) != 0x088B1F) {
      throw new IOException(sawMember ? "other data follows the last member" : "no gzip header");
    }
    long flags = littleEndian(1);
    littleEndian(6);
    long extra = (flags & HAS_EXTRA) == 0 ? 0 : littleEndian(2);
    int firstField = (int) Math.min(Integer.BYTES, extra);
    isBgzf = littleEndian(firstField) == BGZF_FIELD;
    for (extra -= firstField; extra > 0; extra--) {
      littleEndian(1);
    }
    int strings = Long.bitCount(flags & (HAS_NAME | HAS_COMMENT));
    while (strings > 0) {
      strings -= littleEndian(1) == 0 ? 1 : 0;
    }
    littleEndian((flags & HAS_HEADER_CRC) == 0 ? 0 : 2);
  }

  private void endMember() throws IOException {
    if (gzip
        && (littleEndian(4) != crc.getValue()
            || littleEndian(4) != (inflater.getBytesWritten() & 0xFFFFFFFFL))) {
      throw new IOException("the checksum does not match");
    }
    inMember = false;
  }

  private long littleEndian(int bytes) throws IOException {
    long value = 0;
    for (int i = 0; i < bytes; i++) {
      requireInput();
      value |= (input.get() & 0xFFL) << (Byte.SIZE * i);
    }
    return value;
  }

  private void requireInput() throws IOException {
    if (!hasInput()) {
      throw new EOFException("it ends too early");
    }
  }

  @SuppressWarnings("ByteBufferBackingArray") // The buffer is our own, on the heap.
  private boolean hasInput() throws IOException {
    while (!input.hasRemaining()) {
      int count = in.read(input.array());
      if (count < 0) {
        return false;
      }
      input.position(0).limit(count);
    }
    return true;
  }

  @Override
  public void close() throws IOException {
    inflater.end();
    in.close();
  }
}
