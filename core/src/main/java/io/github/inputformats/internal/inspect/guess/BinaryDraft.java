package io.github.inputformats.internal.inspect.guess;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.internal.layout.field.Endian;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Guesses the numeric fields in the bytes of a record that are not text. With the right widths and
 * byte order, each value is near the one in the record before. So each choice is scored by the bits
 * of those differences, and the cheapest wins.
 */
final class BinaryDraft {
  private static final int MOST_ROWS = 128;

  /** What each field costs, so that a number is not cut into its bytes. */
  private static final double FIELD_BITS = 4;

  private static final double UNALIGNED_BITS = 1.5;

  /** The bits taken off a float's cost if all its values are of an everyday size. */
  private static final double FLOAT_BONUS = 2;

  /** This many zeros in every record are more likely padding than numbers. */
  private static final int SHORTEST_PADDING = 16;

  private static final List<String> TYPES =
      List.of("int32", "int64", "float32", "float64", "int16", "uint16", "uint8");

  final Endian order;
  final NavigableMap<Integer, DraftField> fields = new TreeMap<>();

  private final Rows rows;
  private double bits;

  private BinaryDraft(Rows rows, Endian order, NavigableMap<Integer, DraftField> taken) {
    this.rows = rows;
    this.order = order;
    for (int at = 0; at < rows.length(); ) {
      int end = Objects.requireNonNullElse(taken.ceilingKey(at), rows.length());
      cutAroundPadding(at, end);
      at = end + (end < rows.length() ? requireNonNull(taken.get(end)).width() : 0);
    }
  }

  /** Guesses the fields between those taken. If both byte orders fit alike, {@code usual} wins. */
  static BinaryDraft between(NavigableMap<Integer, DraftField> taken, Rows rows, Endian usual) {
    BinaryDraft first = new BinaryDraft(rows, usual, taken);
    BinaryDraft other =
        new BinaryDraft(rows, usual == Endian.BIG ? Endian.LITTLE : Endian.BIG, taken);
    return other.bits < first.bits - 1 ? other : first;
  }

  boolean dependsOnOrder() {
    return fields.values().stream().anyMatch(field -> field.isBinaryNumber() && field.width() > 1);
  }

  private void cutAroundPadding(int from, int to) {
    int start = from;
    for (int at = from; at < to; at++) {
      int end = at;
      while (end < to && rows.all(end, value -> value == 0)) {
        end++;
      }
      // The zeros at either end of the run may be the high bytes of a number.
      int first = at == from ? at : (at + Long.BYTES - 1) & -Long.BYTES;
      int last = end == to ? end : end & -Long.BYTES;
      if (last - first >= SHORTEST_PADDING) {
        cut(start, first);
        fields.put(first, new DraftField("bytes(" + (last - first) + ")", last - first));
        start = last;
      }
      at = end;
    }
    cut(start, to);
  }

  private void cut(int from, int to) {
    // For each place, the cheapest way to cut the bytes from there on.
    double[] cost = new double[to - from + 1];
    DraftField[] best = new DraftField[to - from];
    for (int at = to - 1; at >= from; at--) {
      cost[at - from] = Double.POSITIVE_INFINITY;
      for (String type : TYPES) {
        int width = DraftField.bytesOf(type);
        double total =
            at + width > to
                ? Double.POSITIVE_INFINITY
                : bitsOf(type, at, width) + cost[at + width - from];
        if (total < cost[at - from]) {
          cost[at - from] = total;
          best[at - from] = new DraftField(type, width);
        }
      }
    }
    bits += cost[0];
    for (int at = from; at < to; at += best[at - from].width()) {
      fields.put(at, best[at - from].width() == Short.BYTES ? withSign(at) : best[at - from]);
    }
  }

  /**
   * Two bytes are signed only if their values lie around zero, since ids often use the upper half.
   */
  private DraftField withSign(int at) {
    boolean isNearZero =
        IntStream.range(0, rows.count())
            .allMatch(
                row ->
                    Math.abs(
                            (short) order.unsigned(rows.bytes(), rows.start(row) + at, Short.BYTES))
                        < 1 << 13);
    boolean avoidsMiddle =
        IntStream.range(0, rows.count())
                .map(row -> (short) order.unsigned(rows.bytes(), rows.start(row) + at, Short.BYTES))
                .anyMatch(value -> value < 0 && value > -256)
            && rows.all(order == Endian.BIG ? at : at + 1, high -> high < 0x70 || high >= 0x90);
    return new DraftField(isNearZero || avoidsMiddle ? "int16" : "uint16", Short.BYTES);
  }

  private double bitsOf(String type, int at, int width) {
    int unused = type.startsWith("u") ? 0 : Long.SIZE - Byte.SIZE * width;
    long[] values =
        IntStream.range(0, Math.min(MOST_ROWS, rows.count()))
            .mapToLong(
                row ->
                    order.unsigned(rows.bytes(), rows.start(row) + at, width) << unused >> unused)
            .toArray();
    double change =
        IntStream.range(1, values.length)
            .mapToDouble(row -> log2(1 + Math.abs((double) values[row] - (double) values[row - 1])))
            .average()
            .orElse(0);
    double fixed = FIELD_BITS + (at % width == 0 ? 0 : UNALIGNED_BITS);
    if (!type.startsWith("float")) {
      // Of two types whose values change alike, the one with the smaller numbers is likelier.
      return fixed
          + change
          + LongStream.of(values)
                  .mapToDouble(value -> log2(1 + Math.abs((double) value)))
                  .average()
                  .orElse(0)
              / Byte.SIZE;
    }
    double[] sizes =
        LongStream.of(values)
            .filter(value -> value != 0)
            .mapToDouble(
                value ->
                    Math.abs(
                        width == Float.BYTES
                            ? Float.intBitsToFloat((int) value)
                            : Double.longBitsToDouble(value)))
            .filter(size -> !Double.isNaN(size))
            .toArray();
    boolean isEveryday =
        sizes.length > values.length / 4
            && DoubleStream.of(sizes).allMatch(size -> size > 1e-12 && size < 1e15);
    return isEveryday
        ? fixed + Math.min(change, Byte.SIZE * width - 6.0) - FLOAT_BONUS
        : Double.POSITIVE_INFINITY;
  }

  private static double log2(double value) {
    return Math.log(value) / Math.log(2);
  }
}
