package io.github.inputformats.internal.format.frame;

/** Walks the fields of a protocol buffer, with no schema. */
final class CodedFields {
  private static final long BAD = -1;

  private final byte[] bytes;
  private final int end;
  private long at;

  CodedFields(byte[] bytes, int from, int end) {
    this.bytes = bytes;
    this.end = end;
    at = from;
  }

  /** Whether the bytes are whole fields, and nothing else. */
  boolean fillTheirBytes() {
    while (at < end) {
      long tag = varint();
      long skipped =
          switch (tag < Byte.SIZE ? -1 : (int) (tag & 7)) {
            case 0 -> Math.min(0, varint());
            case 1 -> Long.BYTES;
            case 2 -> varint();
            case 5 -> Integer.BYTES;
            default -> BAD;
          };
      if (skipped < 0 || skipped > end - at) {
        return false;
      }
      at += skipped;
    }
    return true;
  }

  /** Reads a varint. Its 64th bit is dropped, so that only {@link #BAD} is negative. */
  private long varint() {
    long value = 0;
    for (int shift = 0; at < end && shift < Long.SIZE; shift += 7) {
      byte group = bytes[(int) at++];
      value |= (group & 0x7FL) << shift;
      if (group >= 0) {
        return value & Long.MAX_VALUE;
      }
    }
    return BAD;
  }
}
