package io.github.inputformats.internal.inspect.guess;

import io.github.inputformats.internal.format.frame.ByteKind;
import io.github.inputformats.internal.format.frame.Period;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Guesses fixed-length records from how a file's bytes repeat. They must fill the file, since the
 * bytes cannot tell a header from a trailer or a cut.
 */
final class FixedRecords {
  private static final int FEWEST_ROWS = 8;
  private static final int LONGEST_RECORD = 64 * 1024;
  private static final int COMPARED_BYTES = 256 * 1024;

  /** What repeats in up to this many bytes may be one number of an array. */
  private static final int WIDEST_NUMBER = 8;

  private FixedRecords() {}

  static List<Guess> in(FileSample file) {
    List<Integer> periods = Period.of(file.bytes);
    long size = file.size.orElse(0);
    return periods.stream()
        .filter(
            length ->
                size % length == 0
                    && periods.get(0) % length == 0
                    && file.bytes.length / length >= FEWEST_ROWS)
        .limit(1)
        .filter(length -> hasColumns(file, length))
        .flatMap(length -> drafted(file, length))
        .toList();
  }

  /**
   * The lines of an image repeat too. But their columns are alike, or differ only as those of a
   * longer record do.
   */
  private static boolean hasColumns(FileSample file, int length) {
    double told = columnLikeness(file.bytes, length);
    return told > 0.1
        && IntStream.iterate(
                2 * length,
                longer -> longer <= Math.min(LONGEST_RECORD, file.bytes.length / FEWEST_ROWS),
                longer -> longer + length)
            .filter(longer -> file.size.orElse(1) % longer == 0)
            .allMatch(longer -> columnLikeness(file.bytes, longer) < 1.5 * told);
  }

  /** How much likelier two bytes of one column are of one kind than any two bytes, from 0 to 1. */
  private static double columnLikeness(byte[] bytes, int length) {
    int rows = Math.min(bytes.length, Math.max(COMPARED_BYTES, FEWEST_ROWS * length)) / length;
    long[] all = new long[ByteKind.values().length];
    double alike = 0;
    for (int column = 0; column < length; column++) {
      long[] own = new long[all.length];
      for (int row = 0; row < rows; row++) {
        own[ByteKind.of(bytes[row * length + column]).index()]++;
      }
      alike += pairsAlike(own) / length;
      Arrays.setAll(all, kind -> all[kind] + own[kind]);
    }
    return (alike - pairsAlike(all)) / Math.max(1e-9, 1 - pairsAlike(all));
  }

  private static double pairsAlike(long[] counts) {
    double total = LongStream.of(counts).sum();
    return LongStream.of(counts).mapToDouble(count -> count * (count - 1.0)).sum()
        / (total * (total - 1));
  }

  private static Stream<Guess> drafted(FileSample file, int length) {
    Guess guess =
        Guess.of(
            "fixedlength",
            "Its bytes repeat every %s bytes. %s"
                .formatted(
                    length,
                    file.size.isPresent()
                        ? "That divides its size."
                        : "Its size was not seen, so a header or a trailer will be an error."));
    RecordDraft draft =
        new RecordDraft(new Rows(file.bytes, 0, length, file.bytes.length / length));
    Optional<Map<String, String>> fields = draft.options();
    if (length <= WIDEST_NUMBER && draft.fieldCount() < 2) {
      return Stream.empty();
    }
    Guess bare = guess.with("recordLength", length).noting("Each row is a record's bytes.");
    return Stream.concat(fields.map(guess::with).stream(), Stream.of(bare));
  }
}
