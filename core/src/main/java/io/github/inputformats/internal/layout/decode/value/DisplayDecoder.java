package io.github.inputformats.internal.layout.decode.value;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.Tens;
import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.column.charset.Encodings;
import io.github.inputformats.internal.layout.RecordSchema.Reading;
import io.github.inputformats.internal.layout.decode.slot.Faults;
import io.github.inputformats.internal.layout.decode.slot.FieldDecoder;
import io.github.inputformats.internal.layout.decode.slot.Slots;
import io.github.inputformats.internal.layout.field.DecimalMarks;
import io.github.inputformats.internal.layout.field.Display;
import io.github.inputformats.internal.layout.field.Sign;
import java.nio.charset.Charset;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Numbers written in characters: {@code number}, {@code zoned} and edited pictures. */
final class DisplayDecoder extends FieldDecoder {
  private static final int NOT_A_DIGIT = Integer.MIN_VALUE;
  private static final int MINUS = 0x10;

  private final Display type;
  private final boolean unsetIsNull;

  /**
   * Eight copies of the character 0. In both ASCII and EBCDIC, XOR with it turns a digit's byte
   * into its value.
   */
  private final long zeros;

  private final long blanks;
  private final byte[] ascii;
  private final Unscaled unscaled;
  private final DisplayParser parser;

  /** Set where a character is not one byte, as in UTF-16. */
  private final @Nullable Charset wideCharset;

  /** What each byte means as the last character: a digit, perhaps with {@link #MINUS}. */
  private final int[] lastDigits = new int[256];

  DisplayDecoder(Column column, Faults.Site site, Display type, Reading reading) {
    super(column, site);
    Charset charset = reading.charset();
    unsetIsNull = reading.lowValuesAreNull();
    this.type = type;
    wideCharset =
        Arrays.stream(Encodings.characters(charset)).anyMatch(c -> c == '0') ? null : charset;
    ascii =
        DecimalMarks.swapped(
            Overpunch.table(wideCharset == null ? charset : US_ASCII), reading.decimalComma());
    zeros = Words.repeat((byte) (Encodings.isEbcdic(charset) ? 0xF0 : '0'));
    blanks = Words.repeat((byte) (Encodings.isEbcdic(charset) ? 0x40 : ' '));
    unscaled = new Unscaled(type.digits(), type.scale());
    parser = new DisplayParser(type, ascii, unscaled, reading.decimalComma());
    boolean overpunched = type.sign().mayBeOnLastDigit();
    Arrays.setAll(
        lastDigits,
        value -> {
          int plain = "0123456789".indexOf(ascii[value]);
          int positive =
              overpunched ? Math.max(plain, Overpunch.POSITIVE.indexOf(ascii[value])) : plain;
          int negative = overpunched ? Overpunch.NEGATIVE.indexOf(ascii[value]) : -1;
          if (positive >= 0) {
            return positive;
          }
          return negative >= 0 ? negative | MINUS : NOT_A_DIGIT;
        });
  }

  @Override
  public void fill(Slots slots, int offset) {
    int width = type.width();
    boolean isShort = wideCharset == null && width <= ColumnType.LONG_DIGITS;
    // A column's numbers are nearly always written alike, so the loop for plain digits is not tried
    // again in a block once it fails.
    int slot = isShort && type.places() == 0 ? fillWhilePlain(slots, offset) : 0;
    boolean mayBeAligned = isShort && type.picture().isEmpty();
    for (; slot < slots.count; slot++) {
      int start = slots.starts[slot];
      if (start == Slots.ABSENT) {
        column.setNull(slot);
      } else if (!mayBeAligned || !decodeAligned(slots.bytes, start + offset, slot)) {
        parse(slots.bytes, start + offset, slot);
      }
    }
  }

  /**
   * Decodes numbers that are only digits, perhaps with a sign on the last. Returns the first slot
   * that holds anything else.
   */
  private int fillWhilePlain(Slots slots, int offset) {
    byte[] bytes = slots.bytes;
    for (int slot = 0; slot < slots.count; slot++) {
      int at = slots.starts[slot] + offset;
      int last = at + type.width() - 1;
      if (slots.starts[slot] == Slots.ABSENT) {
        column.setNull(slot);
      } else if (!store(slot, digits(bytes, at, last, at), lastDigits[bytes[last] & 0xFF], 1)) {
        return slot;
      }
    }
    return slots.count;
  }

  /**
   * Decodes a right-aligned number, which may start with blanks and a minus, and has either all its
   * places or no point. Returns false for any other form.
   */
  private boolean decodeAligned(byte[] bytes, int at, int slot) {
    int last = at + type.width() - 1;
    int lastDigit = lastDigits[bytes[last] & 0xFF];
    int first = firstNonBlank(bytes, at, last);
    int minus = ascii[bytes[first] & 0xFF] == '-' ? 1 : 0;
    if (minus == 1 && (type.sign() == Sign.UNSIGNED || ascii[bytes[last] & 0xFF] > '9')) {
      return false;
    }
    int point = last - type.places();
    if (type.places() > 0 && point >= at && ascii[bytes[point] & 0xFF] == '.') {
      long whole = digits(bytes, at, point, first + minus);
      long fraction = digits(bytes, point + 1, last, at);
      return (whole | fraction) >= 0
          && store(
              slot, whole * Tens.power(type.places() - 1) + fraction, lastDigit | minus * MINUS, 1);
    }
    int missing = type.places() - type.implied();
    return type.width() + missing <= ColumnType.LONG_DIGITS
        && store(
            slot,
            digits(bytes, at, last, first + minus),
            lastDigit | minus * MINUS,
            Tens.power(missing));
  }

  private int firstNonBlank(byte[] bytes, int from, int last) {
    int at = from;
    long other = Words.load(bytes, at) ^ blanks;
    while (other == 0 && at + Long.BYTES < last) {
      at += Long.BYTES;
      other = Words.load(bytes, at) ^ blanks;
    }
    return Math.min(last, at + (Long.numberOfTrailingZeros(other) >>> 3));
  }

  /**
   * The number in a range, whose bytes before {@code first} count as zeros. It is negative if any
   * other is no digit.
   */
  private long digits(byte[] bytes, int start, int end, int first) {
    long value = 0;
    long invalid = 0;
    // Digits are read eight at a time. The first group takes the remainder, padded with zeros.
    for (int from = start, count = ((end - start - 1) & 7) + 1;
        from < end;
        from += count, count = Long.BYTES) {
      // Two shifts, since Java cannot shift by a whole word.
      int half = Math.min(Long.BYTES, Math.max(0, first - from)) * Byte.SIZE / 2;
      long group =
          ((Words.load(bytes, from) ^ zeros) & (-1L << half << half))
              << (Long.SIZE - Byte.SIZE * count);
      invalid |= Digits.notDigits(group);
      value = value * 100_000_000 + Digits.ofEight(group);
    }
    return invalid == 0 ? value : -1;
  }

  /**
   * Appends the last digit to the leading ones, and stores that times {@code factor}. Returns false
   * if a digit is invalid or the number does not fit.
   */
  private boolean store(int slot, long leading, int lastDigit, long factor) {
    long value = (leading * 10 + (lastDigit & 0xF)) * factor;
    int minus = (lastDigit & MINUS) >>> 4;
    return (leading | lastDigit) >= 0 && unscaled.store(column, slot, (value ^ -minus) + minus);
  }

  private void parse(byte[] bytes, int at, int slot) {
    String problem;
    if (wideCharset == null) {
      problem = parser.parse(bytes, at, at + type.width(), column, slot);
    } else {
      byte[] narrow = new String(bytes, at, type.width(), wideCharset).getBytes(US_ASCII);
      problem = parser.parse(narrow, 0, narrow.length, column, slot);
    }
    if (problem != null) {
      rejectNumber(bytes, slot, at, problem, unsetIsNull);
    }
  }
}
