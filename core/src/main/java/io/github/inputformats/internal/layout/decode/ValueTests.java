package io.github.inputformats.internal.layout.decode;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.ColumnType.Scalar;
import io.github.inputformats.internal.scan.RowFilter;
import io.github.inputformats.internal.scan.RowFilter.Operator;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.DoublePredicate;
import java.util.function.IntPredicate;

/** A filter's tests of decoded values. */
final class ValueTests {
  private static final BigDecimal LEAST = BigDecimal.valueOf(Long.MIN_VALUE);
  private static final BigDecimal MOST = BigDecimal.valueOf(Long.MAX_VALUE);

  private ValueTests() {}

  static RowTest of(RowFilter.Test test, Column column) {
    boolean negated = test.negated();
    if (test.operator() == Operator.IS_NULL) {
      return where(row -> column.isNull(row) != negated);
    }
    ColumnType type = column.type();
    if (type == Scalar.STRING || type == Scalar.BINARY) {
      IntPredicate holds = bytes(test, column);
      return where(row -> !column.isNull(row) && holds.test(row) != negated);
    }
    return type == Scalar.FLOAT || type == Scalar.DOUBLE
        ? reals(test, column)
        : exact(test, column);
  }

  private static RowTest where(IntPredicate passes) {
    return (records, rows, count, kept) -> {
      int left = 0;
      for (int i = 0; i < count; i++) {
        int row = rows[i];
        kept[left] = row;
        left += passes.test(row) ? 1 : 0;
      }
      return left;
    };
  }

  private static IntPredicate bytes(RowFilter.Test test, Column column) {
    byte[][] literals =
        test.literals().stream()
            .map(
                literal ->
                    column.type() == Scalar.STRING
                        ? literal.toString().getBytes(UTF_8)
                        : HexFormat.of().parseHex(literal.toString()))
            .sorted(Arrays::compareUnsigned)
            .toArray(byte[][]::new);
    return switch (test.operator()) {
      case LESS -> row -> compare(column, row, literals[0]) < 0;
      case AT_MOST -> row -> compare(column, row, literals[0]) <= 0;
      case STARTS_WITH ->
          row ->
              Arrays.equals(
                  column.bytes,
                  column.starts[row],
                  Math.min(column.ends[row], column.starts[row] + literals[0].length),
                  literals[0],
                  0,
                  literals[0].length);
      case IN, IS_NULL -> row -> isAmong(column, row, literals);
    };
  }

  private static int compare(Column column, int row, byte[] literal) {
    return Arrays.compareUnsigned(
        column.bytes, column.starts[row], column.ends[row], literal, 0, literal.length);
  }

  private static boolean isAmong(Column column, int row, byte[][] sorted) {
    int low = 0;
    int high = sorted.length - 1;
    while (low <= high) {
      int middle = (low + high) >>> 1;
      int order = compare(column, row, sorted[middle]);
      if (order == 0) {
        return true;
      }
      low = order > 0 ? middle + 1 : low;
      high = order > 0 ? high : middle - 1;
    }
    return false;
  }

  /** Spark has rules of its own for NaN and for the two zeros, so those values always pass. */
  private static RowTest reals(RowFilter.Test test, Column column) {
    double[] literals = test.literals().stream().mapToDouble(Double.class::cast).sorted().toArray();
    DoublePredicate holds =
        switch (test.operator()) {
          case LESS -> value -> Double.compare(value, literals[0]) < 0;
          case AT_MOST -> value -> Double.compare(value, literals[0]) <= 0;
          case IN, IS_NULL, STARTS_WITH -> value -> Arrays.binarySearch(literals, value) >= 0;
        };
    boolean single = column.type() == Scalar.FLOAT;
    return where(
        row -> {
          if (column.isNull(row)) {
            return false;
          }
          double value =
              single
                  ? Float.intBitsToFloat(column.int32(row))
                  : Double.longBitsToDouble(column.int64(row));
          return value == 0 || Double.isNaN(value) || holds.test(value) != test.negated();
        });
  }

  /** Values too large for a long are left to Spark, and so is a test with such a literal. */
  private static RowTest exact(RowFilter.Test test, Column column) {
    int scale = column.type() instanceof ColumnType.DecimalOf decimal ? decimal.scale() : 0;
    List<BigDecimal> unscaled =
        test.literals().stream()
            .map(literal -> ((BigDecimal) literal).movePointRight(scale).stripTrailingZeros())
            .toList();
    if (!unscaled.stream()
        .allMatch(
            literal ->
                literal.scale() <= 0
                    && literal.compareTo(LEAST) > 0
                    && literal.compareTo(MOST) < 0)) {
      return where(row -> !column.isNull(row));
    }
    long[] literals = unscaled.stream().mapToLong(BigDecimal::longValue).sorted().toArray();
    boolean isInt = column.type() == Scalar.INT;
    if (test.operator() == Operator.IN && literals.length != 1) {
      return where(
          row ->
              !column.isNull(row)
                  && (column.isWide(row)
                      || (Arrays.binarySearch(
                                  literals, isInt ? column.int32(row) : column.int64(row))
                              >= 0)
                          != test.negated()));
    }
    long most = literals[0] - (test.operator() == Operator.LESS ? 1 : 0);
    return new Range(
        column, test.operator() == Operator.IN ? most : Long.MIN_VALUE, most, test.negated());
  }

  /** The commonest test has a loop of its own, with no call through a lambda. */
  private record Range(Column column, long least, long most, boolean negated) implements RowTest {
    @Override
    public int keep(Slots records, int[] rows, int count, int[] kept) {
      boolean isInt = column.type() == Scalar.INT;
      // The range is moved to start at the least long, so that one comparison tests both its ends.
      long shift = Long.MIN_VALUE - least;
      long last = most + shift;
      int left = 0;
      for (int i = 0; i < count; i++) {
        int row = rows[i];
        if (!column.isNull(row)) {
          long value = isInt ? column.int32(row) : column.int64(row);
          if ((value + shift <= last) != negated || column.isWide(row)) {
            kept[left++] = row;
          }
        }
      }
      return left;
    }
  }
}
