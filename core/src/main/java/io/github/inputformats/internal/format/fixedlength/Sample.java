package io.github.inputformats.internal.format.fixedlength;

/**
 * A file's first records, past its header.
 *
 * @param whole whether the file ends with them
 */
@SuppressWarnings("ArrayRecordComponent") // Samples are never compared.
record Sample(byte[] bytes, boolean whole) {
  static final int LARGEST = 1 << 20;

  /** The sample that a request for {@code asked} bytes gave. */
  static Sample of(byte[] bytes, int asked) {
    return new Sample(bytes, bytes.length < asked);
  }
}
