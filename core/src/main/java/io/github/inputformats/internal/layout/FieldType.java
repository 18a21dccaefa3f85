package io.github.inputformats.internal.layout;

import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.ColumnType.ArrayOf;
import io.github.inputformats.internal.column.ColumnType.DecimalOf;
import io.github.inputformats.internal.column.ColumnType.Member;
import io.github.inputformats.internal.column.ColumnType.Scalar;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import java.math.BigInteger;
import java.nio.ByteOrder;
import java.util.EnumSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a value is stored. Layouts and copybooks both compile to these. */
public sealed interface FieldType {
  /** In bytes, or in a line format characters. */
  int width();

  /** The smallest type that holds every value. */
  ColumnType columnType();

  /** A two's complement or unsigned integer, with {@code scale} implied decimal places. */
  record BinaryInteger(int width, boolean signed, ByteOrder order, int scale) implements FieldType {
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
  }

  /** An IEEE 754 or IBM hexadecimal float of 4 or 8 bytes. */
  record BinaryFloat(int width, boolean ibm, ByteOrder order) implements FieldType {
    @Override
    public ColumnType columnType() {
      return ibm || width == Double.BYTES ? Scalar.DOUBLE : Scalar.FLOAT;
    }
  }

  /** Text in the read's encoding. */
  record Characters(int width) implements FieldType {
    @Override
    public ColumnType columnType() {
      return Scalar.STRING;
    }
  }

  /** Bytes as they are. */
  record Bytes(int width) implements FieldType {
    @Override
    public ColumnType columnType() {
      return Scalar.BINARY;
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
    OVERPUNCH_EITHER
  }

  /** COMP-3: two digits a byte, then a sign. */
  record Packed(int width, int digits, int scale, boolean signed) implements FieldType {
    @Override
    public ColumnType columnType() {
      return ofDigits(digits, scale);
    }
  }

  /** Fields at offsets from the struct's start. Skipped ones count only toward the width. */
  record Group(int width, List<Field> fields) implements FieldType {
    @Override
    public StructOf columnType() {
      return new StructOf(
          fields.stream()
              .map(field -> new Member(field.name(), field.type().columnType()))
              .toList());
    }
  }

  /** {@code length} slots, of which {@code limit}, if there is one, says how many are in use. */
  record Repeated(FieldType element, int length, @Nullable Reference limit) implements FieldType {
    @Override
    public int width() {
      return element.width() * length;
    }

    @Override
    public ColumnType columnType() {
      return new ArrayOf(element.columnType());
    }
  }

  /** Whether its values are whole numbers that fit a long. */
  default boolean isCount() {
    return columnType() instanceof Scalar scalar
        && EnumSet.range(Scalar.TINYINT, Scalar.BIGINT).contains(scalar);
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
