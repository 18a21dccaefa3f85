package io.github.inputformats.internal.column.charset;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.message.Messages;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.commons.io.ByteOrderMark;

/** What the start of a file says of its charset. */
public final class ByteOrderMarks {
  /** UTF-32LE's mark starts with UTF-16LE's, so it comes first. */
  private static final List<ByteOrderMark> MARKS =
      List.of(
          ByteOrderMark.UTF_8,
          ByteOrderMark.UTF_32LE,
          ByteOrderMark.UTF_32BE,
          ByteOrderMark.UTF_16LE,
          ByteOrderMark.UTF_16BE);

  /**
   * The bytes that are decoded to compare two charsets. Eight hold whole characters of UTF-16 and
   * UTF-32, and enough to show the byte order.
   */
  private static final int COMPARED_BYTES = 8;

  private ByteOrderMarks() {}

  public static Optional<ByteOrderMark> find(byte[] head) {
    return MARKS.stream()
        .filter(
            mark ->
                head.length >= mark.length()
                    && Arrays.equals(head, 0, mark.length(), mark.getBytes(), 0, mark.length()))
        .findFirst();
  }

  /**
   * A check of a file's first bytes, which refuses UTF-16 or UTF-32 that the options would misread.
   */
  public static Consumer<byte[]> check(String path, Encoding encoding) {
    return head -> {
      Optional<ByteOrderMark> mark = find(head);
      if (mark.isPresent()) {
        refuseIfMisread(path, head, mark.get(), encoding.charset());
      } else if (!encoding.stated()) {
        refuseUnmarkedLines(path, head);
      }
    };
  }

  private static void refuseIfMisread(
      String path, byte[] head, ByteOrderMark mark, Charset charset) {
    boolean misread;
    if (mark.equals(ByteOrderMark.UTF_8)) {
      misread = !charset.equals(UTF_8) && !charset.equals(US_ASCII);
    } else if (Encodings.isSingleByte(charset) && !charset.equals(US_ASCII)) {
      // In these charsets the mark is also two valid letters, so only zero bytes show the mistake.
      misread = IntStream.range(0, head.length).anyMatch(at -> head[at] == 0);
    } else {
      misread = !start(head, charset).equals(start(head, Charset.forName(mark.getCharsetName())));
    }
    if (misread) {
      throw new InputException(
          "%s starts with a %s byte-order mark (%s), but encoding is %s. Set encoding to %s."
              .formatted(
                  path,
                  mark.getCharsetName(),
                  Messages.plainHex(head, 0, mark.length()),
                  charset,
                  mark.getCharsetName()));
    }
  }

  private static String start(byte[] head, Charset charset) {
    return new String(head, 0, Math.min(head.length, COMPARED_BYTES), charset)
        .replace("\uFEFF", "");
  }

  /** Lines of ASCII in UTF-16 are also valid UTF-8, in which every other character is a NUL. */
  private static void refuseUnmarkedLines(String path, byte[] head) {
    if (head.length < COMPARED_BYTES || (head[0] != 0 && head[1] != 0)) {
      return;
    }
    Charset charset = head[0] == 0 ? StandardCharsets.UTF_16BE : StandardCharsets.UTF_16LE;
    String text = new String(head, charset);
    if (text.contains("\n") && text.chars().allMatch(c -> c > 0 && c <= 0xFF)) {
      throw new InputException(
          "%s is lines in which every other byte is zero, as in %s. Set encoding to %s, or to UTF-8 if the zeros are data."
              .formatted(path, charset, charset));
    }
  }
}
