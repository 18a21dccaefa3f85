package io.github.inputformats.internal.inspect.guess;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.github.inputformats.internal.io.compress.Content;
import io.github.inputformats.internal.layout.field.Endian;
import java.io.IOException;
import java.util.Arrays;
import java.util.OptionalLong;

/** The first bytes of a file's content, and what else can be known of it cheaply. */
final class FileSample {
  static final int LARGEST = 1 << 20;

  private static final int LARGEST_READ_THROUGH = 64 << 20;

  final byte[] bytes;

  /**
   * The size of the whole content. It is empty for a large compressed file, which would have to be
   * read through.
   */
  final OptionalLong size;

  private final Content content;

  FileSample(Content content) throws IOException {
    this.content = content;
    bytes = content.peek(0, LARGEST);
    if (content.isPlain() || bytes.length < LARGEST) {
      size = OptionalLong.of(content.isPlain() ? content.file().length() : bytes.length);
    } else {
      size =
          content.file().length() <= LARGEST_READ_THROUGH
              ? OptionalLong.of(content.size())
              : OptionalLong.empty();
    }
  }

  boolean isWhole() {
    return hasSize(bytes.length);
  }

  boolean hasSize(long expected) {
    return size.equals(OptionalLong.of(expected));
  }

  /** Whether the sample holds these bytes, one for each character, at an offset. */
  boolean has(int at, String expected) {
    return at + expected.length() <= bytes.length
        && new String(bytes, at, expected.length(), ISO_8859_1).equals(expected);
  }

  /** An unsigned number. Bytes past the sample count as zeros. */
  long number(int at, int width, Endian order) {
    return order.unsigned(bytes, at, width);
  }

  /**
   * Bytes from anywhere in the content; none if they could be reached only by reading up to them.
   */
  byte[] at(long offset, int length) {
    if (offset + length <= bytes.length) {
      return Arrays.copyOfRange(bytes, (int) offset, (int) offset + length);
    }
    return content.canSeek() ? content.peek(offset, length) : new byte[0];
  }
}
