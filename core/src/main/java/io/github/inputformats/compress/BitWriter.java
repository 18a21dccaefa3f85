package io.github.inputformats.compress;

import java.util.Arrays;

/** Collects bits into bytes, the highest first. */
final class BitWriter {
  private byte[] bytes = new byte[256];
  private int length;
  private long pending;
  private int pendingBits;

  /** Appends the low {@code count} bits of {@code value}, at most 56, whose others must be 0. */
  void write(long value, int count) {
    pending = pending << count | value;
    pendingBits += count;
    while (pendingBits >= Byte.SIZE) {
      if (length == bytes.length) {
        bytes = Arrays.copyOf(bytes, length * 2);
      }
      pendingBits -= Byte.SIZE;
      bytes[length++] = (byte) (pending >>> pendingBits);
    }
  }

  byte[] finish() {
    write(0, Byte.SIZE - 1);
    return Arrays.copyOf(bytes, length);
  }
}
