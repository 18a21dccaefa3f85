package io.github.inputformats.internal.format.fixedlength;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.charset.ByteOrderMarks;
import io.github.inputformats.internal.column.charset.Encodings;
import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.RecordSchema.Rule;
import io.github.inputformats.internal.scan.RecordBlock;
import io.github.inputformats.internal.symptom.Symptom;
import java.nio.charset.Charset;
import java.util.Optional;
import org.apache.commons.io.ByteOrderMark;

/** Refuses a file whose first bytes show that every record would be read shifted. */
final class FramingCheck {
  static final long UNKNOWN_SIZE = -1;

  private static final int SMALLEST_SAMPLE = 4096;
  private static final int SAMPLED_RECORDS = 5;

  private final FileShape shape;
  private final Optional<Layout> layout;
  private final Charset charset;
  private final boolean textual;
  private final boolean fromCopybook;
  private final int[] characters;

  FramingCheck(FileShape shape, Optional<RecordSchema> schema) {
    this.shape = shape;
    layout = schema.map(RecordSchema::layout);
    charset = schema.map(RecordSchema::charset).orElse(UTF_8);
    characters = Encodings.lineCharacters(charset);
    textual = layout.isPresent() && layout.get().firstBinaryField().isEmpty();
    fromCopybook = schema.filter(known -> known.has(Rule.FROM_COPYBOOK)).isPresent();
  }

  /** Whether the layout is all text and digits. */
  boolean isTextual() {
    return textual;
  }

  /**
   * How many bytes to sample. It is 0 if the size fits and the records are neither all text nor
   * from a copybook, since any bytes are then plausible.
   */
  int sampleBytes(long size) {
    if (!mayFit(size)) {
      return Sample.LARGEST;
    }
    long wanted = Math.max(SMALLEST_SAMPLE, (long) SAMPLED_RECORDS * shape.length());
    return textual || fromCopybook ? (int) Math.min(Sample.LARGEST, wanted) : 0;
  }

  private boolean mayFit(long size) {
    return size == UNKNOWN_SIZE || shape.fits(size);
  }

  /**
   * Checks a file's first records, and tells whether all its records must end with a line end.
   *
   * @param size the file's size, or {@link #UNKNOWN_SIZE}
   */
  boolean check(String path, Sample sample, long size) {
    boolean sizeFits = mayFit(size);
    Optional<TextSample> text = textual || !sizeFits ? Optional.of(text(sample)) : Optional.empty();
    if (fromCopybook || !sizeFits) {
      DescriptorWords.refuse(
          path, sample, shape.length(), layout.map(Layout::width).orElse(shape.length()), sizeFits);
    }
    Optional<String> cause =
        byteOrderMark(sample, sizeFits)
            .or(
                () ->
                    text.filter(
                            found ->
                                textual
                                    ? found.isShiftedByLineEnds()
                                    : found.hasLineEndAfterEachRecord())
                        .map(found -> found.remedy(Math.max(0, shape.body(size)))));
    if (cause.isPresent() && sample.bytes().length > 0 && isLineEnd(sample.bytes()[0])) {
      // A length of 10 or 13 before each record looks like a line end too.
      throw new InputException(
          new Symptom(
              path, "it is not plain records of length " + shape.length() + ".", cause.get(), ""));
    }
    if (cause.isPresent()) {
      throw refusal(path, cause.get());
    }
    return textual
        && Encodings.unitBytes(charset) == 1
        && text.orElseThrow().everyRecordEndsALine();
  }

  private TextSample text(Sample sample) {
    return new TextSample(sample, charset, shape.length(), layout);
  }

  /** Refuses the first record that lacks the line end which the file's first records have. */
  void requireLineEnds(RecordBlock block) {
    for (int record = 0; record < block.count(); record++) {
      if (!isLineEnd(block.bytes()[block.ends()[record] - 1])) {
        throw refusal(
            block.path(),
            "Its first records end with a line end, but the one at offset "
                + block.offset(record)
                + " does not. For lines of several lengths, use format lines with the same layout.");
      }
    }
  }

  private boolean isLineEnd(byte value) {
    return characters[value & 0xFF] == '\n' || characters[value & 0xFF] == '\r';
  }

  /**
   * Finds a byte-order mark that would shift the records. In UTF-16 or UTF-32 a field may start
   * with its own mark, so there a mark is an error only if the file's size does not fit.
   */
  private Optional<String> byteOrderMark(Sample sample, boolean sizeFits) {
    return ByteOrderMarks.find(sample.bytes())
        .filter(mark -> shape.header() == 0)
        .filter(
            mark ->
                mark.equals(ByteOrderMark.UTF_8)
                    ? textual || !sizeFits
                    : textual && !sizeFits && Encodings.unitBytes(charset) > 1)
        .map(
            mark ->
                "It starts with a byte-order mark: "
                    + (text(sample).isPrintableLines()
                        ? "use format lines with the same layout."
                        : "set headerBytes=" + mark.length() + "."));
  }

  /** The error is not a CorruptFileException, or ignoreCorruptFiles would keep shifted rows. */
  private InputException refusal(String path, String cause) {
    return new InputException(
        path + " is not plain records of length " + shape.length() + ". " + cause);
  }
}
