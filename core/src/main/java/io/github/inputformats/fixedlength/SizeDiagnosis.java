package io.github.inputformats.fixedlength;

import static java.util.stream.Collectors.joining;

import io.github.inputformats.block.ReadBuffer;
import io.github.inputformats.charset.Encodings;
import io.github.inputformats.compress.Compression;
import io.github.inputformats.error.CorruptFileException;
import io.github.inputformats.error.InputException;
import io.github.inputformats.error.Messages;
import io.github.inputformats.storage.SourceFile;
import io.github.inputformats.storage.Storage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/** Works out, from a file's first and last bytes, why it does not fit its record length. */
final class SizeDiagnosis {
  private static final int LARGEST_SAMPLE = 1 << 20;
  private static final int NEAR = 8;
  private static final int END_OF_FILE_MARK = 0x1A;
  private static final int DESCRIPTOR_WORD = 4;

  private final FileShape shape;
  private final SourceFile file;
  private final Storage storage;
  private final Compression compression;
  private final int[] characters;

  SizeDiagnosis(
      FileShape shape, SourceFile file, Storage storage, Compression compression, Charset charset) {
    this.shape = shape;
    this.file = file;
    this.storage = storage;
    this.compression = compression;
    characters = Encodings.characters(charset);
  }

  CorruptFileException misfit(long size) {
    long body = shape.body(size);
    String facts =
        "its "
            + size
            + (compression == Compression.NONE ? "" : " decompressed")
            + " bytes, less a header of "
            + shape.header()
            + " and a footer of "
            + shape.footer();
    if (body < 0) {
      return new CorruptFileException(
          file.path(),
          facts + ", leave nothing. The file is cut, or headerBytes or footerBytes is too large.");
    }
    int over = (int) (body % shape.length());
    byte[] head = head();
    String cause =
        byteOrderMark(head)
            .or(() -> lineEnds(head))
            .or(() -> finalLineEnd(size, over))
            .or(() -> descriptorWord(head))
            .orElseGet(() -> guesses(body, over));
    return new CorruptFileException(
        file.path(),
        facts
            + ", are "
            + body / shape.length()
            + " records of length "
            + shape.length()
            + " and "
            + over
            + (over == 1 ? " byte" : " bytes")
            + " left over. "
            + cause
            + " To drop what is left over, set partialRecord=drop.");
  }

  /** Refuses text whose records would all be read shifted. */
  void refuseIfFramedAsText(boolean checkLineEnds) {
    refuseIfFramedAsText(head(), checkLineEnds);
  }

  void refuseIfFramedAsText(byte[] head, boolean checkLineEnds) {
    Optional<String> cause =
        byteOrderMark(head).or(() -> checkLineEnds ? lineEnds(head) : Optional.empty());
    if (cause.isPresent()) {
      throw new InputException(
          file.path() + " is not plain records of length " + shape.length() + ". " + cause.get());
    }
  }

  private Optional<String> byteOrderMark(byte[] head) {
    return shape.header() == 0 && Encodings.hasByteOrderMark(head, 0, head.length)
        ? Optional.of(
            "It starts with a byte-order mark: set headerBytes=3, or if it has line ends use format lines.")
        : Optional.empty();
  }

  private Optional<String> lineEnds(byte[] head) {
    int length = shape.length();
    int width = lineEndAt(head, length);
    long second = 2L * length + width;
    // A line end at the very end is a final newline; one that ends the record is part of it.
    if (width == 0
        || length + width == head.length
        || lineEndAt(head, length - 1) > 0
        || (second < head.length && lineEndAt(head, (int) second) == 0)) {
      return Optional.empty();
    }
    return Optional.of(
        "A line end ("
            + (width == 2 ? "CRLF" : "1 byte")
            + ") follows each record: use format lines with the same layout, or set recordLength="
            + (length + width)
            + ".");
  }

  private int lineEndAt(byte[] bytes, int at) {
    if (isCharacter(bytes, at, '\r')) {
      return isCharacter(bytes, at + 1, '\n') ? 2 : 1;
    }
    return isCharacter(bytes, at, '\n') ? 1 : 0;
  }

  private boolean isCharacter(byte[] bytes, int at, char wanted) {
    return at < bytes.length && characters[bytes[at] & 0xFF] == wanted;
  }

  private Optional<String> finalLineEnd(long size, int over) {
    byte[] tail = over > NEAR ? new byte[0] : read(size - over, over);
    boolean marks =
        tail.length > 0
            && IntStream.range(0, tail.length)
                .allMatch(at -> tail[at] == END_OF_FILE_MARK || lineEndAt(tail, at) > 0);
    return marks
        ? Optional.of(
            "It ends with a final newline or 0x1A ("
                + Messages.hex(tail, 0, tail.length)
                + "): set footerBytes="
                + (shape.footer() + over)
                + ".")
        : Optional.empty();
  }

  private Optional<String> descriptorWord(byte[] head) {
    int described = shape.length() + DESCRIPTOR_WORD;
    return head.length >= DESCRIPTOR_WORD
            && ByteBuffer.wrap(head).getInt() == (long) described << Short.SIZE
        ? Optional.of(
            "It starts with a record descriptor word: skip 4 bytes at the start of the layout, for a length of "
                + described
                + ".")
        : Optional.empty();
  }

  private String guesses(long body, int over) {
    String near =
        IntStream.rangeClosed(1, NEAR)
            .flatMap(step -> IntStream.of(shape.length() + step, shape.length() - step))
            .filter(length -> length > 1 && length > shape.length() / 2 && body % length == 0)
            .limit(3)
            .mapToObj(Integer::toString)
            .collect(joining(" or "));
    byte[] head = head();
    boolean looksLikeLines =
        IntStream.range(0, head.length).anyMatch(at -> lineEndAt(head, at) > 0)
            && IntStream.range(0, head.length)
                .allMatch(at -> lineEndAt(head, at) > 0 || (head[at] & 0xFF) >= ' ');
    return (looksLikeLines
            ? "It holds text with line ends, which format lines reads with the same layout. "
            : "")
        + "The file may be cut, or have an unskipped header (headerBytes="
        + (shape.header() + over)
        + " would fit, as would "
        + (shape.header() + over + shape.length())
        + " and so on)."
        + (near.isEmpty() ? "" : " A recordLength of " + near + " would fit.");
  }

  private int headLength() {
    return (int) Math.min(LARGEST_SAMPLE, 2L * shape.length() + 2 * DESCRIPTOR_WORD);
  }

  private byte[] head() {
    return read(shape.header(), headLength());
  }

  /** The first records, from a buffer that stands on them and stays there. */
  byte[] head(ReadBuffer in) throws IOException {
    return peek(in, headLength());
  }

  private static byte[] peek(ReadBuffer in, int length) throws IOException {
    try {
      in.require(length);
    } catch (CorruptFileException e) {
      // The buffer throws it again to whoever reads the records, after those before the damage.
      return new byte[0];
    }
    return Arrays.copyOfRange(in.bytes, in.start, in.start + Math.min(length, in.available()));
  }

  private byte[] read(long offset, int length) {
    boolean seeks = compression == Compression.NONE;
    long from = seeks ? Math.min(offset, file.length()) : 0;
    try (ReadBuffer in =
        new ReadBuffer(
            seeks ? storage.open(file, from) : compression.open(storage, file),
            from,
            offset + length,
            Math.max(length, 4096))) {
      in.skip(offset - from);
      return peek(in, length);
    } catch (IOException e) {
      throw new InputException("Could not read " + file.path() + ": " + e, e);
    }
  }
}
