package io.github.inputformats.internal.message;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.redact.StoredValues;
import io.github.inputformats.internal.symptom.Symptom;
import java.util.Collection;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.Locale;
import java.util.function.ToIntFunction;
import org.apache.commons.text.similarity.LongestCommonSubsequenceDistance;

/** Pieces of error messages. */
public final class Messages {
  private static final int MOST_BYTES_SHOWN = 32;
  private static final int MOST_CHARACTERS_SHOWN = 80;

  /**
   * A suggestion may differ by at most this many edits, so that two long names which only start
   * alike do not match.
   */
  private static final int MOST_EDITS = 6;

  private static final long LARGEST_RECORD = Integer.MAX_VALUE - 8;

  private Messages() {}

  /** Stored bytes for an error, which {@code redact} takes out of it. */
  public static String hex(byte[] bytes, int from, int to) {
    return StoredValues.mark(plainHex(bytes, from, to));
  }

  /** Stored text for an error, which {@code redact} takes out of it. */
  public static String quoteStored(String text) {
    return StoredValues.mark(quote(text));
  }

  /** The bytes as {@code 1A 34 5C}, shortened if there are many. */
  public static String plainHex(byte[] bytes, int from, int to) {
    int end = (int) Math.min(to, (long) from + MOST_BYTES_SHOWN);
    return HexFormat.ofDelimiter(" ").withUpperCase().formatHex(bytes, from, end)
        + (end < to ? " ..." : "");
  }

  /** The text in quotes, shortened if it is long. */
  public static String quote(String text) {
    return text.length() > MOST_CHARACTERS_SHOWN
        ? "'" + text.substring(0, MOST_CHARACTERS_SHOWN) + "...'"
        : "'" + text + "'";
  }

  /**
   * The question " Did you mean x?" if a candidate is near what was typed, and otherwise nothing.
   */
  public static String didYouMean(String typed, Collection<String> candidates) {
    String start =
        typed
            .substring(0, Math.min(typed.length(), MOST_CHARACTERS_SHOWN))
            .toLowerCase(Locale.ROOT);
    // A substitution costs as much as a deletion and an insertion, which favours abbreviations.
    ToIntFunction<String> edits =
        candidate ->
            new LongestCommonSubsequenceDistance().apply(start, candidate.toLowerCase(Locale.ROOT));
    return candidates.stream()
        // Near means that the two share at least two thirds of their letters.
        .filter(candidate -> 3 * edits.applyAsInt(candidate) <= start.length() + candidate.length())
        .filter(candidate -> edits.applyAsInt(candidate) <= MOST_EDITS)
        .min(Comparator.comparingInt(edits))
        .map(candidate -> " Did you mean " + candidate + "?")
        .orElse("");
  }

  /** The refusal of a record that is longer than the limit, and has at least {@code bytes}. */
  public static InputException overRecordLimit(String path, String record, long bytes, long limit) {
    return new InputException(overLimit(path, record, bytes, limit).message());
  }

  /** The same for a length that the file gives, which wrong options may have misread. */
  public static InputException overRecordLimitOrMisread(
      String path, String record, long bytes, long limit) {
    return new InputException(overLimit(path, record, bytes, limit));
  }

  private static Symptom overLimit(String path, String record, long bytes, long limit) {
    return new Symptom(
        path,
        "%s is over the limit of %s bytes.".formatted(record, limit),
        bytes > LARGEST_RECORD
            ? "No value of maxRecordBytes allows it, since Spark holds less than 2 GiB in one value."
            : "If that is expected, raise maxRecordBytes (at most just under 2 GiB).",
        "");
  }

  /** The refusal of a record that is longer than the limit, by an unknown amount. */
  public static InputException overRecordLimit(String path, String record, long limit) {
    return overRecordLimit(path, record, limit + 1, limit);
  }
}
