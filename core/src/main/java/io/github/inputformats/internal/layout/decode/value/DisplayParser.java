package io.github.inputformats.internal.layout.decode.value;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.layout.field.DecimalMarks;
import io.github.inputformats.internal.layout.field.Display;
import io.github.inputformats.internal.layout.field.Sign;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The whole grammar of a number in characters: padding, one sign at either end, and a point. */
final class DisplayParser {
  private static final String NOT_A_NUMBER = "are not a number";

  private final Display type;
  private final byte[] ascii;
  private final Unscaled unscaled;
  private final String otherMark;
  private final boolean edited;
  private final boolean signOnFirst;
  private final boolean signOnLast;

  /**
   * How many blanks may follow the last digit of a number with an implied point. They are the
   * places of a trailing sign, or of the B, CR or DB that ends a picture.
   */
  private final int finalBlanks;

  private final Digits digits = new Digits();

  private byte[] bytes = {};
  private int from;
  private int to;
  private int signs;
  private boolean negative;

  /** The digits read after the point, or -1 before a point is met. */
  private int places;

  DisplayParser(Display type, byte[] ascii, Unscaled unscaled, boolean decimalComma) {
    otherMark = DecimalMarks.wrongMarkProblem(decimalComma);
    this.type = type;
    this.ascii = ascii;
    this.unscaled = unscaled;
    edited = !type.picture().isEmpty();
    Sign sign = type.sign();
    signOnFirst = sign.mayBeOnFirstDigit();
    // COBOL programs often copy a signed field into an unsigned one, so its last digit may still
    // carry a plus sign.
    signOnLast = sign.mayBeOnLastDigit() || (sign == Sign.UNSIGNED && !edited);
    if (edited) {
      finalBlanks =
          type.picture().length()
              - type.picture().replaceFirst("B*(?:[-+]|CR|DB)?B*$", "").length();
    } else {
      finalBlanks = sign == Sign.TRAILING ? 1 : 0;
    }
  }

  /**
   * Stores the number, and returns null or what is wrong with it. A blank field is stored as null,
   * or as 0 under {@code blank zero}.
   */
  @Nullable String parse(byte[] source, int start, int end, Column column, int slot) {
    bytes = source;
    from = start;
    to = end;
    signs = 0;
    negative = false;
    digits.clear();
    trimSpaces();
    if (from == to) {
      column.numbers[slot] = 0;
      if (!type.blankIsZero()) {
        column.setNull(slot);
      }
      return null;
    }
    // A letter counts as a signed digit only if no blanks end the field. Otherwise it is far
    // likelier to be left-aligned text.
    boolean mayOverpunch = to == end;
    // With an implied point, a digit's position gives its value, so extra trailing blanks make the
    // number ambiguous.
    if (type.scale() != 0 && end - to > finalBlanks && !hasWrittenPoint()) {
      return "end in spaces, so the implied point has no place";
    }
    takeSeparateSigns();
    if (!readDigits(start, mayOverpunch) || signs > 1) {
      return IntStream.range(from, to).anyMatch(index -> at(index) == ',')
          ? otherMark
          : NOT_A_NUMBER;
    }
    if (places > type.places()) {
      return "have more decimal places than the field; give it more, as in number(w,s)";
    }
    for (int i = places < 0 ? type.implied() : places; i < type.places(); i++) {
      digits.add(0);
    }
    return digits.store(unscaled, column, slot, negative, type.sign() != Sign.UNSIGNED);
  }

  /** Whether what is left of the field is digits, with a point and commas where they may stand. */
  private boolean readDigits(int start, boolean mayOverpunch) {
    places = -1;
    // A picture that fills with asterisks shows a zero as asterisks alone.
    boolean anyDigit = edited && from > start && at(from - 1) == '*';
    for (int i = from; i < to; i++) {
      int digit = digitAt(i, mayOverpunch);
      if (digit >= 0) {
        digits.add(digit);
        anyDigit = true;
        places += places < 0 ? 0 : 1;
      } else if (isPoint(i)) {
        places = 0;
      } else if (at(i) != ',' || places >= 0 || !pictureHasComma(i - start)) {
        return false;
      }
    }
    return anyDigit;
  }

  /** The digit that a character stands for, or -1. */
  private int digitAt(int index, boolean mayOverpunch) {
    int c = at(index);
    if (c >= '0' && c <= '9') {
      return c - '0';
    }
    if (edited && c == '*' && places >= 0) {
      return 0;
    }
    boolean mayHoldSign = (signOnFirst && index == from) || (signOnLast && index == to - 1);
    return mayOverpunch && mayHoldSign ? signedDigit(c) : -1;
  }

  private boolean isPoint(int index) {
    return at(index) == '.' && places < 0 && (type.places() > 0 || type.scale() == 0);
  }

  private boolean endsIn(char first, char second) {
    return to - from > 2 && at(to - 2) == first && at(to - 1) == second;
  }

  private boolean isPadding(int c) {
    return c == ' ' || (edited && (c == '$' || c == '*'));
  }

  private boolean hasWrittenPoint() {
    int point = from;
    while (point < to && at(point) != '.') {
      point++;
    }
    return point < to;
  }

  private boolean pictureHasComma(int position) {
    return type.picture().startsWith(",", position);
  }

  private void takeSeparateSigns() {
    if (edited && (endsIn('C', 'R') || endsIn('D', 'B'))) {
      sign(true);
      to -= 2;
    } else if (at(to - 1) == '+' || at(to - 1) == '-') {
      sign(at(--to) == '-');
    }
    for (; from < to; from++) {
      int c = at(from);
      if (c == '+' || c == '-') {
        sign(c == '-');
      } else if (!isPadding(c)) {
        break;
      }
    }
    trimSpaces();
  }

  private int signedDigit(int c) {
    int positive = Overpunch.POSITIVE.indexOf(c);
    int digit =
        Math.max(
            positive,
            Math.max(Overpunch.NEGATIVE.indexOf(c), Overpunch.NEGATIVE_NATIVE.indexOf(c)));
    if (digit >= 0) {
      sign(positive < 0);
    }
    return digit;
  }

  private void sign(boolean minus) {
    signs++;
    negative = minus;
  }

  private void trimSpaces() {
    while (from < to && at(from) == ' ') {
      from++;
    }
    while (from < to && at(to - 1) == ' ') {
      to--;
    }
  }

  private int at(int index) {
    return ascii[bytes[index] & 0xFF];
  }
}
