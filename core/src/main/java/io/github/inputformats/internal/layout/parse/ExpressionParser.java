package io.github.inputformats.internal.layout.parse;

import io.github.inputformats.internal.layout.field.Expression;
import io.github.inputformats.internal.layout.field.Field;
import io.github.inputformats.internal.layout.field.Group;
import io.github.inputformats.internal.message.Messages;

/** Reads arithmetic on whole numbers and field names. */
public final class ExpressionParser {

  private final String source;
  private final Tokens tokens;
  private final Group record;

  private ExpressionParser(String source, String text, Group record) {
    this.source = source;
    this.record = record;
    tokens = LayoutLexer.tokens(source, text);
  }

  /** Parses an option's text, whose names are fields of {@code record}. */
  public static Expression<Field> parse(String option, String text, Group record) {
    ExpressionParser parser = new ExpressionParser("Option " + option + ":", text, record);
    Expression<Field> expression = Arithmetic.parse(parser.tokens, parser::operand, true);
    if (!parser.tokens.peek().isEnd()) {
      throw parser.tokens.unexpected("+, -, *, /, % or the end");
    }
    return expression;
  }

  private Expression<Field> operand() {
    return tokens.peek().isNumber()
        ? new Expression.WholeNumber<>(tokens.number("a number", 0, Integer.MAX_VALUE))
        : new Expression.Operand<>(field());
  }

  private Field field() {
    Token first = tokens.peek();
    Field field = member(record);
    while (field.type() instanceof Group group && tokens.accept(".")) {
      field = member(group).movedBy(field.offset());
    }
    if (!field.type().isCount()) {
      throw first.error(source, first + " is not a whole number that fits a long.");
    }
    return field;
  }

  private Field member(Group group) {
    Token name = tokens.peek();
    if (name.isEnd() || !(name.quoted() || LayoutLexer.isWordPart(name.text().charAt(0)))) {
      throw tokens.unexpected("a number or a field's name");
    }
    tokens.take();
    Field field =
        group.fields().stream()
            .filter(member -> member.name().equalsIgnoreCase(name.text()))
            .findFirst()
            .orElseThrow(
                () ->
                    name.error(
                        source,
                        "there is no field %s.%s Name a field as its column is named, and one in a struct with a dot."
                            .formatted(
                                name,
                                Messages.didYouMean(
                                    name.text(),
                                    group.fields().stream().map(Field::name).toList()))));
    if (field.anchor() > 0 || field.when() != null) {
      throw name.error(source, name + " must be in every record, at a fixed offset.");
    }
    return field;
  }
}
