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

  /** The variable-length form: small values are one byte, which otherwise gives sign and length. */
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
