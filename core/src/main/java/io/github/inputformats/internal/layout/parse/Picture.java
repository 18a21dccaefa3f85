package io.github.inputformats.internal.layout.parse;

import static java.util.stream.Collectors.joining;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.column.charset.Encoding;
import io.github.inputformats.internal.column.charset.Encodings;
import io.github.inputformats.internal.layout.field.Characters;
import io.github.inputformats.internal.layout.field.DecimalMarks;
import io.github.inputformats.internal.layout.field.Display;
import io.github.inputformats.internal.layout.field.FieldType;
import io.github.inputformats.internal.layout.field.Sign;
import io.github.inputformats.internal.option.Options;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A PICTURE string, and the field type that it stands for. */
public final class Picture {
  /** A SIGN clause. */
  public record SignClause(boolean leading, boolean separate) {}

  /** What the picture of a binary or packed item says. */
  public record DigitCount(int count, int scale, boolean signed) {}

  private static final Pattern SYMBOL = Pattern.compile("\\G(CR|DB|[^()])(?:\\((\\d{1,10})\\))?");
  private static final int LONGEST_NUMBER = 255;
  private static final Pattern PLAIN = Pattern.compile("S?(?:V?P+9+|9+P+V?|9*V?9*)");
  private static final Pattern POINTED = Pattern.compile("S?9*\\.9+");
  private static final Pattern EDITED =
      Pattern.compile("B*[-+$]*B*[-+$Z*9,]*(?:[.V][-+$Z*9]*)?B*(?:[-+]|CR|DB)?B*");

  /**
   * With no point, the last comma separates thousands only if three digits follow it. Otherwise it
   * is a decimal comma, as in {@code 9(5),99}. A final sign holds a digit only where it floats.
   */
  private static final Pattern DECIMAL_COMMA =
      Pattern.compile("[^.V]*,(?![-+$Z*9]{3}B*(?:[-+]|CR|DB)?B*$)[^.V,]*|[^.V]*,[Z*9]{2}[-+]B*");

  private final String source;
  private final Token token;
  private final Set<String> symbols = new HashSet<>();
  private final String expanded;
  private final boolean decimalComma;
  private long width;

  public Picture(String source, Token token, boolean decimalComma) {
    this.decimalComma = decimalComma;
    this.source = source;
    this.token = token;
    String text = DecimalMarks.swapped(token.text().toUpperCase(Locale.ROOT), decimalComma);
    StringBuilder all = new StringBuilder();
    Matcher matcher = SYMBOL.matcher(text);
    int end = 0;
    while (matcher.find()) {
      String symbol = matcher.group(1);
      long count = matcher.group(2) == null ? 1 : Long.parseLong(matcher.group(2));
      if (symbol.length() == 1 && !"XANG9SVPZ*+-$,.B0/".contains(symbol)) {
        throw invalid("its symbol " + symbol + " is not supported");
      }
      if (count == 0) {
        throw invalid("a count must be at least 1");
      }
      symbols.add(symbol);
      width += "SVP".contains(symbol) ? 0 : count * symbol.length();
      // Text can be long, and only its width matters.
      all.append(
          symbol.repeat((int) Math.min(count, Math.max(0, LONGEST_NUMBER + 1 - all.length()))));
      end = matcher.end();
    }
    if (end < text.length() || width == 0) {
      throw invalid("it must be symbols with counts, as in X(10) or S9(5)V99");
    }
    if (width > Words.LARGEST_ARRAY) {
      throw invalid("it is longer than 2 GiB, the limit of a record");
    }
    expanded = all.toString();
  }

  /** The number of its symbols if all are this one, and otherwise 0. */
  public int countOfOnly(String symbol) {
    return symbols.equals(Set.of(symbol)) ? (int) width : 0;
  }

  /** The width in bytes of a picture of G, where each G or B takes two; 0 for other pictures. */
  public int doubleByteWidth() {
    if (!symbols.contains("G")) {
      return 0;
    }
    if (!Set.of("G", "B").containsAll(symbols) || 2 * width > Words.LARGEST_ARRAY) {
      throw invalid("double-byte text takes only G and B, and at most 2 GiB");
    }
    return (int) (2 * width);
  }

  public DigitCount digits() {
    if (!PLAIN.matcher(expanded).matches()) {
      throw invalid("a binary or packed item takes only S, 9, V and P");
    }
    return new DigitCount(digits(count(expanded, "9")), impliedScale(), symbols.contains("S"));
  }

  /** The type of an item that is stored as characters. */
  public FieldType display(@Nullable SignClause sign, boolean blankWhenZero) {
    if (symbols.contains("N")) {
      if (countOfOnly("N") == 0 || 2 * width > Words.LARGEST_ARRAY) {
        throw invalid("national text takes only N, and at most 2 GiB");
      }
      return new Characters(
          (int) (2 * width),
          Encoding.of(Options.NONE.with(Encodings.OPTION, "UTF-16BE")),
          Characters.Padding.SPACES);
    }
    // A picture such as 99/99/99 for a date is read as text, since one number would lose its
    // separate parts.
    if (Stream.of("X", "A", "/", "0").anyMatch(symbols::contains)
        || expanded.matches("B+|B*9+B[9B]*9B*")) {
      if (Stream.of("S", "V", "P").anyMatch(symbols::contains)) {
        throw invalid("text takes no S, V or P");
      }
      return new Characters((int) width);
    }
    if (expanded.length() > LONGEST_NUMBER) {
      throw invalid("a number has at most " + ColumnType.MOST_DIGITS + " digits");
    }
    if (!PLAIN.matcher(expanded).matches() && !POINTED.matcher(expanded).matches()) {
      return edited(blankWhenZero);
    }
    return plainNumber(sign, blankWhenZero);
  }

  private FieldType plainNumber(@Nullable SignClause sign, boolean blankWhenZero) {
    return new Display(
        (int) width + (sign != null && sign.separate() ? 1 : 0),
        digits(count(expanded, "9")),
        count(after('.'), "9"),
        impliedScale(),
        0,
        displaySign(symbols.contains("S"), sign),
        "",
        blankWhenZero,
        false);
  }

  private int impliedScale() {
    int shifts = count(expanded, "P");
    int scale = count(after('V'), "9");
    if (shifts > 0) {
      scale =
          expanded.indexOf('P') < expanded.indexOf('9') ? shifts + count(expanded, "9") : -shifts;
    }
    digits(Math.abs(scale));
    return scale;
  }

  private FieldType edited(boolean blankWhenZero) {
    boolean isInOrder = EDITED.matcher(expanded).matches();
    if (isInOrder
        ? DECIMAL_COMMA.matcher(expanded).matches()
        : EDITED.matcher(DecimalMarks.swapped(expanded, true)).matches()) {
      throw invalid(
          decimalComma
              ? "it has a decimal point, but the option decimalMark is a comma"
              : "it has a decimal comma, as under DECIMAL-POINT IS COMMA; set decimalMark=\",\"");
    }
    if (!isInOrder) {
      throw invalid("its symbols are not in an order that a number can have");
    }
    // The first of a run of floating signs or currency symbols holds no digit.
    int digits =
        count(expanded, "9Z*")
            + Stream.of("+", "-", "$")
                .mapToInt(symbol -> Math.max(0, count(expanded, symbol) - 1))
                .sum();
    if (digits == 0) {
      throw invalid("it has no digit");
    }
    boolean signed = Stream.of("+", "-", "CR", "DB").anyMatch(symbols::contains);
    return new Display(
        (int) width,
        digits(digits),
        fractionDigits('.'),
        fractionDigits('V'),
        0,
        signed ? Sign.LEADING : Sign.UNSIGNED,
        expanded.replace("V", ""),
        blankWhenZero,
        false);
  }

  private int fractionDigits(char point) {
    String whole = expanded.substring(0, Math.max(0, expanded.indexOf(point)));
    return count(
        after(point), "9Z*" + Stream.of("+", "-", "$").filter(whole::contains).collect(joining()));
  }

  private static Sign displaySign(boolean signed, @Nullable SignClause clause) {
    if (clause == null) {
      return signed ? Sign.OVERPUNCH_TRAILING : Sign.UNSIGNED;
    }
    if (clause.separate()) {
      return clause.leading() ? Sign.LEADING : Sign.TRAILING;
    }
    return clause.leading() ? Sign.OVERPUNCH_LEADING : Sign.OVERPUNCH_TRAILING;
  }

  private int digits(int count) {
    if (count > ColumnType.MOST_DIGITS) {
      throw invalid("a number has at most " + ColumnType.MOST_DIGITS + " digits");
    }
    return count;
  }

  private String after(char symbol) {
    return expanded.indexOf(symbol) < 0 ? "" : expanded.substring(expanded.indexOf(symbol) + 1);
  }

  private static int count(String text, String wanted) {
    return (int) text.chars().filter(c -> wanted.indexOf(c) >= 0).count();
  }

  private InputException invalid(String reason) {
    return token.error(source, "the picture " + token + " cannot be read: " + reason + ".");
  }
}
