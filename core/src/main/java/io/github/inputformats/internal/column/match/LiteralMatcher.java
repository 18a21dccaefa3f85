package io.github.inputformats.internal.column.match;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.ColumnType.Scalar;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/**
 * The one matcher of literals. It serves {@code when}, {@code null}, {@code expect} and filters,
 * and tests only values that are not null.
 */
public final class LiteralMatcher {
  private static final int NO_PADDING = -1;

  /** Negative, zero or positive, as a slot's value is below a literal, equal to it or above it. */
  private interface Order {
    int of(int slot, int literal);
  }

  private LiteralMatcher() {}

  public static IntPredicate of(Column values, Operator operator, List<Literal> literals) {
    return padded(values, operator, literals, NO_PADDING);
  }

  /**
   * Like {@link #of}, but the shorter of two texts or byte strings is first padded with the byte
   * {@code padding}, as in COBOL.
   */
  public static IntPredicate padded(
      Column values, Operator operator, List<Literal> literals, int padding) {
    ColumnType type = values.type();
    if (operator == Operator.STARTS_WITH) {
      return startsWith(values, literals.get(0).bytes());
    }
    Order order;
    if (type == Scalar.STRING || type == Scalar.BINARY) {
      order = ofBytes(values, literals, padding);
    } else if (type == Scalar.FLOAT || type == Scalar.DOUBLE) {
      order = ofReals(values, literals);
    } else {
      order = ofExact(values, literals);
    }
    int count = literals.size();
    return switch (operator) {
      case LESS -> slot -> order.of(slot, 0) < 0;
      case AT_MOST -> slot -> order.of(slot, 0) <= 0;
      case IN, IN_STORED -> slot -> isAmong(order, slot, count);
      default -> throw new IllegalArgumentException(operator + " takes no literal");
    };
  }

  /** Each order keeps its literals sorted, so that a long list is searched quickly. */
  private static boolean isAmong(Order order, int slot, int count) {
    int low = 0;
    int high = count - 1;
    while (low <= high) {
      int middle = (low + high) >>> 1;
      int sign = order.of(slot, middle);
      if (sign == 0) {
        return true;
      }
      low = sign > 0 ? middle + 1 : low;
      high = sign > 0 ? high : middle - 1;
    }
    return false;
  }

  private static IntPredicate startsWith(Column values, byte[] start) {
    return slot ->
        Arrays.equals(
            values.bytes,
            values.starts[slot],
            Math.min(values.ends[slot], values.starts[slot] + start.length),
            start,
            0,
            start.length);
  }

  private static Order ofBytes(Column values, List<Literal> literals, int padding) {
    byte[][] sorted =
        literals.stream()
            .map(Literal::bytes)
            .sorted((one, other) -> compare(one, 0, one.length, other, padding))
            .toArray(byte[][]::new);
    return (slot, literal) ->
        compare(values.bytes, values.starts[slot], values.ends[slot], sorted[literal], padding);
  }

  private static int compare(byte[] bytes, int from, int to, byte[] literal, int padding) {
    int length = to - from;
    for (int i = 0; i < Math.max(length, literal.length); i++) {
      int difference =
          (i < length ? bytes[from + i] & 0xFF : padding)
              - (i < literal.length ? literal[i] & 0xFF : padding);
      if (difference != 0) {
        return difference;
      }
    }
    return 0;
  }

  /**
   * NaN equals itself and lies above every number. Adding 0.0 turns -0.0 into 0.0, so that the two
   * compare as equal.
   */
  private static Order ofReals(Column values, List<Literal> literals) {
    double[] sorted =
        literals.stream()
            .mapToDouble(literal -> Double.parseDouble(literal.text()) + 0.0)
            .sorted()
            .toArray();
    return (slot, literal) -> Double.compare(values.real(slot) + 0.0, sorted[literal]);
  }

  private static Order ofExact(Column values, List<Literal> literals) {
    BigDecimal[] sorted =
        literals.stream()
            .map(literal -> new BigDecimal(literal.text()))
            .sorted()
            .toArray(BigDecimal[]::new);
    OptionalLong[] small =
        Stream.of(sorted).map(number -> unscaled(values, number)).toArray(OptionalLong[]::new);
    return (slot, literal) ->
        small[literal].isPresent() && !values.isWide(slot)
            ? Long.compare(values.digits(slot), small[literal].getAsLong())
            : values.decimal(slot).compareTo(sorted[literal]);
  }

  /**
   * The unscaled value that the column would hold for this number. It is empty if the number has
   * more decimal places than the column, or does not fit a long.
   */
  public static OptionalLong unscaled(Column values, BigDecimal number) {
    int scale = values.type() instanceof ColumnType.DecimalOf decimal ? decimal.scale() : 0;
    BigDecimal digits = number.movePointRight(scale).stripTrailingZeros();
    return digits.scale() <= 0 && digits.toBigInteger().abs().bitLength() < Long.SIZE
        ? OptionalLong.of(digits.longValue())
        : OptionalLong.empty();
  }
}
