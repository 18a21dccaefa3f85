package io.github.inputformats.internal.layout.encode.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.Tens;
import io.github.inputformats.internal.column.Times;
import io.github.inputformats.internal.message.Messages;
import io.github.inputformats.internal.redact.StoredValues;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One value on its way into a field. The holder is reused, since boxing each value would cost as
 * much as encoding it. Its bytes point into the row, and are valid only as long as the row is.
 */
public final class Value {
  /** Returned by {@link #unscaled} if the number needs a BigInteger, or has too many places. */
  static final long NOT_SMALL = Long.MIN_VALUE;

  private static final int DOUBLE_DIGITS = 15;

  private enum Held {
    NULL,
    SMALL_NUMBER,
    LARGE_NUMBER,
    FLOAT,
    DOUBLE,
    BYTES,
    PARTS
  }

  /** The type of the column that the value comes from. */
  public final ColumnType type;

  public byte[] bytes = {};
  public int start;
  public int end;

  private Held kind = Held.NULL;
  private long digits;
  private int scale;
  private double real;
  private BigDecimal large = BigDecimal.ZERO;
  private @Nullable Values parts;

  public Value(ColumnType type) {
    this.type = type;
  }

  /** A holder of one value, in a form that {@link #set} takes. */
  public static Value of(ColumnType type, @Nullable Object plain) {
    Value value = new Value(type);
    value.set(plain);
    return value;
  }

  /** Sets the kind only if it changes, since storing a reference burdens the garbage collector. */
  private void become(Held next) {
    if (kind != next) {
      kind = next;
    }
  }

  public void setNull() {
    become(Held.NULL);
  }

  /** A boolean is 0 or 1, and a time is its column's days or microseconds. */
  public void setNumber(long unscaled, int places) {
    become(Held.SMALL_NUMBER);
    digits = unscaled;
    scale = places;
  }

  public void setNumber(BigDecimal number) {
    if (number.precision() <= ColumnType.LONG_DIGITS) {
      setNumber(number.scaleByPowerOfTen(number.scale()).longValue(), number.scale());
    } else {
      become(Held.LARGE_NUMBER);
      large = number;
    }
  }

  public void setFloat(float number) {
    become(Held.FLOAT);
    digits = Float.floatToRawIntBits(number);
  }

  public void setDouble(double number) {
    become(Held.DOUBLE);
    real = number;
  }

  /** Points the value at bytes, which for text are UTF-8. */
  public void setBytes(byte[] source, int from, int length) {
    become(Held.BYTES);
    // The array seldom changes, and storing a reference burdens the garbage collector.
    if (bytes != source) {
      bytes = source;
    }
    start = from;
    end = from + length;
  }

  public void setParts(Values members) {
    become(Held.PARTS);
    parts = members;
  }

  /** Takes a single value as {@code Column.value} gives it. */
  public void set(@Nullable Object plain) {
    if (plain == null) {
      setNull();
    } else if (plain instanceof Number number) {
      setBoxed(number);
    } else if (plain instanceof Boolean flag) {
      setNumber(flag ? 1 : 0, 0);
    } else if (plain instanceof String text) {
      set(text.getBytes(UTF_8));
    } else if (plain instanceof byte[] content) {
      setBytes(content, 0, content.length);
    } else {
      setNumber(Times.count(plain), 0);
    }
  }

  private void setBoxed(Number number) {
    if (number instanceof BigDecimal decimal) {
      setNumber(decimal);
    } else if (number instanceof BigInteger whole) {
      setNumber(new BigDecimal(whole));
    } else if (number instanceof Float single) {
      setFloat(single);
    } else if (number instanceof Double wide) {
      setDouble(wide);
    } else {
      setNumber(number.longValue(), 0);
    }
  }

  public boolean isNull() {
    return kind == Held.NULL;
  }

  /**
   * Whether the value is a number, boolean or time whose digits fit a long at its own {@link
   * #scale}.
   */
  public boolean isSmallNumber() {
    return kind == Held.SMALL_NUMBER;
  }

  public int scale() {
    return scale;
  }

  public Values parts() {
    return requireNonNull(parts);
  }

  public byte[] copyOfBytes() {
    return Arrays.copyOfRange(bytes, start, end);
  }

  /** A time's days or microseconds. */
  long count() {
    return digits;
  }

  /** Ten to the power of {@code digits}, capped at 10^18. */
  static long bound(int digits) {
    return Tens.power(Math.min(digits, ColumnType.LONG_DIGITS));
  }

  /** The number's digits at a field's scale, or {@link #NOT_SMALL}. */
  public long unscaled(int fieldScale) {
    if (kind == Held.DOUBLE) {
      return unscaledDouble(fieldScale);
    }
    int places = fieldScale - scale;
    if (kind != Held.SMALL_NUMBER || Math.abs(places) > ColumnType.LONG_DIGITS) {
      return NOT_SMALL;
    }
    if (places == 0) {
      return digits;
    }
    if (places < 0) {
      return digits % Tens.power(-places) == 0 ? digits / Tens.power(-places) : NOT_SMALL;
    }
    long bound = Tens.power(ColumnType.LONG_DIGITS - places);
    return digits < bound && digits > -bound ? digits * Tens.power(places) : NOT_SMALL;
  }

  /**
   * A fast path for doubles. No two decimals of up to 15 digits give the same double. So if the
   * rounded digits convert back to this double, they are the decimal that it prints as.
   */
  private long unscaledDouble(int fieldScale) {
    if (fieldScale < 0 || fieldScale > ColumnType.LONG_DIGITS) {
      return NOT_SMALL;
    }
    double whole = Math.rint(real * Tens.power(fieldScale));
    return Math.abs(whole) < Tens.power(DOUBLE_DIGITS) && whole / Tens.power(fieldScale) == real
        ? (long) whole
        : NOT_SMALL;
  }

  /**
   * The unscaled digits of a number of any size at a field's scale. It throws if the number would
   * have to be rounded.
   */
  public BigInteger exactlyUnscaled(int fieldScale) throws Misfit {
    try {
      return decimal(fieldScale).movePointRight(fieldScale).toBigIntegerExact();
    } catch (NumberFormatException e) {
      throw new Misfit("it is not a finite number");
    } catch (ArithmeticException e) {
      throw new Misfit("it would be rounded to " + fieldScale + " decimal places; round it first");
    }
  }

  /**
   * A float counts as its exact value if the scale holds that, and otherwise as the decimal that it
   * prints as.
   */
  private BigDecimal decimal(int fieldScale) {
    Number number = number();
    if (number instanceof BigDecimal exact) {
      return exact;
    }
    BigDecimal exact = new BigDecimal(number.doubleValue());
    if (exact.stripTrailingZeros().scale() <= fieldScale) {
      return exact;
    }
    // Java 17 prints some doubles with more digits than they need.
    BigDecimal shorter = exact.round(new MathContext(DOUBLE_DIGITS));
    return kind == Held.DOUBLE && Double.parseDouble(shorter.toString()) == real
        ? shorter
        : new BigDecimal(number.toString());
  }

  double doubleValue() {
    return kind == Held.DOUBLE ? real : number().doubleValue();
  }

  float floatValue() {
    return kind == Held.FLOAT ? Float.intBitsToFloat((int) digits) : number().floatValue();
  }

  Number number() {
    return switch (kind) {
      case FLOAT -> Float.valueOf(Float.intBitsToFloat((int) digits));
      case DOUBLE -> Double.valueOf(real);
      case SMALL_NUMBER -> BigDecimal.valueOf(digits, scale);
      default -> large;
    };
  }

  /** The value for an error. That of a null, a struct or an array tells nothing of the data. */
  public String marked() {
    return kind == Held.NULL || kind == Held.PARTS ? toString() : StoredValues.mark(this);
  }

  /** The value as an error message shows it. */
  @Override
  public String toString() {
    return switch (kind) {
      case NULL -> "null";
      case PARTS ->
          type instanceof ColumnType.ArrayOf ? "an array of " + parts().size() : "a struct";
      case BYTES ->
          type == ColumnType.Scalar.BINARY
              ? "the bytes " + Messages.plainHex(bytes, start, end)
              : Messages.quote(new String(copyOfBytes(), UTF_8));
      default -> shownNumber();
    };
  }

  private String shownNumber() {
    if (type == ColumnType.Scalar.BOOLEAN) {
      return String.valueOf(digits != 0);
    }
    return String.valueOf(Times.isTime(type) ? Times.value(type, digits) : number());
  }
}
