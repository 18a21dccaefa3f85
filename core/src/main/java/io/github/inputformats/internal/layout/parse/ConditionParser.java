package io.github.inputformats.internal.layout.parse;

import io.github.inputformats.internal.column.match.Condition;
import io.github.inputformats.internal.column.match.Operator;
import io.github.inputformats.internal.layout.parse.Declaration.WrittenTest;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Reads what follows the word {@code when}. As in SQL, {@code not} binds tightest, then {@code
 * and}, then {@code or}.
 */
final class ConditionParser {
  private final ClauseParser clauses;
  private final Tokens tokens;
  private int operands;

  private ConditionParser(ClauseParser clauses) {
    this.clauses = clauses;
    tokens = clauses.tokens();
  }

  static Condition<WrittenTest> parse(ClauseParser clauses) {
    return new ConditionParser(clauses).joined(true);
  }

  private Condition<WrittenTest> joined(boolean isOr) {
    List<Condition<WrittenTest>> parts = new ArrayList<>();
    do {
      parts.add(isOr ? joined(false) : operand());
    } while (tokens.accept(isOr ? "or" : "and"));
    if (tokens.peek().is("&") || tokens.peek().is("|")) {
      throw tokens.error(
          tokens.peek(), "tests are joined with words. Write and for &, and or for |.");
    }
    return Condition.join(isOr, parts);
  }

  private Condition<WrittenTest> operand() {
    if (++operands > 4 * ConditionCompiler.MOST_TESTS) {
      throw tokens.error(tokens.peek(), ConditionCompiler.TOO_MANY_TESTS);
    }
    // A field may itself be named not.
    if (tokens.peek().is("not")
        && Stream.of("=", "!", "<", ">", ".", "in").noneMatch(tokens.peekSecond()::is)) {
      tokens.take();
      return operand().negate(WrittenTest::negate);
    }
    if (tokens.accept("(")) {
      Condition<WrittenTest> inner = joined(true);
      tokens.expect(")");
      return inner;
    }
    return Condition.of(comparison(clauses.path()));
  }

  private WrittenTest comparison(List<Token> subject) {
    // A level-88 name may be followed by the clause not null.
    if (!tokens.peekSecond().is("null") && tokens.accept("not")) {
      tokens.expect("in");
      return among(subject).negate();
    }
    if (tokens.accept("in")) {
      return among(subject);
    }
    if (tokens.accept("<")) {
      if (tokens.accept(">")) {
        return test(subject, Operator.IN).negate();
      }
      return test(subject, tokens.accept("=") ? Operator.AT_MOST : Operator.LESS);
    }
    if (tokens.accept(">")) {
      return test(subject, tokens.accept("=") ? Operator.LESS : Operator.AT_MOST).negate();
    }
    if (tokens.accept("!")) {
      tokens.expect("=");
      return test(subject, Operator.IN).negate();
    }
    if (tokens.accept("=")) {
      refuseSecondSign();
      return test(subject, Operator.IN);
    }
    if (!clauses.ofCopybook()) {
      throw tokens.unexpected("'=', or one of !=, <, <=, >, >=, in and not in");
    }
    return new WrittenTest(subject, Operator.IN, List.of(), false);
  }

  private void refuseSecondSign() {
    Token sign = tokens.peek();
    if (Stream.of("=", "<", ">").anyMatch(sign::is)) {
      throw tokens.error(
          sign,
          "write %s= in place of =%s.".formatted(sign.is("=") ? "" : sign.text(), sign.text()));
    }
  }

  private WrittenTest test(List<Token> subject, Operator operator) {
    return new WrittenTest(subject, operator, List.of(clauses.value()), false);
  }

  private WrittenTest among(List<Token> subject) {
    if (!tokens.peek().is("(")) {
      throw tokens.unexpected("'('");
    }
    return new WrittenTest(subject, Operator.IN, clauses.values(), false);
  }
}
