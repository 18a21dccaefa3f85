package io.github.inputformats.internal.layout.dtype;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.ColumnType.Scalar;
import io.github.inputformats.internal.column.charset.Encoding;
import io.github.inputformats.internal.column.match.Literal;
import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.layout.field.BinaryFloat;
import io.github.inputformats.internal.layout.field.BinaryInteger;
import io.github.inputformats.internal.layout.field.Bytes;
import io.github.inputformats.internal.layout.field.Characters;
import io.github.inputformats.internal.layout.field.Constrained;
import io.github.inputformats.internal.layout.field.Endian;
import io.github.inputformats.internal.layout.field.Field;
import io.github.inputformats.internal.layout.field.FieldType;
import io.github.inputformats.internal.layout.field.Flag;
import io.github.inputformats.internal.layout.field.Group;
import io.github.inputformats.internal.layout.field.Repeated;
import io.github.inputformats.internal.layout.field.TimeForm;
import io.github.inputformats.internal.layout.field.Timed;
import io.github.inputformats.internal.message.Messages;
import io.github.inputformats.internal.option.Option;
import io.github.inputformats.internal.option.Options;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns one dtype into field types. A malformed one throws an IllegalArgumentException. */
public final class Dtypes {
  /** What numpy's times are read as. */
  public enum Datetimes {
    TYPED,
    INTEGERS
  }

  /** The column of a dtype that has no fields. */
  public static final String VALUE = "value";

  private static final Pattern SIMPLE =
      Pattern.compile("([<>|=]?)([a-zA-Z])(\\d{0,9})(?:\\[(\\d{0,9})(\\w{1,7})])?");
  private static final List<Literal> NOT_A_TIME =
      List.of(new Literal(Literal.Domain.NUMBER, Long.toString(Long.MIN_VALUE)));
  private static final Set<String> NUMBERS =
      Set.of(
          "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f2", "f4", "f8", "c8", "c16", "b1", "M8",
          "m8");

  /** numpy's units up to a week, in attoseconds. */
  private static final Map<String, BigInteger> UNITS = units();

  /** The file or the option, for messages. */
  private final String origin;

  private final ByteOrders orders;
  private final boolean countsTimes;
  private final int recordLimit;

  /** The time unit of each column that holds times as counts. */
  public final Map<String, String> countedUnits = new HashMap<>();

  private int fields;

  public Dtypes(String origin, Datetimes times, Optional<Endian> defaultOrder, int recordLimit) {
    this.origin = origin;
    orders = new ByteOrders(defaultOrder);
    countsTimes = times == Datetimes.INTEGERS;
    this.recordLimit = recordLimit;
  }

  private static Map<String, BigInteger> units() {
    Map<String, BigInteger> units = new HashMap<>();
    List<String> names = List.of("as", "fs", "ps", "ns", "us", "ms", "s", "m", "h", "D", "W");
    int[] steps = {1, 1000, 1000, 1000, 1000, 1000, 1000, 60, 60, 24, 7};
    BigInteger size = BigInteger.ONE;
    for (int i = 0; i < steps.length; i++) {
      size = size.multiply(BigInteger.valueOf(steps[i]));
      units.put(names.get(i), size);
    }
    return units;
  }

  /** The layout of one item, from the text of the option dtype, which is among {@code options}. */
  public Layout layout(String text, Options options) {
    try {
      Descr descr = DescrParser.parse(text);
      FieldType item = fieldType(descr, "");
      orders.refuseIgnoredOption(options);
      Group root =
          descr instanceof Descr.Struct ? (Group) item : Group.of(List.of(Field.of(VALUE, item)));
      Option.require(!root.fields().isEmpty() && root.width() > 0, "it has no fields, or no bytes");
      return new Layout(root, false);
    } catch (InputException e) {
      throw e;
    } catch (IllegalArgumentException e) {
      // It is not kept as the cause, since Spark Connect would print its whole trace.
      throw new InputException(
          "Option dtype cannot be read: "
              + e.getMessage()
              + ". Give what str(dtype.descr) prints, or a type such as float32 or <f4.");
    }
  }

  /** A shape, which in a dtype may also be a single number. */
  public static List<Long> lengths(Object shape) {
    List<Object> items =
        shape instanceof PythonLiteral.Tuple tuple ? tuple.items() : List.of(shape);
    Option.require(
        items.size() <= Layout.DEEPEST_NESTING && items.stream().allMatch(Long.class::isInstance),
        "a shape is up to 64 whole numbers");
    return items.stream().map(Long.class::cast).toList();
  }

  /**
   * The field type of a dtype. {@code column} is the top-level column that it lies in, or empty for
   * the array's own dtype.
   */
  public FieldType type(Object literal, String column) {
    return fieldType(new DescrParser(false).of(literal), column);
  }

  private FieldType fieldType(Descr descr, String column) {
    if (descr instanceof Descr.Struct struct) {
      return struct(struct, column);
    }
    if (descr instanceof Descr.Array array) {
      return array(fieldType(array.element(), column), array.shape(), 0);
    }
    return simple((Descr.Simple) descr, column.isEmpty() ? VALUE : column);
  }

  /** Nested arrays in C order, with {@code gap} bytes between their innermost elements. */
  public FieldType array(FieldType element, List<Long> shape, int gap) {
    FieldType type = element;
    for (int axis = shape.size() - 1; axis >= 0; axis--) {
      refuseOverLimit(Math.max(1.0, type.width() + gap) * shape.get(axis));
      type = new Repeated(type, shape.get(axis).intValue(), null, false, gap);
    }
    return type;
  }

  private void refuseOverLimit(double bytes) {
    if (bytes > recordLimit) {
      throw Messages.overRecordLimit(
          origin, "a row, which is one step along the first axis,", (long) bytes, recordLimit);
    }
  }

  private Group struct(Descr.Struct struct, String column) {
    StructPlacer placer = new StructPlacer(struct, this::refuseOverLimit);
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (Descr.Member member : struct.members()) {
      String name = member.name();
      if (++fields > Layout.MOST_FIELDS || (!name.isEmpty() && !names.add(name))) {
        throw new InputException(
            "%s has over %s fields, which is the limit, or two named %s (Spark ignores letter case)."
                .formatted(origin, Layout.MOST_FIELDS, name));
      }
      FieldType type = fieldType(member.type(), column.isEmpty() ? name : column);
      // numpy writes padding as void fields with no name.
      Option.require(!name.isEmpty() || type.innermost() instanceof Bytes, "a field has no name");
      placer.add(member, type);
    }
    return placer.group();
  }

  private FieldType simple(Descr.Simple type, String column) {
    Matcher dtype = SIMPLE.matcher(type.code());
    Option.require(dtype.matches(), Messages.quote(type.code()) + " is no dtype");
    char kind = dtype.group(2).charAt(0);
    int size = dtype.group(3).isEmpty() ? 0 : Integer.parseInt(dtype.group(3));
    refuseUnreadable(dtype, column);
    Endian order = hasOrder(kind, size) ? orders.of(type) : Endian.LITTLE;
    refuseOverLimit((kind == 'U' ? 4.0 : 1.0) * size);
    return switch (kind) {
      case 'b' -> new Flag(Flag.BYTE.stored(), true);
      case 'i', 'u' -> new BinaryInteger(size, kind == 'i', order, 0);
      case 'f' -> new BinaryFloat(size, BinaryFloat.Form.IEEE, order);
      case 'c' ->
          Group.of(
              List.of(
                  new Field(
                      "real", 0, new BinaryFloat(size / 2, BinaryFloat.Form.IEEE, order), 0, 0),
                  new Field(
                      "imag",
                      size / 2,
                      new BinaryFloat(size / 2, BinaryFloat.Form.IEEE, order),
                      0,
                      0)));
      case 'S' -> new Characters(size, null, Characters.Padding.NULS);
      case 'U' ->
          new Characters(
              4 * size,
              new Encoding(order == Endian.BIG ? "UTF-32BE" : "UTF-32LE", true),
              Characters.Padding.NULS);
      case 'V' -> new Bytes(size);
      default ->
          time(
              dtype,
              new Constrained(new BinaryInteger(size, true, order, 0), NOT_A_TIME, List.of()),
              column);
    };
  }

  private void refuseUnreadable(MatchResult dtype, String column) {
    String kind = dtype.group(2);
    if (kind.equals("O")) {
      throw new InputException(
          "%s holds Python objects in %s. They are pickled, and unpickling would run code. Save the array with a plain dtype, as with astype."
              .formatted(origin, column));
    }
    if (!"SUV".contains(kind) && dtype.group(3).isEmpty()) {
      throw new InputException(
          "%s has the dtype %s in %s, which states no size. Give it as numpy's dtype.str does, such as <f8 or |b1."
              .formatted(origin, dtype.group(), column));
    }
    if (!"SUV".contains(kind) && !NUMBERS.contains(kind + dtype.group(3))) {
      throw new InputException(
          "%s has the dtype %s in %s, which no Spark type holds. Save the array with another, as with astype('f8')."
              .formatted(origin, dtype.group(), column));
    }
  }

  private static boolean hasOrder(char kind, int size) {
    return kind == 'U' || (kind != 'S' && kind != 'V' && size > 1);
  }

  private FieldType time(MatchResult dtype, Constrained count, String column) {
    String unit = Objects.requireNonNullElse(dtype.group(5), "");
    long multiple =
        dtype.group(4) == null || dtype.group(4).isEmpty() ? 1 : Long.parseLong(dtype.group(4));
    Option.require(
        multiple > 0 && (UNITS.containsKey(unit) || unit.matches("[YM]?")),
        dtype.group() + " has no known unit");
    boolean isInterval = dtype.group(2).equals("m");
    // A Spark interval of days cannot hold months, or a count with no unit.
    if (countsTimes || (isInterval && !UNITS.containsKey(unit))) {
      countedUnits.merge(
          column, dtype.group().substring(1), (earlier, next) -> earlier + ", " + next);
      return count;
    }
    return timed(count, isInterval, unit, multiple);
  }

  private FieldType timed(Constrained count, boolean isInterval, String unit, long multiple) {
    if (unit.matches("[YM]")) {
      return new Timed(
          count,
          Scalar.DATE,
          new TimeForm.Ticks(multiple * (unit.equals("Y") ? 12 : 1), 1, true, true));
    }
    boolean isDate = !isInterval && unit.matches("[DW]");
    BigInteger tick =
        requireNonNull(UNITS.get(unit.isEmpty() ? "us" : unit))
            .multiply(BigInteger.valueOf(multiple));
    BigInteger ofColumn = requireNonNull(UNITS.get(isDate ? "D" : "us"));
    BigInteger shared = tick.gcd(ofColumn);
    Option.require(tick.divide(shared).bitLength() < Long.SIZE, "a unit of time is too long");
    Scalar point = isDate ? Scalar.DATE : Scalar.TIMESTAMP_NTZ;
    return new Timed(
        count,
        isInterval ? Scalar.INTERVAL : point,
        new TimeForm.Ticks(
            tick.divide(shared).longValue(), ofColumn.divide(shared).longValue(), false, true));
  }
}
