package io.github.inputformats.internal.layout.parse;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.column.charset.Encoding;
import io.github.inputformats.internal.column.charset.Encodings;
import io.github.inputformats.internal.layout.Endian;
import io.github.inputformats.internal.message.Messages;
import io.github.inputformats.internal.option.Options;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Reads the clauses after a field, in a layout or in the option {@code clauses}. */
record ClauseParser(Tokens tokens) {
  private static final List<String> CLAUSES =
      List.of(
          "at",
          "scale",
          "limit",
          "when",
          "carry",
          "skip",
          "big",
          "little",
          "encoding",
          "right",
          "blank");

  void clauses(Declaration field) {
    Set<String> seen = new HashSet<>();
    while (isWord(tokens.peek())) {
      Token keyword = tokens.take();
      String word = keyword.text().toLowerCase(Locale.ROOT);
      clause(field, keyword, word);
      if (!seen.add(word.equals("little") ? "big" : word)) {
        throw tokens.error(
            keyword, keyword + " repeats or contradicts an earlier clause of this field.");
      }
    }
    if (field.carried && (field.tests.isEmpty() || field.isSkipped())) {
      throw tokens.error(field.name, "carry goes with when, on a field that is not skipped.");
    }
  }

  private void clause(Declaration field, Token keyword, String word) {
    switch (word) {
      case "at" -> at(field);
      case "scale" ->
          field.scale =
              (tokens.accept("-") ? -1 : 1)
                  * tokens.number("a scale", 0, ColumnType.MOST_DIGITS - field.places);
      case "limit" -> field.limit = name();
      case "big" -> field.order = Endian.BIG;
      case "little" -> field.order = Endian.LITTLE;
      case "carry" -> field.carried = true;
      case "skip" -> field.hidden = true;
      case "right" -> field.right = true;
      case "encoding" -> field.encoding = encoding();
      case "blank" -> {
        tokens.expect("zero");
        field.blankIsZero = true;
      }
      case "when" -> {
        do {
          field.tests.add(test());
        } while (tokens.accept("and"));
      }
      default ->
          throw tokens.error(
              keyword,
              "%s is not a clause.%s Is a comma missing before it?"
                  .formatted(keyword, Messages.didYouMean(word, CLAUSES)));
    }
  }

  private void at(Declaration field) {
    if (tokens.peek().quoted() || (isWord(tokens.peek()) && !tokens.peek().isNumber())) {
      field.startsWith = name();
    } else {
      field.offset = tokens.number("an offset", 0, Words.LARGEST_ARRAY);
    }
  }

  private Encoding encoding() {
    Token name = literal();
    try {
      return Encoding.of(Options.NONE.with(Encodings.OPTION, name.text()));
    } catch (InputException e) {
      throw tokens.error(name, name + " is not a charset that Java has.");
    }
  }

  private Declaration.Test test() {
    List<Token> subject = path();
    if (tokens.accept("in")) {
      tokens.expect("(");
      List<Token> literals = new ArrayList<>();
      do {
        literals.add(literal());
      } while (tokens.accept(","));
      tokens.expect(")");
      return new Declaration.Test(subject, literals, false);
    }
    boolean negated = tokens.accept("!");
    tokens.expect("=");
    return new Declaration.Test(subject, List.of(literal()), negated);
  }

  Token literal() {
    if (tokens.peek().quoted()) {
      return tokens.take();
    }
    Token first = tokens.peek();
    String sign = tokens.accept("-") ? "-" : "";
    if (!tokens.peek().isNumber()) {
      throw tokens.unexpected("a literal in single quotes");
    }
    String number = sign + tokens.take().text();
    return new Token(
        tokens.accept(".") ? number + "." + tokens.take().text() : number,
        false,
        first.line(),
        first.column());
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
