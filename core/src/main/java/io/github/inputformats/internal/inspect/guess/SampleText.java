package io.github.inputformats.internal.inspect.guess;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.inputformats.internal.column.charset.ByteOrderMarks;
import io.github.inputformats.internal.column.charset.Encodings;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A sample's bytes as text, in the charset under which they look like text. */
record SampleText(Charset charset, String text) {
  static final Charset EBCDIC = Charset.forName("IBM037");

  /** Fewer characters than this can look like text in a single-byte charset by chance. */
  private static final int TELLING_LENGTH = 200;

  static Optional<SampleText> of(FileSample file) {
    Stream<Charset> charsets =
        ByteOrderMarks.find(file.bytes)
            .map(mark -> Stream.of(Charset.forName(mark.getCharsetName())))
            .orElse(
                Stream.of(
                    UTF_8,
                    StandardCharsets.UTF_16LE,
                    StandardCharsets.UTF_16BE,
                    EBCDIC,
                    Charset.forName("windows-1252"),
                    ISO_8859_1));
    return charsets
        .flatMap(charset -> decode(file, charset).stream())
        .filter(SampleText::looksLikeText)
        .findFirst();
  }

  private static Optional<SampleText> decode(FileSample file, Charset charset) {
    CharBuffer text = CharBuffer.allocate(file.bytes.length);
    if (charset.newDecoder().decode(ByteBuffer.wrap(file.bytes), text, file.isWhole()).isError()) {
      return Optional.empty();
    }
    return Optional.of(
        new SampleText(
            charset,
            text.flip().toString().replaceFirst("^\uFEFF", "").replaceFirst("\u001A{1,8}\\z", "")));
  }

  private boolean looksLikeText() {
    int[] controls = text.chars().filter(c -> c < ' ' && "\t\n\r\f".indexOf(c) < 0).toArray();
    // One or two kinds of control character may be separators, as Hive's are.
    if (controls.length > text.length() / 6
        || IntStream.of(controls).distinct().count() > 2
        || text.indexOf(0) >= 0) {
      return false;
    }
    if (charset.equals(UTF_8)) {
      return true;
    }
    if (controls.length == 0 && text.chars().filter(c -> c <= '~').count() > 0.9 * text.length()) {
      return true;
    }
    // Nearly any two bytes are a character in UTF-16, and any byte is one in EBCDIC.
    boolean hasOtherLetters =
        Encodings.unitBytes(charset) > 1
            ? text.lines().count() > 2 + text.length() / TELLING_LENGTH
            : !charset.equals(EBCDIC);
    return hasOtherLetters && text.length() >= TELLING_LENGTH;
  }

  /** The name that the option {@code encoding} takes. */
  static String nameOf(Charset charset) {
    return charset.equals(EBCDIC) ? "cp037" : charset.name();
  }
}
