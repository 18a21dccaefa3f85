package io.github.inputformats.internal.format.npy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.inputformats.error.CorruptFileException;
import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.io.compress.Content;
import io.github.inputformats.internal.layout.dtype.Dtypes;
import io.github.inputformats.internal.layout.dtype.PythonLiteral;
import io.github.inputformats.internal.message.Messages;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * The header of a {@code .npy} file.
 *
 * @param bytes where the array starts
 * @param descr the dtype, as a parsed literal
 */
record NpyHeader(int bytes, Object descr, boolean fortranOrder, List<Long> shape) {
  private static final byte[] MAGIC = "\u0093NUMPY".getBytes(ISO_8859_1);
  private static final int VERSION_AT = 6;
  private static final int LENGTH_AT = 8;
  private static final int USUAL_BYTES = 1024;

  /**
   * The longest header that is read. It is ample, since numpy by default refuses one over 10,000
   * bytes.
   */
  private static final int LONGEST = 1 << 20;

  static NpyHeader read(Content content) throws IOException {
    content.checkStart();
    String path = content.file().path();
    byte[] head = content.peek(0, USUAL_BYTES);
    int version = version(content, head);
    int lengthBytes = version == 1 ? Short.BYTES : Integer.BYTES;
    long length = Words.load(head, LENGTH_AT) & Words.mask(lengthBytes);
    if (length > LONGEST) {
      throw new CorruptFileException(
          path,
          "its header claims %s bytes, which is over the limit of %s.".formatted(length, LONGEST));
    }
    int start = LENGTH_AT + lengthBytes;
    int end = start + (int) length;
    byte[] whole = end <= head.length ? head : content.peek(0, end);
    if (whole.length < end) {
      throw new CorruptFileException(
          path,
          "its header claims %s bytes, but the file ends after %s.".formatted(end, content.size()));
    }
    try {
      return of(
          end,
          PythonLiteral.parse(
              new String(whole, start, (int) length, version == 3 ? UTF_8 : ISO_8859_1)));
    } catch (IllegalArgumentException e) {
      throw malformed(path, e);
    }
  }

  private static int version(Content content, byte[] head) throws IOException {
    String path = content.file().path();
    // A peek also returns too few bytes if the file is damaged. Asking for the size then throws the
    // error for that damage.
    boolean tooShort =
        head.length < LENGTH_AT + Integer.BYTES && content.size() < LENGTH_AT + Integer.BYTES;
    if (tooShort
        || head.length < LENGTH_AT
        || !Arrays.equals(head, 0, MAGIC.length, MAGIC, 0, MAGIC.length)) {
      String start =
          head.length == 0 ? "no bytes" : Messages.hex(head, 0, Math.min(LENGTH_AT, head.length));
      throw new CorruptFileException(
          path,
          "not a .npy file: it starts with %s. Leave it out with pathGlobFilter. For the output of tofile, use format fixedlength."
              .formatted(start));
    }
    int version = head[VERSION_AT];
    if (version < 1 || version > 3 || head[VERSION_AT + 1] != 0) {
      throw new InputException(
          "%s is a .npy file of version %s.%s. Versions 1.0, 2.0 and 3.0 can be read."
              .formatted(path, version, head[VERSION_AT + 1]));
    }
    return version;
  }

  static CorruptFileException malformed(String path, IllegalArgumentException cause) {
    return new CorruptFileException(
        path, "its .npy header is malformed: " + cause.getMessage() + ".");
  }

  private static NpyHeader of(int bytes, Object literal) {
    if (literal instanceof Map<?, ?> keys
        && keys.size() == 3
        && keys.containsKey("descr")
        && keys.get("fortran_order") instanceof Boolean fortran
        && keys.get("shape") instanceof PythonLiteral.Tuple shape) {
      return new NpyHeader(
          bytes, requireNonNull(keys.get("descr")), fortran, Dtypes.lengths(shape));
    }
    throw new IllegalArgumentException("it must have just the keys descr, fortran_order and shape");
  }

  /** The length of the first axis, or 1 for an array with no axes. */
  long rows() {
    return shape.isEmpty() ? 1 : shape.get(0);
  }

  /** The axes within a row. */
  List<Long> rowShape() {
    return shape.stream().skip(1).toList();
  }
}
