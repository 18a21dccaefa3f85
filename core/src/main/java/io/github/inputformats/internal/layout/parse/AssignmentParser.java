package io.github.inputformats.internal.layout.parse;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.internal.column.match.Literal;
import io.github.inputformats.internal.layout.Assignment;
import io.github.inputformats.internal.layout.field.ExactNumber;
import io.github.inputformats.internal.layout.field.Expression;
import io.github.inputformats.internal.layout.field.FieldPath;
import io.github.inputformats.internal.layout.field.FieldType;
import io.github.inputformats.internal.layout.field.Group;
import io.github.inputformats.internal.layout.field.Repeated;
import io.github.inputformats.internal.layout.field.Timed;
import io.github.inputformats.internal.message.Messages;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads {@code firstRecord} and {@code lastRecord}, as in {@code KIND = 'T', TRL.N = count(*)}. */
public final class AssignmentParser {
  private final String source;
  private final Tokens tokens;
  private final ClauseParser clauses;
  private final List<FieldPath> paths;
  private final boolean takesTotals;

  private AssignmentParser(String option, String text, Group record, boolean takesTotals) {
    source = "Option " + option + ":";
    tokens = LayoutLexer.tokens(source, text);
    clauses = new ClauseParser(tokens, false);
    paths = FieldPath.all(record).toList();
    this.takesTotals = takesTotals;
  }

  public static List<Assignment> parse(
      String option, String text, Group record, boolean takesTotals) {
    AssignmentParser parser = new AssignmentParser(option, text, record, takesTotals);
    Map<String, Assignment> assignments = new LinkedHashMap<>();
    do {
      Token first = parser.tokens.peek();
      Assignment assignment = parser.assignment();
      if (assignments.put(assignment.path().name(), assignment) != null) {
        throw parser.tokens.error(first, assignment.path().name() + " is given two values.");
      }
    } while (parser.tokens.accept(",") && !parser.tokens.peek().isEnd());
    if (!parser.tokens.peek().isEnd()) {
      throw parser.tokens.unexpected("',' or the end");
    }
    return List.copyOf(assignments.values());
  }

  private Assignment assignment() {
    Token first = tokens.peek();
    FieldPath path = field();
    if (path.isInArray()
        || path.field().type() instanceof Repeated
        || path.field().type() instanceof Group) {
      throw tokens.error(
          first,
          path.name()
              + " is a struct or an array, or lies in an array. Only a single value can be set.");
    }
    tokens.expect("=");
    if (!tokens.peek().quoted() && !tokens.peek().is("x")) {
      return new Assignment(
          path, Arithmetic.parse(tokens, () -> new Expression.Operand<>(operand()), false));
    }
    Declaration.WrittenValue value = clauses.value();
    boolean isHex = value.spelling() == Declaration.Spelling.STORED_BYTES;
    return new Assignment(
        path,
        new Expression.Operand<>(
            new Assignment.Given(
                new Literal(
                    isHex ? Literal.Domain.HEX : Literal.Domain.TEXT, value.token().text()))));
  }

  private FieldPath field() {
    List<Token> name = clauses.path();
    return FieldNames.find(
        source,
        name,
        paths,
        "the record has no field",
        path -> path.steps().size() == name.size() ? 1 : 0);
  }

  private Assignment.Term operand() {
    Token first = tokens.peek();
    if (first.is("count") || first.is("sum")) {
      return total(tokens.take());
    }
    if (first.quoted() || !first.text().matches("(?i)\\d+|0x\\p{XDigit}+|true|false")) {
      throw tokens.unexpected("a number, text in single quotes, count or sum");
    }
    String number = clauses.value().token().text();
    if (!number.matches("\\d{1,40}(\\.\\d{1,40})?")) {
      throw tokens.error(first, Messages.quote(number) + " is not a plain number.");
    }
    return new Assignment.Given(new Literal(Literal.Domain.NUMBER, number));
  }

  private Assignment.Total total(Token function) {
    if (!takesTotals) {
      throw tokens.error(
          function,
          "the first record is written before any row is counted. Put totals in lastRecord.");
    }
    tokens.expect("(");
    boolean isSum = function.is("sum");
    FieldPath path = !isSum && tokens.accept("*") ? null : field();
    tokens.expect(")");
    FieldType stored = path == null ? null : path.field().type().innermost();
    if (isSum
        && (stored instanceof Timed || !(requireNonNull(stored).bare() instanceof ExactNumber))) {
      throw tokens.error(
          function,
          "sum takes an integer or a decimal, and " + requireNonNull(path).name() + " is neither.");
    }
    return new Assignment.Total(isSum, path);
  }
}
