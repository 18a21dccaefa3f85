package io.github.inputformats.internal.layout.parse;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.ColumnType.Scalar;
import io.github.inputformats.internal.column.match.Literal;
import io.github.inputformats.internal.layout.field.AsDouble;
import io.github.inputformats.internal.layout.field.BinaryInteger;
import io.github.inputformats.internal.layout.field.Bits;
import io.github.inputformats.internal.layout.field.Bytes;
import io.github.inputformats.internal.layout.field.Characters;
import io.github.inputformats.internal.layout.field.Constrained;
import io.github.inputformats.internal.layout.field.Counted;
import io.github.inputformats.internal.layout.field.ExactNumber;
import io.github.inputformats.internal.layout.field.FieldType;
import io.github.inputformats.internal.layout.field.Flag;
import io.github.inputformats.internal.layout.field.Group;
import io.github.inputformats.internal.layout.field.TimeForm;
import io.github.inputformats.internal.layout.field.Timed;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;

/**
 * Applies the clauses that say what a stored value means: {@code bits}, {@code null}, {@code
 * expect} and {@code as}.
 */
record MeaningClauses(String source, Declaration declared) {
  FieldType apply(FieldType type) {
    FieldType stored = constrained(bits(type instanceof Flag flag ? flag.stored() : type));
    if (declared.time != null) {
      return timed(type instanceof Flag ? type : stored, declared.time);
    }
    FieldType meant = type instanceof Flag ? new Flag(stored, false) : stored;
    return declared.asDouble ? asDouble(meant) : meant;
  }

  private FieldType asDouble(FieldType type) {
    refuseUnless(
        type.columnType().isNumber(),
        declared.type,
        "is no number, so it takes no as double. For a number in characters, use number or real");
    return type.columnType() == Scalar.DOUBLE ? type : new AsDouble(type);
  }

  private FieldType bits(FieldType type) {
    Declaration.Positions range = declared.bits;
    if (range == null) {
      return type;
    }
    if (!(type instanceof BinaryInteger word) || word.width() > Long.BYTES || word.scale() < 0) {
      throw declared.type.error(
          source,
          "bits applies to a bool, or to a binary integer of up to 64 bits with no negative scale.");
    }
    if (range.last() >= word.width() * Byte.SIZE) {
      throw declared.type.error(
          source,
          "this field has the bits 0 to %s, and no bit %s."
              .formatted(word.width() * Byte.SIZE - 1, range.last()));
    }
    return range.size() == Long.SIZE ? word : new Bits(word, range.first(), range.size());
  }

  private FieldType constrained(FieldType type) {
    if (declared.nulls.isEmpty() && declared.expected.isEmpty()) {
      return type;
    }
    if (type instanceof Group || type instanceof Counted) {
      throw declared.type.error(
          source,
          "null and expect apply to single values of a fixed width, not to "
              + declared.type
              + "."
              + wholeTextHint(type));
    }
    return new Constrained(type, literals(type, declared.nulls), literals(type, declared.expected));
  }

  /** For text with a limit, how to get the text of a fixed width that a clause needs. */
  static String wholeTextHint(FieldType type) {
    return type instanceof Counted && !type.varies()
        ? " For all that a level-49 text stores, in use or not, give it the clause as text."
        : "";
  }

  private List<Literal> literals(FieldType type, List<Declaration.WrittenValue> written) {
    return written.stream().map(value -> literal(type, value)).toList();
  }

  /** A literal of {@code null} or {@code expect}, or one in hex of any clause. */
  Literal literal(FieldType type, Declaration.WrittenValue value) {
    Token token = value.token();
    String text = token.text();
    if (value.spelling() == Declaration.Spelling.STORED_BYTES) {
      refuseUnless(
          !(type.bare() instanceof Bits),
          token,
          "is stored bytes, and the field has only some of their bits; write a number, such as 0x0F");
      refuseUnless(
          text.length() == 2L * type.width() && text.chars().allMatch(HexFormat::isHexDigit),
          token,
          "must be the whole field's " + type.width() + " bytes in hex");
      return new Literal(Literal.Domain.HEX, text);
    }
    refuseUnless(
        value.spelling() == Declaration.Spelling.PLAIN || !(type instanceof Characters),
        token,
        "is a number written with 0x, and the field is text; write its bytes as x'C1'");
    if (type instanceof Characters
        || (token.quoted() && (type.isWrittenNumber() || type instanceof Bytes))) {
      refuseUnless(
          text.codePointCount(0, text.length()) <= type.width(),
          token,
          "is longer than the field, so it would never match");
      // In a date or time field, an unquoted number gets leading zeros up to the pattern's length,
      // so that null 0 matches 00000000.
      boolean padded = declared.time != null && token.isNumber();
      return new Literal(
          Literal.Domain.TEXT,
          padded
              ? "0"
                      .repeat(
                          Math.min(type.width(), Math.max(text.length(), patternLength()))
                              - text.length())
                  + text
              : text);
    }
    return number(type, token);
  }

  private int patternLength() {
    return requireNonNull(declared.time).form().text().length();
  }

  private Literal number(FieldType type, Token token) {
    Literal literal = new Literal(Literal.Domain.NUMBER, token.text());
    Constrained field = new Constrained(type, List.of(), List.of());
    refuseUnless(
        !(type instanceof Bytes),
        token,
        "is a number, and the field is bytes; write it as x'00FF'");
    if (field.isApproximate()) {
      // Python and C print these as nan and inf.
      String number =
          token
              .text()
              .replaceFirst("(?i)^nan$", "NaN")
              .replaceFirst("(?i)inf(inity)?$", "Infinity");
      refuseUnless(
          number.matches("NaN|[+-]?(Infinity|\\d+(\\.\\d+)?([eE][+-]?\\d+)?)"),
          token,
          "is not a number, and the field is one");
      return new Literal(Literal.Domain.NUMBER, number);
    }
    refuseUnless(
        token.text().matches("[+-]?\\d{1,38}(\\.\\d{1,38})?"),
        token,
        "is not a plain number, and the field is one");
    int places = type.columnType() instanceof ColumnType.DecimalOf decimal ? decimal.scale() : 0;
    BigDecimal unscaled = field.number(literal).movePointRight(places).stripTrailingZeros();
    refuseUnless(
        unscaled.scale() <= 0 && ((ExactNumber) type).mayHold(unscaled.toBigInteger()),
        token,
        "is a value that the field cannot hold, so it would never match");
    return literal;
  }

  private FieldType timed(FieldType stored, Declaration.Time time) {
    Token form = time.form();
    boolean isWhole =
        stored.isCount()
            || (stored.columnType() instanceof ColumnType.DecimalOf decimal
                && decimal.scale() == 0);
    if (form.quoted()) {
      return written(stored, time, isWhole);
    }
    refuseUnless(isWhole, form, "are counted by a whole number, and " + declared.type + " is none");
    TimeForm.Ticks unit = TimeForm.Ticks.UNITS.get(form.text().toLowerCase(Locale.ROOT));
    refuseUnless(
        time.isDate() ? form.is("days") : unit != null,
        form,
        "is no unit here. A date counts days, and a timestamp seconds, millis, micros or nanos; a pattern goes in single quotes");
    return time.isDate()
        ? new Timed(stored, Scalar.DATE, TimeForm.Ticks.DAYS)
        : new Timed(stored, Scalar.TIMESTAMP, requireNonNull(unit));
  }

  private FieldType written(FieldType stored, Declaration.Time time, boolean isWhole) {
    TimeForm.Written pattern;
    try {
      pattern = TimePatterns.parse(time.form().text(), time.isDate(), time.firstYear());
    } catch (IllegalArgumentException e) {
      throw time.form()
          .error(
              source, "the pattern %s cannot be used: %s.".formatted(time.form(), e.getMessage()));
    }
    refuseUnless(
        stored.bare() instanceof Characters || (isWhole && pattern.digits() > 0),
        time.form(),
        "needs text of a fixed width, or a whole number if it is only digits");
    Scalar timestamp = pattern.has(TimePatterns.ZONES) ? Scalar.TIMESTAMP : Scalar.TIMESTAMP_NTZ;
    return new Timed(stored, time.isDate() ? Scalar.DATE : timestamp, pattern);
  }

  private void refuseUnless(boolean valid, Token token, String problem) {
    if (!valid) {
      throw token.error(source, token + " " + problem + ".");
    }
  }
}
