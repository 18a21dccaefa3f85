package io.github.inputformats.internal.format.variablelength;

/**
 * IBM's record and segment descriptor words: a length that counts its own four bytes, a segment
 * code and a zero.
 */
final class RecordDescriptors extends Links {
  static final int WORD = 4;

  RecordDescriptors() {
    prefix = WORD;
  }

  @Override
  long measure(byte[] bytes, int at, int available) {
    if (available < WORD) {
      return needs(WORD);
    }
    int word = bigEndian(bytes, at);
    long size = Integer.toUnsignedLong(word) >>> Short.SIZE;
    if (size < WORD || (word & 0xFCFF) != 0) {
      return broken(0, "are not a record descriptor word");
    }
    length = size - WORD;
    segment = (word >>> Byte.SIZE) & (CONTINUES | CONTINUED);
    return size;
  }

  @Override
  long largest(int recordLimit) {
    return Math.min(0xFFFF, (long) recordLimit + WORD);
  }
}
