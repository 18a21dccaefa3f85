package io.github.inputformats.internal.layout.parse;

import static java.util.stream.Collectors.joining;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.column.charset.Encoding;
import io.github.inputformats.internal.column.charset.Encodings;
import io.github.inputformats.internal.layout.field.Endian;
import io.github.inputformats.internal.layout.field.Field;
import io.github.inputformats.internal.message.Messages;
import io.github.inputformats.internal.option.Options;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Reads the clauses after a field, in a layout or in the option {@code clauses}. */
record ClauseParser(Tokens tokens, boolean ofCopybook) {
  /** The first word of every clause. */
  static final List<String> CLAUSES =
      List.of(
          "at",
          "scale",
          "implied",
          "limit",
          "when",
          "only",
          "not",
          "carry",
          "under",
          "first",
          "last",
          "skip",
          "big",
          "little",
          "encoding",
          "right",
          "blank",
          "cols",
          "bits",
          "null",
          "expect",
          "as");

  /**
   * Each key sets the same property as the clause that it maps to, so a field may have only one of
   * the two.
   */
  private static final Map<String, String> RIVALS =
      Map.of("little", "big", "cols", "at", "implied", "scale", "only", "when", "last", "first");

  /** Reads a field's clauses into it, and returns their first words. */
  Set<String> clauses(Declaration field) {
    Set<String> seen = new HashSet<>();
    while (isWord(tokens.peek())) {
      Token keyword = tokens.take();
      String word = keyword.text().toLowerCase(Locale.ROOT);
      if (!CLAUSES.contains(word)) {
        throw tokens.error(
            keyword,
            "%s is not a clause.%s Is a comma missing before it?"
                .formatted(keyword, Messages.didYouMean(word, CLAUSES)));
      }
      clause(field, word);
      if (!seen.add(RIVALS.getOrDefault(word, word)) && !word.equals("null")) {
        throw tokens.error(
            keyword, keyword + " repeats or contradicts an earlier clause of this field.");
      }
    }
    if (field.role(0) != null && (field.when == null || field.isSkipped())) {
      throw tokens.error(
          field.name,
          "each of under, first, last and carry goes with when, on a field that is not skipped.");
    }
    return seen;
  }

  private void clause(Declaration field, String word) {
    switch (word) {
      case "at" -> at(field);
      case "scale" ->
          field.scale =
              (tokens.accept("-") ? -1 : 1)
                  * places(word, "a scale", ColumnType.MOST_DIGITS - field.places);
      case "implied" -> field.implied = places(word, "a number of places", ColumnType.MOST_DIGITS);
      case "limit" -> {
        field.limit = name();
        LayoutHints.refuseDottedSize(tokens, field.limit);
      }
      case "big" -> field.order = Endian.BIG;
      case "little" -> field.order = Endian.LITTLE;
      case "carry" -> field.carry = true;
      case "under" -> field.parent = path().stream().map(Token::text).collect(joining("."));
      case "first" -> field.end = Field.End.FIRST;
      case "last" -> field.end = Field.End.LAST;
      case "skip" -> field.hidden = true;
      case "right" -> field.right = true;
      case "encoding" -> field.encoding = encoding();
      case "blank" -> {
        tokens.expect("zero");
        field.blankIsZero = true;
      }
      case "cols" -> {
        field.columns = range(word, "a column", 1, Words.LARGEST_ARRAY);
        field.offset = field.columns.first() - 1;
      }
      case "bits" -> field.bits = range(word, "a bit", 0, Long.SIZE - 1);
      case "null" -> field.nulls.addAll(values());
      case "expect" -> field.expected.addAll(values());
      case "as" -> meaning(field);
      case "when" -> field.when = ConditionParser.parse(this);
      case "only" -> {
        tokens.expect("when");
        field.when = ConditionParser.parse(this);
        field.onlyWhen = true;
      }
      case "not" -> {
        tokens.expect("null");
        field.notNull = true;
      }
      default -> throw new IllegalArgumentException(word);
    }
  }

  private void at(Declaration field) {
    if (tokens.peek().quoted() || (isWord(tokens.peek()) && !tokens.peek().isNumber())) {
      field.startsWith = name();
    } else {
      field.offset = tokens.number("an offset", 0, Words.LARGEST_ARRAY);
    }
  }

  private int places(String clause, String what, int most) {
    Token first = tokens.peek();
    if (tokens.accept(".")) {
      throw tokens.error(first, LayoutHints.factor(clause, "." + unsignedNumber()));
    }
    if (first.text().matches("100+|\\d+[eE]\\d*")
        || (first.isNumber() && tokens.peekSecond().is("."))) {
      throw tokens.error(first, LayoutHints.factor(clause, unsignedNumber()));
    }
    return tokens.number(what, 0, most);
  }

  private Declaration.Positions range(String clause, String what, int least, int most) {
    int first = tokens.number(what, least, most);
    Token sign = tokens.peek();
    if (sign.is(".") && tokens.peekSecond().is(".")) {
      tokens.take();
    }
    if (!tokens.accept("-", ":", ".")) {
      return new Declaration.Positions(first, first);
    }
    int last = tokens.number(what, least, most);
    if (last < first || !sign.is("-")) {
      throw tokens.error(
          sign,
          "a range is its lowest number, a dash and its highest. Write %s %s-%s."
              .formatted(clause, Math.min(first, last), Math.max(first, last)));
    }
    return new Declaration.Positions(first, last);
  }

  /** One literal, or several in parentheses. */
  List<Declaration.WrittenValue> values() {
    List<Declaration.WrittenValue> values = new ArrayList<>();
    boolean several = tokens.accept("(");
    do {
      values.add(value());
    } while (several && tokens.accept(","));
    if (several) {
      tokens.expect(")");
    }
    return values;
  }

  Declaration.WrittenValue value() {
    Token first = tokens.peek();
    if (tokens.accept("x")) {
      if (!tokens.peek().quoted()) {
        throw tokens.unexpected("a literal in single quotes");
      }
      return new Declaration.WrittenValue(tokens.take(), Declaration.Spelling.STORED_BYTES);
    }
    if (!first.quoted() && first.text().matches("0[xX]\\p{XDigit}{1,32}")) {
      String decimal = new BigInteger(tokens.take().text().substring(2), 16).toString();
      return new Declaration.WrittenValue(
          new Token(decimal, false, first.line(), first.column()), Declaration.Spelling.HEX_NUMBER);
    }
    return new Declaration.WrittenValue(literal(), Declaration.Spelling.PLAIN);
  }

  private void meaning(Declaration field) {
    if (tokens.peek().is("text") || tokens.peek().is("bytes")) {
      field.storedAs = tokens.take();
    } else if (tokens.accept("double")) {
      field.asDouble = true;
    } else {
      field.time = time();
    }
  }

  private Declaration.Time time() {
    boolean isDate = tokens.accept("date");
    if (!isDate && !tokens.accept("timestamp")) {
      throw tokens.unexpected("date or timestamp, or double, text or bytes");
    }
    Token form = tokens.take();
    return new Declaration.Time(
        isDate,
        form,
        form.quoted() && tokens.accept("from") ? tokens.number("a year", 1, 9900) : null);
  }

  private Encoding encoding() {
    Token name = literal();
    try {
      return Encoding.of(Options.NONE.with(Encodings.OPTION, name.text()));
    } catch (InputException e) {
      throw tokens.error(
          name, name + " is not a charset that Java has. " + Encodings.LIBRARY_ADVICE + ".");
    }
  }

  Token literal() {
    Token first = tokens.peek();
    if (first.quoted()) {
      return tokens.take();
    }
    if (tokens.accept("true", "false")) {
      return new Token(first.is("true") ? "1" : "0", false, first.line(), first.column());
    }
    String sign = tokens.accept("-") ? "-" : "";
    if (!tokens.peek().text().matches("\\d+([eE]\\d*)?") || tokens.peek().quoted()) {
      throw tokens.unexpected(
          "a literal in single quotes"
              + (isWord(tokens.peek()) ? ", as in '" + sign + tokens.peek().text() + "'" : ""));
    }
    return new Token(sign + unsignedNumber(), false, first.line(), first.column());
  }

  /** Reads a number, which the lexer has cut at its point and at its exponent's sign. */
  private String unsignedNumber() {
    String number = tokens.take().text();
    number += tokens.accept(".") ? "." + tokens.take().text() : "";
    return number.matches(".*[eE]") ? number + tokens.take().text() + tokens.take().text() : number;
  }

  List<Token> path() {
    List<Token> names = new ArrayList<>();
    do {
      names.add(name());
    } while (tokens.accept("."));
    if (tokens.peek().is("-")) {
      throw tokens.error(
          tokens.peek(), "name a field as its column is named, with _ for a copybook's -.");
    }
    return names;
  }

  Token name() {
    Token token = tokens.peek();
    if (token.text().isEmpty() || !(token.quoted() || isWord(token))) {
      throw tokens.unexpected(
          "a field name (in `back quotes` if it has other than letters, digits and _)");
    }
    return tokens.take();
  }

  static boolean isWord(Token token) {
    return !token.quoted() && !token.isEnd() && LayoutLexer.isWordPart(token.text().charAt(0));
  }
}
