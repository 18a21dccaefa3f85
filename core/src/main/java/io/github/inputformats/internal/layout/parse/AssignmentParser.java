package io.github.inputformats.internal.layout.parse;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.internal.column.match.Literal;
import io.github.inputformats.internal.layout.Formula;
import io.github.inputformats.internal.layout.field.BinaryInteger;
import io.github.inputformats.internal.layout.field.Bits;
import io.github.inputformats.internal.layout.field.Display;
import io.github.inputformats.internal.layout.field.FieldPath;
import io.github.inputformats.internal.layout.field.FieldType;
import io.github.inputformats.internal.layout.field.Group;
import io.github.inputformats.internal.layout.field.Packed;
import io.github.inputformats.internal.layout.field.Repeated;
import io.github.inputformats.internal.layout.field.Timed;
import io.github.inputformats.internal.message.Messages;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads {@code firstRecord} and {@code lastRecord}, as in {@code KIND = 'T', TRL.N = count(*)}. */
public final class AssignmentParser implements Arithmetic.Nodes<Formula> {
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

  public static List<Formula.Assignment> parse(
      String option, String text, Group record, boolean takesTotals) {
    AssignmentParser parser = new AssignmentParser(option, text, record, takesTotals);
    Map<String, Formula.Assignment> assignments = new LinkedHashMap<>();
    do {
      Token first = parser.tokens.peek();
      Formula.Assignment assignment = parser.assignment();
      if (assignments.put(assignment.path().name(), assignment) != null) {
        throw parser.tokens.error(first, assignment.path().name() + " is given two values.");
      }
    } while (parser.tokens.accept(",") && !parser.tokens.peek().isEnd());
    if (!parser.tokens.peek().isEnd()) {
      throw parser.tokens.unexpected("',' or the end");
    }
    return List.copyOf(assignments.values());
  }

  private Formula.Assignment assignment() {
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
      return new Formula.Assignment(path, Arithmetic.parse(tokens, this));
    }
    Declaration.Value value = clauses.value();
    boolean isHex = value.spelling() == Declaration.Spelling.STORED_BYTES;
    return new Formula.Assignment(
        path,
        new Formula.Constant(
            new Literal(isHex ? Literal.Kind.HEX : Literal.Kind.TEXT, value.token().text())));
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

  @Override
  public Formula operand() {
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
    return new Formula.Constant(new Literal(Literal.Kind.NUMBER, number));
  }

  private Formula total(Token function) {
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
        && (stored instanceof Timed
            || !(requireNonNull(stored).bare() instanceof BinaryInteger
                || stored.bare() instanceof Display
                || stored.bare() instanceof Packed
                || stored.bare() instanceof Bits))) {
      throw tokens.error(
          function,
          "sum takes an integer or a decimal, and " + requireNonNull(path).name() + " is neither.");
    }
    return new Formula.Total(isSum, path);
  }

  @Override
  public Formula operation(Formula left, char operator, Formula right) {
    return new Formula.Operation(left, operator, right);
  }

  @Override
  public Formula zero() {
    return new Formula.Constant(Literal.of(BigDecimal.ZERO));
  }
}
