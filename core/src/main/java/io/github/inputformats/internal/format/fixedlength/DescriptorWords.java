package io.github.inputformats.internal.format.fixedlength;

import io.github.inputformats.internal.message.Messages;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Recognises records of variable length by the chain of the descriptor words before them. */
final class DescriptorWords {
  private static final int WORD = 4;
  private static final int LAST_SEGMENT_CODE = 3;
  private static final int LONGEST_IBM_RECORD = 32_760;

  /** A chain of so many records is no accident, even if they are longer than expected. */
  private static final int LONG_CHAIN = 16;

  private enum Form {
    IBM("framing=rdw"),
    WITHOUT_OWN_LENGTH("prefix=\"n uint16 big, _ bytes(2)\" and recordLength=n"),
    LITTLE_ENDIAN("prefix=\"_ bytes(2), n uint16 little\" and recordLength=n");

    private final String options;

    Form(String options) {
      this.options = options;
    }

    /** The distance to the next word; at most {@link #WORD} if this is none. */
    int step(int word) {
      int high = word >>> Short.SIZE;
      int low = word & 0xFFFF;
      return switch (this) {
        case IBM -> (low & ~(LAST_SEGMENT_CODE << Byte.SIZE)) == 0 ? high : 0;
        case WITHOUT_OWN_LENGTH -> low == 0 ? high + WORD : 0;
        case LITTLE_ENDIAN -> high == 0 ? Character.reverseBytes((char) low) + WORD : 0;
      };
    }
  }

  /** The steps from word to word, and whether the last one lands on the end of what was walked. */
  private record Chain(List<Integer> steps, boolean exact) {}

  private final Sample sample;
  private final int recordLength;
  private final int layoutWidth;
  private final boolean sizeFits;

  private DescriptorWords(Sample sample, int recordLength, int layoutWidth, boolean sizeFits) {
    this.sample = sample;
    this.recordLength = recordLength;
    this.layoutWidth = layoutWidth;
    this.sizeFits = sizeFits;
  }

  /** The cause and its remedy, if the sample is such records. */
  static Optional<String> find(Sample sample, int recordLength, int layoutWidth, boolean sizeFits) {
    return new DescriptorWords(sample, recordLength, layoutWidth, sizeFits).find();
  }

  private Optional<String> find() {
    byte[] bytes = sample.bytes();
    if (bytes.length <= WORD) {
      return Optional.empty();
    }
    String cause =
        "Its records lie behind descriptor words (the first is "
            + Messages.hex(bytes, 0, WORD)
            + ")";

    int block = Form.IBM.step(ByteBuffer.wrap(bytes).getInt());
    Chain inBlock = walk(Form.IBM, WORD, Math.min(block, bytes.length));
    if ((inBlock.exact() || (block > bytes.length && !sample.whole()))
        && isNoAccident(inBlock.steps(), inBlock.exact())) {
      return Optional.of(cause + " and in blocks. Use format variablelength with framing=bdw.");
    }
    for (Form form : Form.values()) {
      Chain chain = walk(form, 0, bytes.length);
      List<Integer> steps = chain.steps();
      if (isNoAccident(steps, chain.exact() && sample.whole())) {
        return Optional.of(
            cause
                + ". Use format variablelength with "
                + form.options
                + "."
                + (steps.stream().allMatch(step -> step == layoutWidth + WORD)
                    ? " Or start the layout with `_ bytes(4)`, or the copybook with FILLER PIC X(4), for records of "
                        + steps.get(0)
                        + " bytes."
                    : ""));
      }
    }
    return Optional.empty();
  }

  /** No steps at all if the chain breaks before {@code to}. */
  private Chain walk(Form form, int from, int to) {
    ByteBuffer bytes = ByteBuffer.wrap(sample.bytes());
    List<Integer> steps = new ArrayList<>();
    int at = from;
    while (at + WORD <= to) {
      int step = form.step(bytes.getInt(at));
      if (step <= WORD || step > LONGEST_IBM_RECORD) {
        return new Chain(List.of(), false);
      }
      steps.add(step);
      at += step;
    }
    return new Chain(steps, at == to);
  }

  private boolean isNoAccident(List<Integer> steps, boolean endsExactly) {
    if (steps.isEmpty()) {
      return false;
    }
    if (steps.stream().allMatch(step -> step == layoutWidth + WORD)) {
      return endsExactly || steps.size() > 1;
    }
    if (looksLikeField(steps)) {
      return false;
    }
    boolean convinces = endsExactly || steps.size() >= LONG_CHAIN;
    if (steps.stream().allMatch(step -> step <= recordLength + WORD)) {
      return steps.size() > 1 && (convinces || !sample.whole() || !sizeFits);
    }
    return !sizeFits && convinces;
  }

  /**
   * Small integers of the other byte order look like steps of 256, and any field repeats at steps
   * of whole records.
   */
  private boolean looksLikeField(List<Integer> steps) {
    return steps.stream().allMatch(step -> step % 256 == 0 || step % 256 == WORD)
        || steps.stream().allMatch(step -> step % recordLength == 0);
  }
}
