package io.github.inputformats.internal.layout.copybook;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.match.Literal;
import io.github.inputformats.internal.layout.field.CobolValues;
import io.github.inputformats.internal.layout.field.Initial;
import io.github.inputformats.internal.layout.parse.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads what follows the word VALUE. */
final class ValueClause {
  private static final Pattern QUOTED = Pattern.compile("(?is)(|X|Z|N|NC|G)(['\"])(.*)\\2");

  /** COBOL's figurative constants, by their singular. Each fills its item. */
  private static final Map<String, Literal> FIGURATIVE =
      Map.of(
          "SPACE",
          new Literal(Literal.Domain.TEXT, " "),
          "QUOTE",
          new Literal(Literal.Domain.TEXT, "\""),
          "ZERO",
          new Literal(Literal.Domain.NUMBER, "0"),
          "LOW-VALUE",
          new Literal(Literal.Domain.HEX, "00"),
          "NULL",
          new Literal(Literal.Domain.HEX, "00"),
          "HIGH-VALUE",
          new Literal(Literal.Domain.HEX, "FF"));

  private final boolean decimalComma;

  ValueClause(boolean decimalComma) {
    this.decimalComma = decimalComma;
  }

  Initial parse(Tokens tokens) {
    boolean repeats = tokens.accept("ALL");
    List<Literal> parts = new ArrayList<>();
    do {
      if (tokens.peek().is(".")) {
        throw tokens.unexpected("a value");
      }
      String word = tokens.take().text();
      Literal figurative =
          FIGURATIVE.get(word.toUpperCase(Locale.ROOT).replaceFirst("(?<=ZERO)ES$|S$", ""));
      repeats |= figurative != null && parts.isEmpty() && !tokens.peek().is("&");
      parts.add(figurative == null ? literal(word) : figurative);
    } while (tokens.accept("&"));
    return new Initial(List.copyOf(parts), repeats, 0, false);
  }

  /**
   * Parses a quoted literal. Any other word, such as a constant's name, is kept as a number without
   * being checked, since a read does not need its value. A write refuses it if it is not a number.
   */
  private Literal literal(String word) {
    Matcher quoted = QUOTED.matcher(word);
    if (!quoted.matches()) {
      return new Literal(Literal.Domain.NUMBER, decimalComma ? word.replace(',', '.') : word);
    }
    String text = quoted.group(3).replace(quoted.group(2).repeat(2), quoted.group(2));
    if (quoted.group(1).equalsIgnoreCase("X")) {
      return text.matches("(\\p{XDigit}{2})+")
          ? new Literal(Literal.Domain.HEX, text)
          : new Literal(Literal.Domain.NUMBER, word);
    }
    return new Literal(
        Literal.Domain.TEXT, quoted.group(1).equalsIgnoreCase("Z") ? text + "\0" : text);
  }

  /**
   * The values of a level-88 entry, from its word VALUE on. The list is empty if they cannot be
   * read, which matters only if the entry's name is used.
   */
  List<CobolValues.ValueRange> ranges(Tokens tokens) {
    List<CobolValues.ValueRange> ranges = new ArrayList<>();
    tokens.accept("VALUE", "VALUES");
    tokens.accept("IS", "ARE");
    try {
      while (Stream.of(".", "WHEN", "FALSE").noneMatch(tokens.peek()::is)) {
        Initial first = parse(tokens);
        ranges.add(
            new CobolValues.ValueRange(
                first, tokens.accept("THRU", "THROUGH") ? parse(tokens) : first));
      }
    } catch (InputException unreadable) {
      return List.of();
    }
    return List.copyOf(ranges);
  }
}
