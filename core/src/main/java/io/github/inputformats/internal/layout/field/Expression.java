package io.github.inputformats.internal.layout.field;

import java.io.Serializable;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Arithmetic on whole numbers and the values of fields. */
public sealed interface Expression extends Serializable {
  /** Its value, given those of its fields. An overflow throws an ArithmeticException. */
  long value(ToLongFunction<Field> values);

  /** A bound on its absolute value, from the types of its fields. */
  double largest();

  Stream<Field> fields();

  /** A whole number. */
  record Constant(long number) implements Expression {
    @Override
    public long value(ToLongFunction<Field> values) {
      return number;
    }

    @Override
    public double largest() {
      return number;
    }

    @Override
    public Stream<Field> fields() {
      return Stream.empty();
    }
  }

  /** A field, with its offset counted in the record. */
  record Named(Field field) implements Expression {
    @Override
    public long value(ToLongFunction<Field> values) {
      return values.applyAsLong(field);
    }

    @Override
    public double largest() {
      return field.type().largestCount();
    }

    @Override
    public Stream<Field> fields() {
      return Stream.of(field);
    }
  }

  /** A sum, a difference, a product or a remainder. */
  record Operation(Expression left, char operator, Expression right) implements Expression {
    @Override
    public long value(ToLongFunction<Field> values) {
      long first = left.value(values);
      long second = right.value(values);
      return switch (operator) {
        case '+' -> Math.addExact(first, second);
        case '-' -> Math.subtractExact(first, second);
        case '%' -> first % second;
        default -> Math.multiplyExact(first, second);
      };
    }

    @Override
    public double largest() {
      if (operator == '%') {
        return Math.min(left.largest(), right.largest());
      }
      return operator == '*' ? left.largest() * right.largest() : left.largest() + right.largest();
    }

    @Override
    public Stream<Field> fields() {
      return Stream.concat(left.fields(), right.fields());
    }
  }
}
