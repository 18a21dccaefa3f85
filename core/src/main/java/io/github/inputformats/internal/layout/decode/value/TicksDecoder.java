package io.github.inputformats.internal.layout.decode.value;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.Times;
import io.github.inputformats.internal.layout.decode.slot.FieldDecoder;
import io.github.inputformats.internal.layout.field.TimeForm;
import org.jspecify.annotations.Nullable;

/** A time that is counted from 1970. */
final class TicksDecoder extends DerivedDecoder {

  private static final int MONTHS = 12;

  private final TimeForm.Ticks ticks;
  private final long largestCount;
  private final long least;
  private final long most;
  private final String outOfRange;

  TicksDecoder(ColumnType type, TimeForm.Ticks ticks, FieldDecoder count) {
    super(type, count);
    this.ticks = ticks;
    boolean isDate = type == ColumnType.Scalar.DATE;
    long largest = isDate ? Integer.MAX_VALUE : Long.MAX_VALUE;
    long perDay = isDate ? 1 : Times.MICROS_PER_DAY;
    largestCount = largest / ticks.multiplier();
    // Times are limited to the years 1 to 9999, because a wrong unit usually gives a year outside
    // them and so becomes an error.
    least = ticks.exact() ? -largest : Times.FIRST_DAY * perDay;
    most = ticks.exact() ? largest : Times.END_DAY * perDay - 1;
    outOfRange =
        ticks.exact()
            ? "are past the range of a Spark "
                + type
                + "; for the stored counts, set datetimes=integers"
            : "are not a "
                + type
                + " in the years 1 to 9999; check the unit, or give the value a null clause";
  }

  @Override
  @Nullable String derive(Column from, int slot) {
    long count = from.numbers[slot];
    if (from.isWide(slot) || count > largestCount || count < -largestCount) {
      return outOfRange;
    }
    long time = count * ticks.multiplier();
    if (ticks.divisor() > 1) {
      if (ticks.exact() && time % ticks.divisor() != 0) {
        return "are finer than a microsecond; for the stored counts, set datetimes=integers";
      }
      time = Math.floorDiv(time, ticks.divisor());
    } else if (ticks.months()) {
      time = Times.firstDay(1970 + Math.floorDiv(time, MONTHS), 1 + Math.floorMod(time, MONTHS));
    }
    column.numbers[slot] = time;
    return time < least || time > most ? outOfRange : null;
  }
}
