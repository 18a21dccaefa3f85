package io.github.inputformats.internal.layout.field;

import java.io.Serializable;
import java.math.BigDecimal;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * Arithmetic on whole numbers and on operands whose values come later. The operands are fields in a
 * record's length or a header's size, and totals in {@code lastRecord}.
 */
public sealed interface Expression<T> extends Serializable {
  /** A whole number. */
  record WholeNumber<T>(long number) implements Expression<T> {}

  record Operand<T>(T operand) implements Expression<T> {}

  /** A sum, a difference, a product, a quotient or a remainder. */
  record Operation<T>(Expression<T> left, char operator, Expression<T> right)
      implements Expression<T> {}

  default Stream<T> operands() {
    if (this instanceof Operation<T> operation) {
      return Stream.concat(operation.left().operands(), operation.right().operands());
    }
    return this instanceof Operand<T> single ? Stream.of(single.operand()) : Stream.empty();
  }

  /**
   * The value in whole numbers. An overflow, a division by zero, or a quotient that is not whole is
   * an ArithmeticException.
   */
  default long value(ToLongFunction<T> values) {
    if (!(this instanceof Operation<T> operation)) {
      return this instanceof Operand<T> single
          ? values.applyAsLong(single.operand())
          : ((WholeNumber<T>) this).number();
    }
    long left = operation.left().value(values);
    long right = operation.right().value(values);
    return switch (operation.operator()) {
      case '+' -> Math.addExact(left, right);
      case '-' -> Math.subtractExact(left, right);
      case '*' -> Math.multiplyExact(left, right);
      case '/' -> exactQuotient(left, right);
      default -> left % right;
    };
  }

  private static long exactQuotient(long dividend, long divisor) {
    if (dividend % divisor != 0) {
      throw new ArithmeticException("not whole");
    }
    return dividend / divisor;
  }

  /** The value in decimals of any size. A remainder by zero is an ArithmeticException. */
  default BigDecimal decimal(Function<T, BigDecimal> values) {
    if (!(this instanceof Operation<T> operation)) {
      return this instanceof Operand<T> single
          ? values.apply(single.operand())
          : BigDecimal.valueOf(((WholeNumber<T>) this).number());
    }
    BigDecimal left = operation.left().decimal(values);
    BigDecimal right = operation.right().decimal(values);
    return switch (operation.operator()) {
      case '+' -> left.add(right);
      case '-' -> left.subtract(right);
      case '*' -> left.multiply(right);
      default -> left.remainder(right);
    };
  }

  /** A bound on the expression's absolute value, given one for each operand. */
  default double largest(ToDoubleFunction<T> bounds) {
    if (!(this instanceof Operation<T> operation)) {
      return this instanceof Operand<T> single
          ? bounds.applyAsDouble(single.operand())
          : ((WholeNumber<T>) this).number();
    }
    double left = operation.left().largest(bounds);
    double right = operation.right().largest(bounds);
    return switch (operation.operator()) {
      case '+', '-' -> left + right;
      case '*' -> left * right;
      case '/' -> left;
      default -> Math.min(left, right);
    };
  }
}
