package io.github.inputformats.internal.format.fixedlength;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.format.frame.FrameChain;
import io.github.inputformats.internal.format.frame.KnownFraming;
import io.github.inputformats.internal.format.frame.RecordDescriptors;
import io.github.inputformats.internal.message.Messages;
import io.github.inputformats.internal.symptom.Symptom;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Tells whether a file that is read as fixed-length records really has IBM descriptor words (length
 * prefixes), or only a field that looks like them.
 */
final class DescriptorWords {
  private static final int WORD = RecordDescriptors.WORD;
  private static final int LONGEST_IBM_RECORD = 32_760;

  /** A chain of this many records is not chance, even if they are longer than expected. */
  private static final int LONG_CHAIN = 16;

  private static final List<KnownFraming> FORMS =
      List.of(
          KnownFraming.DESCRIPTORS,
          KnownFraming.BIG_ENDIAN_WORDS,
          KnownFraming.LITTLE_ENDIAN_WORDS);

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

  /**
   * Refuses a sample whose records have descriptor words. The error is not a CorruptFileException,
   * or ignoreCorruptFiles would keep shifted rows.
   */
  static void refuse(
      String path, Sample sample, int recordLength, int layoutWidth, boolean sizeFits) {
    Optional<KnownFraming> found =
        new DescriptorWords(sample, recordLength, layoutWidth, sizeFits).find();
    if (found.isPresent()) {
      throw new InputException(
          new Symptom(
              path,
              "it is not plain records of length %s, since it starts with a descriptor word, %s."
                  .formatted(recordLength, Messages.hex(sample.bytes(), 0, WORD)),
              "Use format variablelength with " + found.get().settings() + ".",
              ""));
    }
  }

  private Optional<KnownFraming> find() {
    byte[] bytes = sample.bytes();
    if (bytes.length <= WORD) {
      return Optional.empty();
    }
    long block = new RecordDescriptors().measure(bytes, 0, bytes.length);
    FrameChain inBlock =
        KnownFraming.DESCRIPTORS.walk(bytes, WORD, (int) Math.min(block, bytes.length));
    if ((inBlock.endsExactly() || (block > bytes.length && !sample.whole()))
        && isNoAccident(steps(inBlock), inBlock.endsExactly())) {
      return Optional.of(KnownFraming.BLOCKS);
    }
    for (KnownFraming form : FORMS) {
      FrameChain chain = form.walk(bytes, 0, bytes.length);
      List<Integer> steps = steps(chain);
      if (isNoAccident(steps, chain.endsExactly() && sample.whole())) {
        return Optional.of(form);
      }
    }
    return Optional.empty();
  }

  /**
   * The distances between descriptor words. The list is empty if the chain breaks, or has a record
   * that no mainframe would write.
   */
  private static List<Integer> steps(FrameChain chain) {
    List<Integer> steps = new ArrayList<>(chain.sizes());
    if (chain.cutSize() > WORD) {
      steps.add((int) chain.cutSize());
    }
    return chain.broken()
            || steps.stream().anyMatch(step -> step <= WORD || step > LONGEST_IBM_RECORD)
        ? List.of()
        : steps;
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
   * Whether the supposed lengths are probably an ordinary field. A small integer read in the wrong
   * byte order gives multiples of 256, and steps of whole records only land on the same field
   * again.
   */
  private boolean looksLikeField(List<Integer> steps) {
    return steps.stream().allMatch(step -> step % 256 == 0 || step % 256 == WORD)
        || steps.stream().allMatch(step -> step % recordLength == 0);
  }
}
