package io.github.inputformats.internal.column;

import static java.util.stream.Collectors.joining;

import java.io.Serializable;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The type of a column. Each has a Spark type, whose name {@code toString} gives. */
public sealed interface ColumnType extends Serializable {
  /** The most digits that a Spark decimal holds. */
  int MOST_DIGITS = 38;

  /** The most digits that always fit a long. */
  int LONG_DIGITS = 18;

  /** The smallest type of a number with so many digits and implied places. */
  static ColumnType ofDigits(int digits, int scale) {
    int precision = digits + Math.max(0, -scale);
    if (scale > 0 || precision > LONG_DIGITS) {
      return decimal(precision, scale);
    }
    return precision <= 9 ? Scalar.INT : Scalar.BIGINT;
  }

  /** The smallest type of a binary integer with so many bits beside its sign. */
  static ColumnType ofBits(int valueBits, int scale) {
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

  private static ColumnType decimal(int precision, int scale) {
    return new DecimalOf(Math.min(MOST_DIGITS, Math.max(precision, scale)), Math.max(0, scale));
  }

  default boolean isNumber() {
    return this instanceof DecimalOf
        || (this instanceof Scalar scalar
            && scalar.compareTo(Scalar.TINYINT) >= 0
            && scalar.compareTo(Scalar.DOUBLE) <= 0);
  }

  /** The types with no parameters. */
  enum Scalar implements ColumnType {
    VOID,
    BOOLEAN,
    TINYINT,
    SMALLINT,
    INT,
    BIGINT,
    FLOAT,
    DOUBLE,
    STRING,
    BINARY,
    /** A DATE counts days from 1970. TIMESTAMP, TIMESTAMP_NTZ and INTERVAL count microseconds. */
    DATE,
    TIMESTAMP,
    TIMESTAMP_NTZ,
    INTERVAL;

    @Override
    public String toString() {
      return this == INTERVAL ? "interval day to second" : name().toLowerCase(Locale.ROOT);
    }
  }

  /** A decimal number. */
  record DecimalOf(int precision, int scale) implements ColumnType {
    @Override
    public String toString() {
      return "decimal(" + precision + "," + scale + ")";
    }
  }

  /** An array. */
  record ArrayOf(ColumnType element) implements ColumnType {
    @Override
    public String toString() {
      return "array<" + element + ">";
    }
  }

  /**
   * A struct of named members. A query's selection is given as the same struct, with the unselected
   * members left out at any depth.
   */
  record StructOf(List<StructMember> members) implements ColumnType {
    public static StructOf of(StructMember... members) {
      return new StructOf(List.of(members));
    }

    public boolean has(String name) {
      return members.stream().anyMatch(member -> member.name().equals(name));
    }

    /** The position of the first member of this name, in any case; -1 if there is none. */
    public int positionOf(String name) {
      return IntStream.range(0, members.size())
          .filter(at -> members.get(at).name().equalsIgnoreCase(name))
          .findFirst()
          .orElse(-1);
    }

    public StructOf and(StructOf other) {
      return new StructOf(Stream.concat(members.stream(), other.members.stream()).toList());
    }

    public StructOf without(String name) {
      return new StructOf(members.stream().filter(member -> !member.name().equals(name)).toList());
    }

    @Override
    public String toString() {
      return members.stream()
          .map(member -> member.name() + ":" + member.type())
          .collect(joining(",", "struct<", ">"));
    }
  }

  /** A member of a struct. */
  record StructMember(String name, ColumnType type) implements Serializable {}
}
