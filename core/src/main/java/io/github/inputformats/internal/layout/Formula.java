package io.github.inputformats.internal.layout;

import io.github.inputformats.internal.column.match.Literal;
import io.github.inputformats.internal.layout.field.FieldPath;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The value that {@code firstRecord} or {@code lastRecord} gives a field. */
public sealed interface Formula extends Serializable {
  /** A field and its value. */
  record Assignment(FieldPath path, Formula formula) implements Serializable {}

  /** The totals that it needs. */
  default Stream<Total> totals() {
    if (this instanceof Operation operation) {
      return Stream.concat(operation.left().totals(), operation.right().totals());
    }
    return this instanceof Total total ? Stream.of(total) : Stream.empty();
  }

  /** Its exact value, if it is a number. A remainder by zero throws an ArithmeticException. */
  default BigDecimal number(Function<Total, BigDecimal> totals) {
    if (!(this instanceof Operation operation)) {
      return this instanceof Total total
          ? totals.apply(total)
          : new BigDecimal(((Constant) this).literal().text());
    }
    BigDecimal left = operation.left().number(totals);
    BigDecimal right = operation.right().number(totals);
    return switch (operation.operator()) {
      case '+' -> left.add(right);
      case '-' -> left.subtract(right);
      case '*' -> left.multiply(right);
      default -> left.remainder(right);
    };
  }

  /** A literal. Only a number may be an operand. */
  record Constant(Literal literal) implements Formula {}

  /** A count or a sum over a file's rows. The path is null for {@code count(*)}. */
  record Total(boolean isSum, @Nullable FieldPath path) implements Formula {}

  /** A sum, a difference, a product or a remainder. */
  record Operation(Formula left, char operator, Formula right) implements Formula {}
}
