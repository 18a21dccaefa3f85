package io.github.inputformats.internal.format.frame;

import io.github.inputformats.internal.scan.ReadOptions;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A framing whose lengths lead through every byte of a file's sample. Errors and guesses both
 * choose among these.
 */
public record Chain(KnownFraming framing, FrameChain frames) {
  /** A chain of this many frames hardly ever arises by chance. */
  private static final int LONG = 8;

  /**
   * Those that prove most come first. A length of four bytes comes before one of two that fits too,
   * since it also reads longer records.
   */
  private static final List<KnownFraming> RANKED =
      Stream.of(
              KnownFraming.ALL.stream()
                  .filter(form -> form.isChecked() || form.equals(KnownFraming.DESCRIPTORS)),
              KnownFraming.BARE.stream()
                  .filter(form -> form.parser().get().prefix == Integer.BYTES),
              KnownFraming.ALL.stream(),
              Stream.of(KnownFraming.VARINTS),
              KnownFraming.BARE.stream())
          .flatMap(Function.identity())
          .distinct()
          .toList();

  /** The chains of all known framings, the likeliest first. Several may have the same frames. */
  public static List<Chain> in(byte[] sample, boolean isWhole) {
    return among(RANKED, sample, isWhole);
  }

  public static List<Chain> among(List<KnownFraming> forms, byte[] sample, boolean isWhole) {
    return forms.stream()
        .map(form -> new Chain(form, form.walk(sample, 0, sample.length)))
        .filter(chain -> chain.frames.holds(isWhole) && !chain.frames.sizes().isEmpty())
        .toList();
  }

  /**
   * Whether the frames differ in size. A constant length might be just a field of fixed records.
   */
  public boolean varies() {
    return Set.copyOf(frames.sizes()).size() > 1;
  }

  /** Whether the chain is too regular to be chance, with no layout to confirm it. */
  public boolean convinces(byte[] sample, boolean isWhole) {
    int count = frames.sizes().size();
    if (isMostlyEmpty() || frames.cutSize() > ReadOptions.DEFAULT_RECORD_LIMIT) {
      return false;
    }
    if (framing.isChecked()) {
      return isWhole || count > 1;
    }
    if (framing.equals(KnownFraming.VARINTS)) {
      return count > 1 && holdsMessages(sample);
    }
    if (KnownFraming.BARE.contains(framing) && findsLengthsInsideRecords(sample)) {
      return false;
    }
    int fewest = isWhole ? 2 : LONG;
    return framing.parser().get().prefix == Short.BYTES
        ? isLongEnoughForShortLengths(isWhole)
        : count >= fewest;
  }

  /** A run of zeros is a chain of empty records under many framings. */
  private boolean isMostlyEmpty() {
    FrameParser parser = framing.parser().get();
    int empty = framing.isChecked() ? 2 * parser.prefix : Math.max(1, parser.prefix);
    return 2 * frames.sizes().stream().filter(size -> size <= empty).count()
        > frames.sizes().size();
  }

  /**
   * Any bytes form a chain of two-byte lengths, so it must also end with the file or have few
   * sizes.
   */
  private boolean isLongEnoughForShortLengths(boolean isWhole) {
    int count = frames.sizes().size();
    return isWhole
        ? count >= LONG
        : count > 100 * LONG && 4 * Set.copyOf(frames.sizes()).size() < count;
  }

  /** Whether each record is a protocol buffer. Any bytes would pass as a chain of varints. */
  private boolean holdsMessages(byte[] sample) {
    FrameParser lengths = framing.parser().get();
    int at = 0;
    for (int size : frames.sizes()) {
      lengths.measure(sample, at, size);
      if (!new CodedFields(sample, at + lengths.prefix, at + size).fillTheirBytes()) {
        return false;
      }
      at += size;
    }
    return true;
  }

  /**
   * Reads the bytes in the middle of each frame as a length. If most give one of the chain's sizes,
   * the chain is chance, as in an array of a few small values.
   */
  private boolean findsLengthsInsideRecords(byte[] sample) {
    FrameParser parser = framing.parser().get();
    int width = parser.prefix;
    Set<Integer> sizes = Set.copyOf(frames.sizes());
    int start = 0;
    int alike = 0;
    for (int size : frames.sizes()) {
      int middle = start + size / 2 / width * width;
      alike += sizes.contains((int) parser.measure(sample, middle, sample.length - middle)) ? 1 : 0;
      start += size;
    }
    return 2 * alike > frames.sizes().size();
  }
}
