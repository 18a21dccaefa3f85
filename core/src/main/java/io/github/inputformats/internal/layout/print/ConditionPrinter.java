package io.github.inputformats.internal.layout.print;

import static java.util.stream.Collectors.joining;

import io.github.inputformats.internal.column.charset.Encodings;
import io.github.inputformats.internal.column.match.Literal;
import io.github.inputformats.internal.column.match.Operator;
import io.github.inputformats.internal.layout.field.Condition;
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

  String print(Condition condition) {
    return text(condition.map(this::spelledOut));
  }

  /**
   * The layout language has no test for equality with padded text, so a level-88 test is rewritten.
   * A few values become ranges, which are easier to read but take two tests each. More values
   * become hex.
   */
  private Condition spelledOut(Condition.Test test) {
    if (test.operator() != Operator.IN_STORED) {
      return test;
    }
    Reference subject = test.subject();
    Condition equal;
    if (test.literals().size() > MOST_RANGES && Encodings.unitBytes(charset) == 1) {
      List<Literal> fitting =
          test.storedLiterals(charset).stream()
              .filter(hex -> hex.bytes().length == subject.field().type().width())
              .toList();
      equal = new Condition.Test(subject, Operator.IN, fitting, false);
    } else {
      equal =
          Condition.anyOf(
              test.literals().stream()
                  .map(
                      text ->
                          Condition.allOf(
                              List.of(
                                  new Condition.Test(subject, Operator.LESS, List.of(text), true),
                                  new Condition.Test(
                                      subject, Operator.AT_MOST, List.of(text), false))))
                  .toList());
    }
    return test.negated() ? equal.negate() : equal;
  }

  private String text(Condition condition) {
    if (condition instanceof Condition.All all) {
      return all.parts().stream()
          .map(part -> part instanceof Condition.Any ? "(" + text(part) + ")" : text(part))
          .collect(joining(" and "));
    }
    if (condition instanceof Condition.Any any) {
      return any.parts().stream().map(this::text).collect(joining(" or "));
    }
    Condition.Test test = (Condition.Test) condition;
    List<String> literals =
        test.literals().stream()
            .map(
                value ->
                    (value.kind() == Literal.Kind.HEX ? "x" : "")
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

  private static String operator(Condition.Test test) {
    List<String> plainAndNegated =
        switch (test.operator()) {
          case LESS -> List.of("<", ">=");
          case AT_MOST -> List.of("<=", ">");
          default -> test.literals().size() == 1 ? List.of("=", "!=") : List.of("in", "not in");
        };
    return plainAndNegated.get(test.negated() ? 1 : 0);
  }
}
