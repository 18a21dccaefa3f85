package io.github.inputformats.internal.format.lines;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.column.charset.Encodings;
import io.github.inputformats.internal.column.match.Literal;
import io.github.inputformats.internal.message.Messages;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes lines, and refuses any that would not read back as one. */
public final class LineWriter implements Closeable {
  private final LineSettings settings;
  private final OutputStream out;
  private final Charset stored;
  private final Charset lineCharset;
  private final boolean isWrittenAsGiven;
  private final LineEnds ends;
  private final byte[] separator;
  private final int[] characters;

  /** Checks that lines are valid text. It is set only if a hex literal could make one invalid. */
  private final @Nullable CharsetDecoder validator;

  private byte[] ended = {};
  private final boolean endsLastLine;
  private boolean started;
  private boolean hasMark;

  /** The last line so far, if it would not read back without a line end. */
  private byte @Nullable [] needsEnd;

  /**
   * The lines given to {@link #write} must be in the file's charset if that is a single-byte one,
   * and otherwise in UTF-8.
   */
  public LineWriter(LineSettings settings, boolean endsLastLine, OutputStream out) {
    this.endsLastLine = endsLastLine;
    this.settings = settings;
    this.out = out;
    stored = settings.encoding().charset();
    lineCharset = settings.blockCharset();
    isWrittenAsGiven = settings.isReadAsStored();
    String text = Objects.requireNonNullElse(settings.separator(), "\n");
    // If the separator is LF, CRLF or CR, a line may hold none of the three, since a read with no
    // lineSep splits at all of them.
    ends =
        new LineEnds(Optional.of(text).filter(custom -> !custom.matches("\r?\n|\r")), lineCharset);
    separator =
        stored.canEncode() && stored.newEncoder().canEncode(text)
            ? text.getBytes(lineCharset)
            : new byte[0];
    if (separator.length == 0) {
      throw new InputException(
          "The line end %s cannot be written in %s. Correct lineSep or encoding."
              .formatted(Messages.quote(text), stored));
    }
    characters = Encodings.characters(lineCharset);
    boolean hasHex =
        settings.schema().stream()
            .flatMap(
                schema ->
                    Stream.concat(
                        schema.layout().comparedLiterals(), schema.layout().fillerLiterals()))
            .anyMatch(literal -> literal.kind() == Literal.Domain.HEX);
    validator = hasHex ? lineCharset.newDecoder() : null;
  }

  /** Writes a line that is given as UTF-8. */
  public void writeText(byte[] utf8) throws IOException {
    boolean isReady = lineCharset.equals(UTF_8) && Words.isAscii(utf8, 0, utf8.length);
    write(isReady ? utf8 : encode(utf8, lineCharset));
  }

  public void write(byte[] line) throws IOException {
    int length = line.length + separator.length;
    ended = Words.grown(ended, length);
    System.arraycopy(line, 0, ended, 0, line.length);
    System.arraycopy(separator, 0, ended, line.length, separator.length);
    check(line, length);
    if (endsLastLine) {
      store(ended, length);
    } else {
      store(separator, started ? separator.length : 0);
      store(line, line.length);
    }
    started = true;
    needsEnd = !endsLastLine && isLostWithNoEnd(line) ? line.clone() : null;
  }

  /**
   * A read drops a final 0x1A: under a layout always, and otherwise if the line has nothing else.
   */
  private boolean isLostWithNoEnd(byte[] line) {
    int from = settings.fixedWidth() == null ? 0 : Math.max(0, line.length - 1);
    for (int at = from; at < line.length; at++) {
      if (!LineFraming.isEndOfFileMark(line[at], characters)) {
        return false;
      }
    }
    return true;
  }

  private void store(byte[] text, int length) throws IOException {
    if (isWrittenAsGiven) {
      out.write(text, 0, length);
    } else if (length > 0) {
      // As the JDK does, plain UTF-16 starts with a byte-order mark.
      out.write(encode(Arrays.copyOf(text, length), hasMark ? Encodings.unmarked(stored) : stored));
      hasMark = true;
    }
  }

  private void check(byte[] line, int endedLength) {
    boolean hasNextLine =
        !isWrittenAsGiven
            && Encodings.isEbcdic(stored)
            && new String(line, UTF_8).contains("\u0085");
    if (hasNextLine || ends.find(ended, 0, endedLength) != line.length) {
      throw refusal(
          line,
          "it holds a line end, so it would read back as several lines. Replace that first, as with regexp_replace");
    }
    if (line.length > settings.recordLimit()) {
      throw refusal(line, "it is over maxRecordBytes");
    }
    if (!started
        && lineCharset.equals(UTF_8)
        && Encodings.byteOrderMarkLength(line, 0, line.length) > 0) {
      throw refusal(line, "it starts with U+FEFF, which would be read as a byte-order mark");
    }
    if (isInvalid(line)) {
      throw refusal(line, "a literal in hex gives it bytes that are not valid " + stored);
    }
    if (settings.fixedWidth() != null && isBlank(line)) {
      throw refusal(
          line,
          "it is blank, and a layout skips blank lines. Leave such rows out, or give a field a null clause");
    }
  }

  private boolean isInvalid(byte[] line) {
    return validator != null
        && validator
            .reset()
            .decode(ByteBuffer.wrap(line), CharBuffer.allocate(2 * line.length), true)
            .isError();
  }

  private boolean isBlank(byte[] line) {
    for (byte value : line) {
      if (characters[value & 0xFF] < 0 || characters[value & 0xFF] > ' ') {
        return false;
      }
    }
    return true;
  }

  private byte[] encode(byte[] utf8, Charset charset) {
    return Encodings.encode(utf8, charset)
        .orElseThrow(
            () ->
                new InputException(
                    "Cannot write the line %s: it has a character that is not in %s. Set encoding."
                        .formatted(Messages.quoteStored(new String(utf8, UTF_8)), stored)));
  }

  private InputException refusal(byte[] line, String reason) {
    return new InputException(
        "Cannot write the line %s: %s."
            .formatted(
                Messages.quoteStored(
                    new String(line, lineCharset).replace("\n", "\\n").replace("\r", "\\r")),
                reason));
  }

  @Override
  public void close() throws IOException {
    out.close();
    if (needsEnd != null) {
      throw refusal(
          needsEnd,
          "with finalLineSep=false, a file's last line would not read back if it is empty or ends in 0x1A");
    }
  }
}
