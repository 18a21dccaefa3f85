package io.github.inputformats.internal.layout.decode.value;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.Tens;
import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.layout.decode.slot.FieldDecoder;
import io.github.inputformats.internal.layout.field.DecimalMarks;
import org.jspecify.annotations.Nullable;

/** A double in characters, as C and Fortran print it. */
final class RealDecoder extends DerivedDecoder {
  private static final String NOT_A_NUMBER = "are not a number";

  /**
   * Exponents are capped at this to avoid overflow. It is so large that the number is still outside
   * a double's range, however many digits it has.
   */
  private static final long FAR = 1L << 40;

  private static final long ZEROS = Words.repeat((byte) '0');

  private final int implied;
  private final boolean decimalComma;
  private byte[] bytes = {};
  private int at;
  private int end;

  /** The first 18 significant digits, and the power of ten that they are to be multiplied by. */
  private long digits;

  private long power;
  private boolean droppedDigits;

  RealDecoder(FieldDecoder text, int implied, boolean decimalComma) {
    super(ColumnType.Scalar.DOUBLE, text);
    this.implied = implied;
    this.decimalComma = decimalComma;
  }

  @Override
  @Nullable String derive(Column from, int slot) {
    bytes = from.bytes;
    at = from.starts[slot];
    end = from.ends[slot];
    boolean negative = takeSign();
    double value;
    if (at < end && bytes[at] > '9') {
      if (!isWord("nan") && !isWord("inf") && !isWord("infinity")) {
        return NOT_A_NUMBER;
      }
      value = isWord("nan") ? Double.NaN : Double.POSITIVE_INFINITY;
    } else {
      value = magnitude();
      if (!Double.isFinite(value)) {
        return Double.isNaN(value) ? notANumber() : "are past the range of a double";
      }
    }
    column.numbers[slot] = Double.doubleToRawLongBits(negative ? -value : value);
    return null;
  }

  private String notANumber() {
    int other = decimalComma ? '.' : ',';
    return at < end && bytes[at] == other
        ? DecimalMarks.wrongMarkProblem(decimalComma)
        : NOT_A_NUMBER;
  }

  private boolean takeSign() {
    boolean signed = at < end && (bytes[at] == '+' || bytes[at] == '-');
    return signed && bytes[at++] == '-';
  }

  private boolean isWord(String word) {
    return end - at == word.length() && Ascii.startsWith(bytes, at, end, word);
  }

  /** Reads the number after its sign. Returns NaN if the text is not a number. */
  private double magnitude() {
    int start = at;
    digits = 0;
    power = 0;
    droppedDigits = false;
    int count = takeDigits(0);
    boolean hasPoint = at < end && bytes[at] == (decimalComma ? ',' : '.');
    if (hasPoint) {
      at++;
      count += takeDigits(-1);
    }
    int digitsEnd = at;
    long exponent = (at == end ? 0 : takeExponent()) - (hasPoint ? 0 : implied);
    if (count == 0 || at != end) {
      return Double.NaN;
    }
    double quick = NearestDouble.times(digits, power + exponent);
    // If digits were dropped, the true value lies between digits and digits + 1. When both round to
    // the same double, that double is right.
    boolean isSure =
        !Double.isNaN(quick)
            && (!droppedDigits || quick == NearestDouble.times(digits + 1, power + exponent));
    return isSure
        ? quick
        : Double.parseDouble(
            DecimalMarks.swapped(
                    new String(bytes, start, digitsEnd - start, US_ASCII), decimalComma)
                + "e"
                + exponent);
  }

  /** Reads digits and returns their count. Each one kept changes the power by {@code shift}. */
  private int takeDigits(int shift) {
    int start = at;
    // Up to eight digits are taken at once, for as long as they surely fit.
    int count = Long.BYTES;
    while (count == Long.BYTES && at < end) {
      long group = Words.load(bytes, at) ^ ZEROS;
      count = Math.min(end - at, Long.numberOfTrailingZeros(Digits.notDigits(group)) >>> 3);
      if (count == 0 || digits >= Tens.power(ColumnType.LONG_DIGITS - count)) {
        break;
      }
      digits =
          digits * Tens.power(count) + Digits.ofEight(group << (Long.SIZE - Byte.SIZE * count));
      power += (long) shift * count;
      at += count;
    }
    for (; at < end && Ascii.isDigit(bytes[at]); at++) {
      if (digits < 100_000_000_000_000_000L) {
        digits = digits * 10 + (bytes[at] - '0');
        power += shift;
      } else {
        droppedDigits |= bytes[at] != '0';
        power += shift + 1;
      }
    }
    return at - start;
  }

  /**
   * Reads an exponent. Its letter is optional, since Fortran prints 0.15E+101 as 0.15+101. If no
   * digit follows, the position does not move.
   */
  private long takeExponent() {
    int start = at;
    at += "eEdD".indexOf(bytes[at]) >= 0 ? 1 : 0;
    boolean negative = takeSign();
    int first = at;
    long exponent = 0;
    for (; at < end && Ascii.isDigit(bytes[at]); at++) {
      exponent = Math.min(FAR, exponent * 10 + (bytes[at] - '0'));
    }
    at = at == first ? start : at;
    return negative ? -exponent : exponent;
  }
}
