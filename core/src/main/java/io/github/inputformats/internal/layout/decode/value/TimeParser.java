package io.github.inputformats.internal.layout.decode.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.inputformats.internal.column.Times;
import io.github.inputformats.internal.layout.field.TimeForm;
import java.time.Month;
import java.util.Arrays;
import java.util.OptionalLong;

/** Parses times strictly. Unlike DateTimeFormatter, it allocates nothing. */
public final class TimeParser {
  static final long INVALID = Long.MIN_VALUE;

  private static final int MICRO_DIGITS = 6;
  private static final int LARGEST_OFFSET_MINUTES = 18 * 60;
  private static final String[] MONTHS =
      Arrays.stream(Month.values()).map(Month::name).toArray(String[]::new);
  private static final String[] SHORT_MONTHS =
      Arrays.stream(MONTHS).map(name -> name.substring(0, 3)).toArray(String[]::new);
  private static final String[] HALF_DAYS = {"AM", "PM"};

  private final TimeForm.PatternPart[] parts;
  private final byte[][] literals;
  private final int firstYear;
  private final boolean isDate;
  private final boolean countsDaysOfYear;

  private byte[] bytes = {};
  private int at;
  private int end;
  private boolean valid;

  /** Whether the text ended at a point where the pattern could have read more characters. */
  private boolean mayGoOn;

  private final boolean hasCentury;
  private int century;
  private int year;
  private int month;
  private int day;
  private long micros;

  /** The hour is 24, which Db2 writes for the midnight that ends a day. */
  private boolean endsDay;

  /** Whether the last text was invalid only because it is the midnight that ends the year 9999. */
  boolean isPastLastDay;

  private int offsetMinutes;

  TimeParser(TimeForm.Written pattern, boolean isDate) {
    this.isDate = isDate;
    parts = pattern.parts().toArray(TimeForm.PatternPart[]::new);
    literals = Arrays.stream(parts).map(part -> part.text().getBytes(UTF_8)).toArray(byte[][]::new);
    hasCentury = pattern.has("C");
    firstYear = hasCentury ? TimeForm.Written.FIRST_CENTURY : pattern.firstYear();
    countsDaysOfYear = pattern.has("D");
  }

  /**
   * Whether the text is a valid time that may also be the start of a longer one. Under {@code
   * yyyy-M-d}, {@code 2026-1-1} may be a cut {@code 2026-1-15}.
   */
  public static boolean mayBeCut(TimeForm.Written pattern, String text) {
    TimeParser parser = new TimeParser(pattern, false);
    byte[] utf8 = text.getBytes(UTF_8);
    parser.parse(utf8, 0, utf8.length);
    boolean mayGoOn = parser.mayGoOn;
    byte[] trimmed = text.trim().getBytes(UTF_8);
    return mayGoOn && parser.parse(trimmed, 0, trimmed.length) != INVALID;
  }

  /** The days or microseconds from 1970 of one text, if it follows the pattern. */
  public static OptionalLong count(TimeForm.Written pattern, boolean isDate, String text) {
    byte[] utf8 = text.getBytes(UTF_8);
    long count = new TimeParser(pattern, isDate).parse(utf8, 0, utf8.length);
    return count == INVALID ? OptionalLong.empty() : OptionalLong.of(count);
  }

  /** Days or microseconds from 1970, or {@link #INVALID}. */
  long parse(byte[] text, int from, int to) {
    bytes = text;
    at = from;
    end = to;
    valid = true;
    month = 1;
    day = 1;
    micros = 0;
    offsetMinutes = 0;
    endsDay = false;
    mayGoOn = false;
    isPastLastDay = false;
    takeSection(0);
    return valid && at == end && (!endsDay || micros == Times.MICROS_PER_DAY) ? time() : INVALID;
  }

  private long time() {
    year += hasCentury ? 100 * century : 0;
    long days = Times.firstDay(year, month) + day - 1;
    boolean exists = days < Times.firstDay(year, countsDaysOfYear ? 13 : month + 1);
    isPastLastDay = endsDay && days + 1 == Times.END_DAY;
    if (!exists || isPastLastDay) {
      return INVALID;
    }
    return isDate
        ? days
        : days * Times.MICROS_PER_DAY + micros - 60 * Times.MICROS_PER_SECOND * offsetMinutes;
  }

  /** Reads the parts from {@code first} to the end of their section, and returns that end. */
  private int takeSection(int first) {
    int part = first;
    for (; part < parts.length && parts[part].letter() != ']'; part++) {
      if (parts[part].letter() == '[') {
        part = takeOptional(part + 1);
      } else if (valid) {
        mayGoOn |= at == end;
        take(parts[part].letter(), literals[part]);
      }
    }
    return part;
  }

  /** Reads an optional section. One that does not match leaves everything as it was. */
  private int takeOptional(int first) {
    boolean wasValid = valid;
    int start = at;
    int monthBefore = month;
    int dayBefore = day;
    long microsBefore = micros;
    int offsetBefore = offsetMinutes;
    boolean endedDay = endsDay;
    int close = takeSection(first);
    if (wasValid && !valid) {
      valid = true;
      at = start;
      month = monthBefore;
      day = dayBefore;
      micros = microsBefore;
      offsetMinutes = offsetBefore;
      endsDay = endedDay;
    }
    return close;
  }

  private void take(char letter, byte[] run) {
    int width = run.length;
    switch (letter) {
      case 'y' ->
          year =
              width == 2
                  ? firstYear + Math.floorMod(number(2, 0, 99) - firstYear, 100)
                  : number(4, 1, 9999);
      case 'M' -> month = width <= 2 ? number(width, 1, 12) : 1 + word(monthNames(width));
      case 'd' -> day = number(width, 1, 31);
      case 'D' -> day = number(width, 1, 366);
      case 'C' -> century = digit();
      case 'H' -> hour(number(width, 0, 24));
      case 'h' -> addSeconds(3600L * (number(width, 1, 12) % 12));
      case 'a' -> addSeconds(12 * 3600L * word(HALF_DAYS));
      case 'm' -> addSeconds(60L * number(width, 0, 59));
      case 's' -> addSeconds(number(width, 0, 59));
      case 'S' -> fraction(width);
      case TimeForm.PatternPart.LITERAL -> literal(run);
      default -> offsetMinutes = offsetMinutes(letter, width);
    }
  }

  private int digit() {
    valid = at < end && Ascii.isDigit(bytes[at]);
    return valid ? bytes[at++] - '0' : 0;
  }

  private void hour(int hour) {
    endsDay = hour == 24;
    addSeconds(3600L * hour);
  }

  private static String[] monthNames(int width) {
    return width == 3 ? SHORT_MONTHS : MONTHS;
  }

  private void addSeconds(long seconds) {
    micros += seconds * Times.MICROS_PER_SECOND;
  }

  /**
   * Reads a number of {@code width} digits. A width of 1, as in the pattern {@code d}, accepts one
   * digit, two digits, or a blank and one digit.
   */
  private int number(int width, int least, int most) {
    boolean padded = width == 1 && accept(' ');
    int start = at;
    int longest = padded ? 1 : Math.max(2, width);
    int value = 0;
    for (; at < end && at - start < longest && Ascii.isDigit(bytes[at]); at++) {
      value = value * 10 + (bytes[at] - '0');
    }
    mayGoOn |= at == end && at - start < longest && 10 * value <= most;
    valid &= at - start >= width && value >= least && value <= most;
    return value;
  }

  /** Reads a fraction of a second. As in Spark, it may have from one to {@code width} digits. */
  private void fraction(int width) {
    int start = at;
    long value = 0;
    for (int place = 0; place < Math.max(width, MICRO_DIGITS); place++) {
      int digit = place < width && at < end && Ascii.isDigit(bytes[at]) ? bytes[at++] - '0' : 0;
      value = place < MICRO_DIGITS ? value * 10 + digit : value;
    }
    valid = at > start;
    mayGoOn |= at == end && at - start < Math.min(width, MICRO_DIGITS);
    micros += value;
  }

  private int word(String[] words) {
    for (int i = 0; i < words.length; i++) {
      if (Ascii.startsWith(bytes, at, end, words[i])) {
        at += words[i].length();
        return i;
      }
    }
    valid = false;
    return 0;
  }

  private void literal(byte[] text) {
    valid = Arrays.equals(bytes, at, Math.min(end, at + text.length), text, 0, text.length);
    at += text.length;
  }

  private boolean accept(char symbol) {
    boolean found = at < end && bytes[at] == symbol;
    at += found ? 1 : 0;
    return found;
  }

  /**
   * Reads a zone offset. The pattern letter X also accepts the text Z for UTC. A single X or x
   * makes the minutes optional, and three letters require a colon before them.
   */
  private int offsetMinutes(char letter, int width) {
    if (letter == 'X' && accept('Z')) {
      return 0;
    }
    boolean negative = accept('-');
    valid &= negative || accept('+');
    int minutes = 60 * number(2, 0, 18);
    valid &= width < 3 || accept(':');
    mayGoOn |= at == end;
    if (letter == 'Z' || width > 1 || (at < end && Ascii.isDigit(bytes[at]))) {
      minutes += number(2, 0, 59);
    }
    valid &= minutes <= LARGEST_OFFSET_MINUTES;
    return negative ? -minutes : minutes;
  }
}
