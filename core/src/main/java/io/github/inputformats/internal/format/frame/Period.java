package io.github.inputformats.internal.format.frame;

import io.github.inputformats.internal.column.Words;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the length of fixed records from how their bytes repeat. */
public final class Period {
  /** The longest record that is looked for. */
  private static final int LONGEST = 32 * 1024;

  /** The bytes that are compared at each distance. */
  private static final int WINDOW = 32 * 1024;

  /** Up to this length, what repeats may be one number of an array, and not a record. */
  static final int WIDEST_NUMBER = 8;

  /** How many records are sampled to find what kind of byte each position holds. */
  private static final int COMPARED_ROWS = 64;

  private final byte[] bytes;
  private final int from;

  /**
   * For each distance, how often a byte matches the byte that far after it, from 0 to 1. Equal
   * values and equal kinds of byte each count for half.
   */
  private final double[] alike;

  private Period(byte[] bytes) {
    this.bytes = bytes;
    // A large sample is compared away from its start, where a header may lie.
    from = Math.max(0, (bytes.length - WINDOW - LONGEST) / 2);
    alike = new double[Math.min(LONGEST, (bytes.length - from) / 2) + 2];
    byte[] kinds = new byte[Math.min(bytes.length, from + WINDOW + alike.length)];
    for (int at = from; at < kinds.length; at++) {
      kinds[at] = ByteKind.of(bytes[at]).bit;
    }
    long[][] valueWords = words(bytes, kinds.length);
    long[][] kindWords = words(kinds, kinds.length);
    for (int distance = 1; distance < alike.length; distance++) {
      alike[distance] =
          (equalBytes(valueWords, distance) + equalBytes(kindWords, distance))
              / 2.0
              / Math.max(1, compared(distance));
    }
  }

  /**
   * In the result, {@code [shift][i]} is the eight bytes at {@code from + shift + 8 * i}. So whole
   * words can be compared at any distance.
   */
  private long[][] words(byte[] values, int end) {
    long[][] words = new long[Long.BYTES][(end - from) / Long.BYTES + 1];
    for (int at = from; at < end; at++) {
      words[(at - from) % Long.BYTES][(at - from) / Long.BYTES] = Words.load(values, at);
    }
    return words;
  }

  /** The lengths that stand out, the likeliest first. There are none in random bytes. */
  public static List<Integer> of(byte[] sample) {
    return new Period(sample).lengths();
  }

  private int compared(int distance) {
    return Math.min(WINDOW, bytes.length - from - distance);
  }

  private int equalBytes(long[][] words, int distance) {
    long[] first = words[0];
    long[] later = words[distance % Long.BYTES];
    int skipped = distance / Long.BYTES;
    int count = Math.max(0, compared(distance));
    int whole = count / Long.BYTES;
    int equal = 0;
    for (int word = 0; word < whole; word++) {
      equal += zeroBytes(first[word] ^ later[word + skipped]);
    }
    int rest = count % Long.BYTES;
    return rest == 0
        ? equal
        : equal + zeroBytes((first[whole] ^ later[whole + skipped]) | ~Words.mask(rest));
  }

  private static int zeroBytes(long word) {
    long lowBits = ~Words.HIGH_BITS;
    return Long.bitCount(~(((word & lowBits) + lowBits) | word | lowBits));
  }

  /** How much more alike the bytes are at this distance than at one byte less or more. */
  private double prominence(int distance) {
    return alike[distance] - Math.max(alike[distance - 1], alike[distance + 1]);
  }

  /**
   * Whether the prominence at this distance is too large to be chance, given how many distances are
   * tried.
   */
  private boolean standsOut(int distance) {
    double usual = alike[distance] - prominence(distance);
    double count = compared(distance);
    return prominence(distance) > 0.004
        && prominence(distance) * count
            > 8 + 5 * Math.sqrt(usual * (1 - usual) * count) * (1 - alike[distance]);
  }

  private List<Integer> lengths() {
    // In a small file a long distance compares few bytes, so its score is less certain and is
    // reduced more.
    int best =
        IntStream.range(2, alike.length - 1)
            .filter(this::standsOut)
            .boxed()
            .max(
                Comparator.comparingDouble(
                    distance -> alike[distance] - 1 / Math.sqrt(compared(distance))))
            .orElse(0);
    if (best == 0) {
      return List.of();
    }
    // The bytes also repeat at every multiple of the record length, and more strongly if record
    // types alternate. So the divisors of the best distance are tried too.
    List<Integer> divisors =
        IntStream.rangeClosed(2, best)
            .filter(length -> best % length == 0 && standsOut(length))
            .boxed()
            .toList();
    int likeliest =
        divisors.stream().filter(length -> explains(length, best)).findFirst().orElse(best);
    Stream<Integer> others =
        divisors.stream()
            .filter(length -> length > WIDEST_NUMBER)
            .sorted(Comparator.comparingDouble(length -> -alike[length]));
    return Stream.concat(Stream.of(likeliest), others).distinct().toList();
  }

  /**
   * Whether records of {@code length} bytes are enough to explain the repetition at {@code
   * multiple}.
   */
  private boolean explains(int length, int multiple) {
    double lost = alike[multiple] - alike[length];
    // Some multiple always scores a little higher by chance, so a margin is allowed. It is wider if
    // the sample has few records.
    double chance = prominence(length) / Math.sqrt((double) compared(multiple) / length);
    if (lost <= prominence(multiple) / 10 + chance) {
      return true;
    }
    if (length <= WIDEST_NUMBER || prominence(length) < prominence(multiple) / 3) {
      return false;
    }
    int[] kinds = IntStream.range(0, multiple).map(column -> kindOf(column, multiple)).toArray();
    long differing =
        IntStream.range(length, multiple)
            .filter(column -> kinds[column] != kinds[column - length])
            .count();
    return differing <= 0.12 * (multiple - length);
  }

  /** Whether a column is all zeros, all digits, all other text, or none of these. */
  private int kindOf(int column, int length) {
    int seen = 0;
    for (int at = from + column, row = 0;
        at < bytes.length && row < COMPARED_ROWS;
        at += length, row++) {
      seen |= ByteKind.of(bytes[at]).bit;
    }
    return Integer.bitCount(seen) == 1 ? seen : 0;
  }
}
