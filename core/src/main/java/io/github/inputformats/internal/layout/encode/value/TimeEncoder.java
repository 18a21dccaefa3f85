package io.github.inputformats.internal.layout.encode.value;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.Times;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.decode.locate.FieldReader;
import io.github.inputformats.internal.layout.field.Field;
import io.github.inputformats.internal.layout.field.TimeForm;
import io.github.inputformats.internal.layout.field.Timed;
import io.github.inputformats.internal.redact.StoredValues;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** Writes dates and timestamps, and refuses one that would read back as a different time. */
final class TimeEncoder extends LeafEncoder {
  private final Timed type;
  private final LeafEncoder stored;
  private final FieldReader reader;
  private final @Nullable TimePrinter printer;
  private final long unitsPerDay;

  /** What the field stores in place of the time: text, or a number. */
  private final Value storedValue;

  TimeEncoder(Timed type, LeafEncoder stored, RecordSchema.Reading reading) {
    this.type = type;
    this.stored = stored;
    reader = new FieldReader(new Field("", 0, type, 0, 0), reading);
    printer = type.form() instanceof TimeForm.Written pattern ? new TimePrinter(pattern) : null;
    unitsPerDay = type.columnType() == ColumnType.Scalar.DATE ? 1 : Times.MICROS_PER_DAY;
    storedValue = new Value(type.stored().columnType());
  }

  @Override
  public void put(Value value, byte[] out, int at) throws Misfit {
    long count = value.count();
    long day = Math.floorDiv(count, unitsPerDay);
    boolean holdsAnyYear = type.form() instanceof TimeForm.Ticks unit && unit.exact();
    if (!holdsAnyYear && (day < Times.FIRST_DAY || day >= Times.END_DAY)) {
      throw new Misfit("it is not in the years 1 to 9999");
    }
    boolean surelyExact;
    if (printer == null) {
      TimeForm.Ticks unit = (TimeForm.Ticks) type.form();
      storedValue.setNumber(ticks(unit.months() ? monthOf(day) : count, unit), 0);
      surelyExact = !unit.months() && count % unit.multiplier() == 0;
    } else {
      surelyExact = printer.print(day, count - day * unitsPerDay);
      printer.giveTo(storedValue);
    }
    stored.put(storedValue, out, at);
    if (!surelyExact) {
      requireReadsBack(count, out, at);
    }
  }

  private void requireReadsBack(long count, byte[] out, int at) throws Misfit {
    Column readBack = reader.read(out, at);
    if (readBack.isNull(0) || readBack.numbers[0] != count) {
      throw new Misfit(
          "it would read back as "
              + StoredValues.mark(String.valueOf(readBack.value(0)))
              + ". Round it first, as with date_trunc, or give the field another pattern or unit");
    }
  }

  private static long monthOf(long day) {
    return ChronoUnit.MONTHS.between(
        YearMonth.from(LocalDate.EPOCH), YearMonth.from(LocalDate.ofEpochDay(day)));
  }

  private static long ticks(long count, TimeForm.Ticks unit) throws Misfit {
    try {
      return Math.multiplyExact(Math.floorDiv(count, unit.multiplier()), unit.divisor());
    } catch (ArithmeticException overflow) {
      throw new Misfit("its nanoseconds overflow 64 bits");
    }
  }

  @Override
  public boolean putNull(byte[] out, int at) {
    if (stored instanceof TextEncoder text) {
      text.pad(out, at, 0, type.width());
      return true;
    }
    return stored.putNull(out, at);
  }

  @Override
  public int mask(int index) {
    return stored.mask(index);
  }
}
