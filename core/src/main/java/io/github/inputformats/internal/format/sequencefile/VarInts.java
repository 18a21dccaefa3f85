package io.github.inputformats.internal.format.sequencefile;

import io.github.inputformats.internal.column.Words;
import org.apache.hadoop.io.WritableUtils;

/** Hadoop's integers, read from an array that is known to hold them. */
final class VarInts {
  private VarInts() {}

  /** A signed integer of 1 to 8 bytes. */
  static long bigEndian(byte[] bytes, int at, int width) {
    return Long.reverseBytes(Words.load(bytes, at)) >> (Long.SIZE - Byte.SIZE * width);
  }

  /**
   * Reads Hadoop's variable-length integer. A small value is just one byte. Otherwise the first
   * byte gives the sign and the number of bytes that follow.
   */
  static long read(byte[] bytes, int at) {
    byte first = bytes[at];
    int more = WritableUtils.decodeVIntSize(first) - 1;
    if (more == 0) {
      return first;
    }
    long magnitude = bigEndian(bytes, at + 1, more) & Words.mask(more);
    return WritableUtils.isNegativeVInt(first) ? ~magnitude : magnitude;
  }
}
