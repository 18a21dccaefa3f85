package io.github.inputformats.internal.layout.print;

import static java.util.stream.Collectors.joining;

import io.github.inputformats.internal.column.charset.Encodings;
import io.github.inputformats.internal.column.match.Condition;
import io.github.inputformats.internal.column.match.Literal;
import io.github.inputformats.internal.column.match.Operator;
import io.github.inputformats.internal.layout.field.FieldTest;
import io.github.inputformats.internal.layout.field.Group;
import io.github.inputformats.internal.layout.field.Reference;
import java.nio.charset.Charset;
import java.util.List;
import java.util.function.Function;

/**
 * Writes a condition in the layout language.
 *
 * @param names gives the name by which a field is known at that place
 */
record ConditionPrinter(Charset charset, Function<Reference, String> names) {
  private static final int MOST_RANGES = 4;

  String print(Condition<FieldTest> condition) {
    return text(condition.map(this::spelledOut));
  }

  /**
   * The layout language has no test for equality with padded text, so a level-88 test is rewritten.
   * A few values become ranges, which are easier to read but take two tests each. More values
   * become hex.
   */
  private Condition<FieldTest> spelledOut(FieldTest test) {
    if (test.operator() != Operator.IN_STORED) {
      return Condition.of(test);
    }
    Reference subject = test.subject();
    Condition<FieldTest> equal;
    if (test.literals().size() > MOST_RANGES && Encodings.unitBytes(charset) == 1) {
      List<Literal> fitting =
          test.storedLiterals(charset).stream()
              .filter(hex -> hex.bytes().length == subject.field().type().width())
              .toList();
      equal = Condition.of(new FieldTest(subject, Operator.IN, fitting, false));
    } else {
      equal =
          Condition.anyOf(
              test.literals().stream()
                  .map(
                      text ->
                          Condition.allOf(
                              List.of(
                                  Condition.of(
                                      new FieldTest(subject, Operator.LESS, List.of(text), true)),
                                  Condition.of(
                                      new FieldTest(
                                          subject, Operator.AT_MOST, List.of(text), false)))))
                  .toList());
    }
    return test.negated() ? equal.negate(FieldTest::negate) : equal;
  }

  private String text(Condition<FieldTest> condition) {
    if (condition instanceof Condition.Joined<FieldTest> joined) {
      // A joined part inside an "and" is always an "or", so it needs parentheses.
      return joined.parts().stream()
          .map(
              part ->
                  !joined.isOr() && part instanceof Condition.Joined<FieldTest>
                      ? "(" + text(part) + ")"
                      : text(part))
          .collect(joining(joined.isOr() ? " or " : " and "));
    }
    FieldTest test = condition.firstTest();
    List<String> literals =
        test.literals().stream()
            .map(
                value ->
                    (value.kind() == Literal.Domain.HEX ? "x" : "")
                        + LayoutPrinter.literal(value.text()))
            .toList();
    // A hex literal is compared only with bytes, so a struct is printed as a bytes field here.
    Reference subject =
        test.subject().field().type() instanceof Group ? test.compared() : test.subject();
    return names.apply(subject)
        + " "
        + operator(test)
        + " "
        + (literals.size() == 1 ? literals.get(0) : "(" + String.join(", ", literals) + ")");
  }

  private static String operator(FieldTest test) {
    List<String> plainAndNegated =
        switch (test.operator()) {
          case LESS -> List.of("<", ">=");
          case AT_MOST -> List.of("<=", ">");
          default -> test.literals().size() == 1 ? List.of("=", "!=") : List.of("in", "not in");
        };
    return plainAndNegated.get(test.negated() ? 1 : 0);
  }
}
