package io.github.inputformats.internal.layout.field;

import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.ColumnType.Scalar;
import java.io.Serializable;
import java.util.EnumSet;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How a value is stored. Layouts and copybooks both compile to these. */
public sealed interface FieldType extends Serializable
    permits ExactNumber, BinaryFloat, Real, Characters, Bytes, Counted, Group, Repeated, Meaning {
  /** A property of a type itself. It says nothing of the type's members or elements. */
  enum Trait {
    /** The type is stored as characters, and so can stand in a line. */
    TEXTUAL,
    /** Some valid bytes stand for null. */
    MAY_BE_NULL,
    /** Any bytes are a valid value. */
    NEVER_BAD,
    /** The layout gives the type no largest size. */
    UNBOUNDED,
    /** A value takes the rest of its record. */
    TAKES_REST,
    /** The type has {@code expect}, and so is checked even where it is not selected. */
    EXPECTS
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

    R visit(Real type);

    R visit(Bits type);

    R visit(Flag type);

    R visit(Constrained type);

    R visit(Timed type);

    R visit(AsDouble type);
  }

  <R> R accept(Visitor<R> visitor);

  boolean has(Trait trait);

  /**
   * The width in bytes, or in characters in a line format. If the size varies, the largest; an
   * unbounded array counts as one element, and unbounded text as nothing.
   */
  int width();

  /** Whether the size differs from record to record. */
  default boolean varies() {
    return false;
  }

  default int leastWidth() {
    return varies() ? 0 : width();
  }

  /** Whether this type, or any of its members or elements, has the trait. */
  default boolean holdsAny(Trait trait) {
    return has(trait);
  }

  /** The type itself or, for an array, the type of its innermost elements. */
  default FieldType innermost() {
    return this instanceof Repeated array ? array.element().innermost() : this;
  }

  /** The earlier field that gives this type's number of elements, characters or bytes. */
  default @Nullable Reference counter() {
    if (this instanceof Repeated array) {
      return array.limit();
    }
    return this instanceof Counted counted ? counted.length() : null;
  }

  /** The type without the clauses that say what its stored values mean. */
  default FieldType bare() {
    return this;
  }

  /** Its {@code null} and {@code expect} clauses, if it has any. */
  default Optional<Constrained> constraints() {
    if (this instanceof Constrained own) {
      return Optional.of(own);
    }
    return this instanceof Meaning meaning ? meaning.stored().constraints() : Optional.empty();
  }

  /**
   * Whether the type is a number written in characters. If such a number is cut short, it still
   * reads as a valid but different number.
   */
  default boolean isWrittenNumber() {
    return bare().has(Trait.TEXTUAL) && bare().columnType().isNumber();
  }

  /** The smallest type that holds every value. */
  ColumnType columnType();

  /** Whether its values are whole numbers that fit 64 bits. */
  default boolean isCount() {
    return columnType() instanceof Scalar scalar
        && EnumSet.range(Scalar.TINYINT, Scalar.BIGINT).contains(scalar);
  }

  /** A bound on the absolute value of a {@linkplain #isCount count}. */
  default double largestCount() {
    ExactNumber number = (ExactNumber) bare();
    return number.largestStored() * Math.pow(10, -number.scale());
  }

  /** This type in another byte order, if it has one. */
  default FieldType inOrder(Endian other) {
    return this;
  }
}
