package io.github.inputformats.compress;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;

/** A stream's bits, the highest of each byte first. */
final class BitReader implements Closeable {
  private final InputStream in;
  private final byte[] buffer;
  private long bufferStart;
  private int bit;
  private int bitsInBuffer;

  BitReader(InputStream in, long bytePosition, int bufferBytes) {
    this.in = in;
    buffer = new byte[bufferBytes];
    bufferStart = bytePosition * Byte.SIZE;
  }

  /** In bits, from the start of the file. */
  long position() {
    return bufferStart + bit;
  }

  boolean hasMore() throws IOException {
    if (bit == bitsInBuffer) {
      bufferStart += bit;
      bit = 0;
      bitsInBuffer = in.readNBytes(buffer, 0, buffer.length) * Byte.SIZE;
    }
    return bit < bitsInBuffer;
  }

  int bit() throws IOException {
    if (!hasMore()) {
      throw new EOFException("it ends too early");
    }
    int value = (buffer[bit >>> 3] >>> (~bit & 7)) & 1;
    bit++;
    return value;
  }

  long read(int count) throws IOException {
    long value = 0;
    for (int i = 0; i < count; i++) {
      value = value << 1 | bit();
    }
    return value;
  }

  void skipToByte() {
    bit = (bit + 7) & ~7;
  }

  /** Skips padding, and tells whether anything follows it. */
  boolean skipZeroBytes() throws IOException {
    while (hasMore() && buffer[bit >>> 3] == 0) {
      bit += Byte.SIZE;
    }
    return hasMore();
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
