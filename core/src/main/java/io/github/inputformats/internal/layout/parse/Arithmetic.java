package io.github.inputformats.internal.layout.parse;

import io.github.inputformats.internal.layout.field.Expression;
import java.util.function.Supplier;

/** Reads operands that are joined by {@code +}, {@code -}, {@code *}, {@code %} and parentheses. */
final class Arithmetic<T> {
  private static final int MOST_TERMS = 200;

  private final Tokens tokens;
  private final Supplier<Expression<T>> operands;
  private final boolean divides;
  private int terms;

  private Arithmetic(Tokens tokens, Supplier<Expression<T>> operands, boolean divides) {
    this.divides = divides;
    this.tokens = tokens;
    this.operands = operands;
  }

  /**
   * Each call of {@code operands} takes the next operand from the tokens. With {@code divides},
   * {@code /} joins them too.
   */
  static <T> Expression<T> parse(Tokens tokens, Supplier<Expression<T>> operands, boolean divides) {
    return new Arithmetic<>(tokens, operands, divides).sum();
  }

  private Expression<T> sum() {
    Expression<T> sum = product();
    while (tokens.peek().is("+") || tokens.peek().is("-")) {
      sum = new Expression.Operation<>(sum, tokens.take().text().charAt(0), product());
    }
    return sum;
  }

  private Expression<T> product() {
    Expression<T> product = term();
    while (tokens.peek().is("*") || tokens.peek().is("%") || (divides && tokens.peek().is("/"))) {
      product = new Expression.Operation<>(product, tokens.take().text().charAt(0), term());
    }
    return product;
  }

  private Expression<T> term() {
    if (++terms > MOST_TERMS) {
      throw tokens.error(
          tokens.peek(), "there are over " + MOST_TERMS + " terms, which is the limit.");
    }
    if (tokens.accept("(")) {
      Expression<T> inner = sum();
      tokens.expect(")");
      return inner;
    }
    return tokens.accept("-")
        ? new Expression.Operation<>(new Expression.WholeNumber<>(0), '-', term())
        : operands.get();
  }
}
