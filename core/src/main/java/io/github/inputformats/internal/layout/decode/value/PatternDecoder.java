package io.github.inputformats.internal.layout.decode.value;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.layout.decode.slot.FieldDecoder;
import io.github.inputformats.internal.layout.field.TimeForm;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A time that follows a pattern, in text or in a number's digits. */
final class PatternDecoder extends DerivedDecoder {
  private static final String PAST_LAST_DAY =
      "are Db2's highest time, the midnight that starts the year 10000, and Spark's times end with 9999; if they stand for none, add a null clause";

  private final TimeParser parser;
  private final @Nullable FixedTimes fixed;
  private final byte[] digits;
  private final String problem;

  PatternDecoder(ColumnType type, TimeForm.Written pattern, FieldDecoder stored) {
    super(type, stored);
    parser = new TimeParser(pattern, type == ColumnType.Scalar.DATE);
    fixed = FixedTimes.of(pattern, type == ColumnType.Scalar.DATE).orElse(null);
    digits = new byte[pattern.digits()];
    problem =
        "are not a %s of the form %s%s; if they stand for none, add a null clause"
            .formatted(
                type == ColumnType.Scalar.DATE ? "date" : "timestamp",
                pattern.text(),
                pattern.has("[")
                    ? ", where brackets mark what is optional unless they are in doubled quotes"
                    : "");
  }

  @Override
  @Nullable String derive(Column from, int slot) {
    long time = TimeParser.INVALID;
    parser.isPastLastDay = false;
    if (from.type() == ColumnType.Scalar.STRING) {
      time = parse(from.bytes, from.starts[slot], from.ends[slot]);
    } else if (spell(from, slot)) {
      time = parse(digits, 0, digits.length);
    }
    column.numbers[slot] = time;
    if (time != TimeParser.INVALID) {
      return null;
    }
    return parser.isPastLastDay ? PAST_LAST_DAY : problem;
  }

  private long parse(byte[] text, int from, int to) {
    long usual = fixed == null ? TimeParser.INVALID : fixed.parse(text, from, to);
    return usual == TimeParser.INVALID ? parser.parse(text, from, to) : usual;
  }

  /** Writes a number with its leading zeros, unless it is negative or too long. */
  private boolean spell(Column from, int slot) {
    if (from.isWide(slot)) {
      String wide = from.decimal(slot).toPlainString();
      Arrays.fill(digits, (byte) '0');
      for (int i = 1; i <= Math.min(wide.length(), digits.length); i++) {
        digits[digits.length - i] = (byte) wide.charAt(wide.length() - i);
      }
      return wide.length() <= digits.length;
    }
    long left = from.numbers[slot];
    for (int i = digits.length - 1; i >= 0 && left >= 0; i--, left /= 10) {
      digits[i] = (byte) ('0' + left % 10);
    }
    return left == 0;
  }
}
