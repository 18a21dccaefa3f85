package io.github.inputformats.internal.inspect.guess;

import io.github.inputformats.internal.format.frame.Chain;
import io.github.inputformats.internal.format.frame.FortranMarkers;
import io.github.inputformats.internal.format.frame.FrameChain;
import io.github.inputformats.internal.format.frame.FrameParser;
import io.github.inputformats.internal.format.frame.KnownFraming;
import io.github.inputformats.internal.scan.ReadOptions;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Guesses records that lie behind their lengths, from the file's first byte to its last. */
final class ChainedRecords {
  private ChainedRecords() {}

  static List<Guess> in(FileSample file) {
    String reason =
        file.isWhole()
            ? "A chain of lengths runs through it."
            : "A chain of lengths runs through its start. Its end was not seen, so a trailer or a cut last record will be an error.";
    Stream<KnownFraming> chained =
        Chain.in(file.bytes, file.isWhole()).stream()
            .filter(chain -> chain.convinces(file.bytes, file.isWhole()))
            .filter(chain -> chain.varies() || chain.framing().options().containsKey("framing"))
            .map(Chain::framing);
    return Stream.concat(
            chained, KnownFraming.ALL.stream().filter(form -> repeatsALongLength(form, file)))
        .limit(1)
        .map(form -> Guess.of("variablelength", reason).with(form.options()))
        .toList();
  }

  /**
   * Whether the Fortran record in which the sample ends has its length after it too. Such records
   * are often larger than any sample.
   */
  private static boolean repeatsALongLength(KnownFraming form, FileSample file) {
    FrameParser parser = form.parser().get();
    if (file.isWhole() || !(parser instanceof FortranMarkers)) {
      return false;
    }
    FrameChain chain = form.walk(file.bytes, 0, file.bytes.length);
    long start = chain.sizes().stream().mapToLong(size -> size).sum();
    return !chain.broken()
        && chain.cutSize() > 2L * parser.prefix
        && chain.cutSize() <= ReadOptions.DEFAULT_RECORD_LIMIT
        && Arrays.equals(
            file.at(start, parser.prefix),
            file.at(start + chain.cutSize() - parser.prefix, parser.prefix));
  }
}
