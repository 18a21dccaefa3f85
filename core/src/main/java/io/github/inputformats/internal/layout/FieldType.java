package io.github.inputformats.internal.layout;

import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.ColumnType.ArrayOf;
import io.github.inputformats.internal.column.ColumnType.DecimalOf;
import io.github.inputformats.internal.column.ColumnType.Member;
import io.github.inputformats.internal.column.ColumnType.Scalar;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.column.charset.Encoding;
import java.io.Serializable;
import java.math.BigInteger;
import java.nio.charset.Charset;
import java.util.EnumSet;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** How a value is stored. Layouts and copybooks both compile to these. */
public sealed interface FieldType extends Serializable {
  /** What holds for a type itself, whatever holds for its members or elements. */
  enum Trait {
    /** It is stored as characters, and so can stand in a line. */
    TEXTUAL,
    /** Some valid bytes stand for null. */
    MAY_BE_NULL,
    /** No bytes are a bad value of it. */
    NEVER_BAD,
    /** The layout gives it no largest size. */
    UNBOUNDED,
    /** It takes the rest of its record. */
    TAKES_REST
  }

  /**
   * Code that treats each type in its own way. A new type does not compile until every visitor has
   * it.
   */
  interface Visitor<R> {
    R visit(BinaryInteger type);

    R visit(BinaryFloat type);

    R visit(Characters type);

    R visit(Bytes type);

    R visit(Display type);

    R visit(Packed type);

    R visit(Group type);

    R visit(Repeated type);

    R visit(Counted type);
  }

  <R> R accept(Visitor<R> visitor);

  boolean has(Trait trait);

  /**
   * In bytes, or in a line format characters. If the size varies, the most; an unbounded array
   * counts as one element, and unbounded text as nothing.
   */
  int width();

  /** Whether the size differs from record to record. */
  default boolean varies() {
    return false;
  }

  default int leastWidth() {
    return varies() ? 0 : width();
  }

  /** Whether it, or any of its members or elements, has the trait. */
  default boolean holdsAny(Trait trait) {
    return has(trait);
  }

  /** The type itself, or of an array what its elements hold at any depth. */
  default FieldType innermost() {
    return this instanceof Repeated array ? array.element().innermost() : this;
  }

  /** The smallest type that holds every value. */
  ColumnType columnType();

  /** A two's complement or unsigned integer, with {@code scale} implied decimal places. */
  record BinaryInteger(int width, boolean signed, Endian order, int scale) implements FieldType {
    @Override
    public ColumnType columnType() {
      int valueBits = width * Byte.SIZE - (signed ? 1 : 0);
      BigInteger largest =
          BigInteger.ONE
              .shiftLeft(valueBits)
              .subtract(BigInteger.ONE)
              .multiply(BigInteger.TEN.pow(Math.max(0, -scale)));
      int bits = largest.bitLength();
      if (scale > 0 || bits >= Long.SIZE) {
        return decimal(largest.toString().length(), scale);
      }
      if (bits < Short.SIZE) {
        return bits < Byte.SIZE ? Scalar.TINYINT : Scalar.SMALLINT;
      }
      return bits < Integer.SIZE ? Scalar.INT : Scalar.BIGINT;
    }

    /** Whether its values may pass a long, or are multiplied by a negative scale. */
    public boolean isWide() {
      return scale < 0 || width > (signed ? Long.BYTES : Long.BYTES - 1);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }

    @Override
    public boolean has(Trait trait) {
      return trait == Trait.NEVER_BAD && !isWide();
    }
  }

  /** An IEEE 754 or IBM hexadecimal float of 4 or 8 bytes. */
  record BinaryFloat(int width, boolean ibm, Endian order) implements FieldType {
    @Override
    public ColumnType columnType() {
      return ibm || width == Double.BYTES ? Scalar.DOUBLE : Scalar.FLOAT;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }

    @Override
    public boolean has(Trait trait) {
      return trait == Trait.NEVER_BAD;
    }
  }

  /**
   * Text.
   *
   * @param encoding null for the read's
   * @param right whether it is written right-aligned
   */
  record Characters(int width, @Nullable Encoding encoding, boolean right) implements FieldType {
    public Characters(int width) {
      this(width, null, false);
    }

    public Charset charset(Charset ofRecord) {
      return encoding == null ? ofRecord : encoding.charset();
    }

    @Override
    public ColumnType columnType() {
      return Scalar.STRING;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }

    @Override
    public boolean has(Trait trait) {
      return trait == Trait.TEXTUAL && encoding == null;
    }
  }

  /** Bytes as they are. */
  record Bytes(int width) implements FieldType {
    @Override
    public ColumnType columnType() {
      return Scalar.BINARY;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }

    @Override
    public boolean has(Trait trait) {
      return trait == Trait.NEVER_BAD;
    }
  }

  /**
   * A number written in characters.
   *
   * @param digits the most that it holds, its places included
   * @param places after a written point
   * @param scale implied places
   * @param picture a COBOL edited picture, one symbol a character; otherwise empty
   * @param blankIsZero for COBOL's BLANK WHEN ZERO; otherwise a blank number is null
   */
  record Display(
      int width, int digits, int places, int scale, Sign sign, String picture, boolean blankIsZero)
      implements FieldType {
    @Override
    public ColumnType columnType() {
      return ofDigits(digits, places + scale);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }

    @Override
    public boolean has(Trait trait) {
      return trait == Trait.TEXTUAL || trait == Trait.MAY_BE_NULL;
    }
  }

  /** Where a {@link Display} number has its sign. A separate one is read at either end. */
  enum Sign {
    UNSIGNED,
    MINUS_ONLY,
    LEADING,
    TRAILING,
    OVERPUNCH_LEADING,
    OVERPUNCH_TRAILING,
    /** Written on the last digit, and read there or on the first. */
    OVERPUNCH_EITHER;

    public boolean mayBeOnFirstDigit() {
      return this == OVERPUNCH_LEADING || this == OVERPUNCH_EITHER;
    }

    public boolean mayBeOnLastDigit() {
      return this == OVERPUNCH_TRAILING || this == OVERPUNCH_EITHER;
    }
  }

  /**
   * Two digits a byte.
   *
   * @param signNibble whether the last half byte is a sign, as in COMP-3 but not COMP-6
   */
  record Packed(int width, int digits, int scale, boolean signed, boolean signNibble)
      implements FieldType {
    @Override
    public ColumnType columnType() {
      return ofDigits(digits, scale);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }

    @Override
    public boolean has(Trait trait) {
      return trait == Trait.MAY_BE_NULL;
    }
  }

  /**
   * A struct.
   *
   * @param fields those that become columns
   * @param stored the same with the skipped ones, in the order declared
   * @param marks how many {@linkplain Field marks} it has
   */
  record Group(
      int width, int leastWidth, boolean varies, int marks, List<Field> fields, List<Field> stored)
      implements FieldType {
    public static Group of(List<Field> stored) {
      return new Group(
          extent(stored, FieldType::width),
          extent(stored, FieldType::leastWidth),
          stored.stream().anyMatch(field -> field.type().varies()),
          marks(stored),
          stored.stream().filter(field -> !field.name().isEmpty()).toList(),
          List.copyOf(stored));
    }

    private static int marks(List<Field> stored) {
      return 1 + stored.stream().mapToInt(Field::sets).max().orElse(0);
    }

    private static int extent(List<Field> stored, ToIntFunction<FieldType> size) {
      long[] marks = new long[marks(stored)];
      long extent = 0;
      for (Field field : stored) {
        long end = field.start(marks) + size.applyAsInt(field.type());
        field.endsAt(end, marks);
        extent = Math.max(extent, end);
      }
      return Math.toIntExact(extent);
    }

    /** The same bytes, with other columns. */
    public Group showing(List<Field> columns) {
      return new Group(width, leastWidth, varies, marks, columns, stored);
    }

    @Override
    public boolean holdsAny(Trait trait) {
      return stored.stream().anyMatch(field -> field.type().holdsAny(trait));
    }

    @Override
    public StructOf columnType() {
      return new StructOf(
          fields.stream()
              .map(field -> new Member(field.name(), field.type().columnType()))
              .toList());
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }

    @Override
    public boolean has(Trait trait) {
      return false;
    }
  }

  /**
   * An array of {@code length} slots, of which {@code limit}, if there is one, says how many are in
   * use.
   *
   * @param compact whether only the slots in use are stored. With no limit, they are those that the
   *     record holds.
   */
  record Repeated(FieldType element, int length, @Nullable Reference limit, boolean compact)
      implements FieldType {
    public static final int ANY_LENGTH = Integer.MAX_VALUE;

    @Override
    public int width() {
      return element.width() * (length == ANY_LENGTH ? 1 : length);
    }

    @Override
    public boolean varies() {
      return compact || element.varies();
    }

    @Override
    public int leastWidth() {
      return compact ? 0 : element.leastWidth() * length;
    }

    @Override
    public boolean holdsAny(Trait trait) {
      return has(trait) || element.holdsAny(trait);
    }

    @Override
    public ColumnType columnType() {
      return new ArrayOf(element.columnType());
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }

    @Override
    public boolean has(Trait trait) {
      return switch (trait) {
        case MAY_BE_NULL -> limit != null;
        case UNBOUNDED -> length == ANY_LENGTH;
        case TAKES_REST -> compact && limit == null;
        case TEXTUAL, NEVER_BAD -> false;
      };
    }
  }

  /**
   * Text or bytes, as long as an earlier field says, or with no such field the rest of the record.
   */
  record Counted(boolean text, @Nullable Reference length) implements FieldType {
    @Override
    public int width() {
      return 0;
    }

    @Override
    public boolean varies() {
      return true;
    }

    @Override
    public ColumnType columnType() {
      return text ? Scalar.STRING : Scalar.BINARY;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }

    @Override
    public boolean has(Trait trait) {
      return switch (trait) {
        case TEXTUAL -> text;
        case MAY_BE_NULL, UNBOUNDED -> true;
        case TAKES_REST -> length == null;
        case NEVER_BAD -> false;
      };
    }
  }

  /** Whether its values are whole numbers that fit 64 bits. */
  default boolean isCount() {
    return (this instanceof BinaryInteger integer && integer.scale() == 0 && width() <= Long.BYTES)
        || (columnType() instanceof Scalar scalar
            && EnumSet.range(Scalar.TINYINT, Scalar.BIGINT).contains(scalar));
  }

  /** A bound on the absolute value of a {@linkplain #isCount count}. */
  default double largestCount() {
    if (this instanceof Display number) {
      return Math.pow(10, number.digits() - number.scale());
    }
    if (this instanceof Packed number) {
      return Math.pow(10, number.digits() - number.scale());
    }
    return Math.pow(2, Byte.SIZE * width()) * Math.pow(10, -((BinaryInteger) this).scale());
  }

  private static ColumnType ofDigits(int digits, int scale) {
    int precision = digits + Math.max(0, -scale);
    if (scale > 0 || precision > ColumnType.LONG_DIGITS) {
      return decimal(precision, scale);
    }
    return precision <= 9 ? Scalar.INT : Scalar.BIGINT;
  }

  private static ColumnType decimal(int precision, int scale) {
    return new DecimalOf(
        Math.min(ColumnType.MOST_DIGITS, Math.max(precision, scale)), Math.max(0, scale));
  }
}
