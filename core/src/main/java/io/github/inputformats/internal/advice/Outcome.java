package io.github.inputformats.internal.advice;

import io.github.inputformats.internal.layout.RecordSchema;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one attempt made of a file's first records. */
final class Outcome {
  private static final int LOOKED_AT_ELEMENTS = 32;

  /** Enough for a time in milliseconds. */
  private static final int BITS_OF_A_MODEST_VALUE = 45;

  private static final int BITS_OF_AN_ODD_VALUE = 48;

  /** Null if the attempt has no layout, or its options are refused. */
  @Nullable RecordSchema schema;

  /** Whether records could not be found: the lengths lead astray, or the size does not fit. */
  boolean isBroken;

  int records;
  final BitSet bad = new BitSet();

  /** The lengths of the records, and how many do not end exactly where their fields do. */
  final IntSummaryStatistics lengths = new IntSummaryStatistics();

  int inexact;

  /** The bytes of the records, for a look at what no field covers. */
  final List<byte[]> stored = new ArrayList<>();

  /** How many values are not null, blank or zero. */
  int filled;

  /** Whether the first record has no such value, as the padding of a header would not. */
  boolean startsBlank;

  private final StringBuilder text = new StringBuilder();
  private double bits;
  private double mostBits;
  private int values;

  boolean hasOnlyGoodRecords() {
    return records > 0 && bad.isEmpty();
  }

  boolean reads() {
    return !isBroken && hasOnlyGoodRecords();
  }

  /** Whether it reads, and each record's fields account for all its bytes. */
  boolean explainsAll() {
    return reads() && inexact == 0;
  }

  /** Whether what is wrong looks like damage to a few records, and not like wrong options. */
  boolean isMostlyGood() {
    return records > 0 && !bad.get(0) && bad.cardinality() <= records / 10;
  }

  /**
   * The mean bits of a value. Numbers that are read at the wrong place or in the wrong byte order
   * are large.
   */
  double oddness() {
    return bits / Math.max(1, values);
  }

  /** Whether no number is so large that it is likelier to be parts of two. */
  boolean hasOnlyModestValues() {
    return mostBits < BITS_OF_A_MODEST_VALUE;
  }

  void look(@Nullable Object value) {
    if (value instanceof Map<?, ?> members) {
      members.values().forEach(this::look);
    } else if (value instanceof List<?> elements) {
      elements.stream().limit(LOOKED_AT_ELEMENTS).forEach(this::look);
    } else if (value instanceof String words) {
      text.append(words, 0, Math.min(words.length(), 1000));
      add(!words.isBlank(), words.chars().anyMatch(Outcome::isControl) ? BITS_OF_AN_ODD_VALUE : 0);
    } else if (value instanceof Number number) {
      add(number.doubleValue() != 0, bitsOf(number));
    } else if (value != null) {
      add(true, 0);
    }
  }

  private static double bitsOf(Number number) {
    double size = Math.abs(number.doubleValue());
    if (number instanceof Float || number instanceof Double) {
      return size == 0 || (size > 1e-12 && size < 1e15) ? 0 : BITS_OF_AN_ODD_VALUE;
    }
    return Math.log1p(size) / Math.log(2);
  }

  private void add(boolean isFilled, double ownBits) {
    filled += isFilled ? 1 : 0;
    bits += ownBits;
    mostBits = Math.max(mostBits, ownBits);
    values++;
  }

  private static boolean isControl(int character) {
    return (Character.isISOControl(character) && character != '\t') || character == 0xFFFD;
  }

  /**
   * Whether the text fields hold words. Under a code page of one byte, any bytes are valid text.
   */
  boolean holdsWords() {
    return text.chars().noneMatch(Outcome::isControl)
        && 4
                * text.chars()
                    .filter(c -> c == ' ' || (c <= '~' && Character.isLetterOrDigit(c)))
                    .count()
            >= 3L * text.length();
  }

  /** Whether the text has only characters that the usual EBCDIC code pages all store alike. */
  boolean isAlikeInEbcdicPages() {
    return text.chars()
        .allMatch(
            c ->
                c <= '~'
                    && (Character.isLetterOrDigit(c) || " .,-+/()*%&':;=<>?_".indexOf(c) >= 0));
  }
}
