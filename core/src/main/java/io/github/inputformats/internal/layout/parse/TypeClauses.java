package io.github.inputformats.internal.layout.parse;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.layout.field.Bytes;
import io.github.inputformats.internal.layout.field.Characters;
import io.github.inputformats.internal.layout.field.Counted;
import io.github.inputformats.internal.layout.field.Display;
import io.github.inputformats.internal.layout.field.ExactNumber;
import io.github.inputformats.internal.layout.field.FieldType;
import io.github.inputformats.internal.layout.field.Real;
import io.github.inputformats.internal.layout.field.Reference;

/** Applies the clauses that change how a value is stored. */
record TypeClauses(String source, Declaration declared) {

  /** The type of a value, or of an array's element, with its clauses. */
  FieldType apply(FieldType own) {
    FieldType type = storedAs(own);
    refuseUnless(
        declared.scale == null || type instanceof ExactNumber,
        "scale applies to integers, number, zoned and packed");
    refuseUnless(
        !declared.blankIsZero || type instanceof Display,
        "blank zero applies to number, zoned and picture");
    refuseUnless(
        !declared.right
            || (type instanceof Characters text ? !text.hasNuls() : type.isWrittenNumber()),
        "right applies to text of a fixed width and to numbers in characters");
    return new MeaningClauses(source, declared).apply(implied(number(text(type))));
  }

  /** The type of text or bytes with its clauses, of which {@code limit} says how much is in use. */
  FieldType limited(FieldType own, Reference limit, int unit, boolean compact) {
    FieldType type = apply(own);
    if (!Counted.canLimit(type)) {
      throw requireNonNull(declared.limit)
          .error(
              source,
              "limit applies to an array, as in int32[10], and to text or bytes of a fixed width that have no right, null, expect or as date.");
    }
    return Counted.limited(type, limit, unit, compact);
  }

  private FieldType implied(FieldType type) {
    Integer implied = declared.implied;
    if (implied == null) {
      return type;
    }
    if (type instanceof Real) {
      return new Real(type.width(), implied);
    }
    refuseUnless(
        type instanceof Display plain && plain.picture().isEmpty() && plain.scale() == 0,
        "implied applies to real, and to number and zoned with no scale");
    Display number = (Display) type;
    int places = Math.max(number.places(), implied);
    return new Display(
        number.width(),
        Math.min(ColumnType.MOST_DIGITS, number.digits() + places - number.places()),
        places,
        0,
        implied,
        number.sign(),
        "",
        number.blankIsZero(),
        number.right());
  }

  private FieldType storedAs(FieldType type) {
    Token kind = declared.storedAs;
    if (kind == null || (kind.is("text") && type instanceof Characters)) {
      return type;
    }
    refuseUnless(!type.varies(), "as text and as bytes apply to a field of one size");
    if (type instanceof Counted counted && counted.text() && kind.is("text")) {
      return counted.whole();
    }
    return kind.is("text") ? new Characters(type.width()) : new Bytes(type.width());
  }

  private FieldType text(FieldType type) {
    refuseUnless(
        declared.encoding == null || type.columnType() == ColumnType.Scalar.STRING,
        "encoding applies to text");
    if (type instanceof Characters text) {
      return new Characters(
              text.width(),
              declared.encoding == null ? text.encoding() : declared.encoding,
              text.padding())
          .aligned(declared.right);
    }
    return type instanceof Counted counted && declared.encoding != null
        ? counted.with(declared.encoding)
        : type;
  }

  private FieldType number(FieldType own) {
    FieldType type = declared.order == null ? own : own.inOrder(declared.order);
    if (type instanceof Display number) {
      refuseUnless(
          declared.scale == null
              || (number.picture().isEmpty()
                  && number.places() + declared.scale <= ColumnType.MOST_DIGITS),
          "scale applies to no edited picture, and to at most 38 places");
      type = number.padded(number.blankIsZero() || declared.blankIsZero, declared.right);
    }
    return declared.scale == null ? type : ((ExactNumber) type).withScale(declared.scale);
  }

  private void refuseUnless(boolean valid, String rule) {
    if (!valid) {
      throw declared.type.error(source, rule + ", not to " + declared.type + ".");
    }
  }

  /** Refuses a field that cannot be a count. */
  static Reference checkCounter(String source, Token name, Reference counter) {
    if (!counter.field().type().isCount()) {
      throw name.error(
          source, name + " cannot count slots: it must be a whole number that fits a long.");
    }
    return counter;
  }
}
