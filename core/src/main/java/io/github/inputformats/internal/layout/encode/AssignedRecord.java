package io.github.inputformats.internal.layout.encode;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.ColumnType.Scalar;
import io.github.inputformats.internal.column.ColumnType.StructMember;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.column.match.Literal;
import io.github.inputformats.internal.layout.Assignment;
import io.github.inputformats.internal.layout.RecordTree;
import io.github.inputformats.internal.layout.decode.value.TimeParser;
import io.github.inputformats.internal.layout.encode.value.Values;
import io.github.inputformats.internal.layout.field.Expression;
import io.github.inputformats.internal.layout.field.FieldType;
import io.github.inputformats.internal.layout.field.TimeForm;
import io.github.inputformats.internal.layout.field.Timed;
import io.github.inputformats.internal.message.Messages;
import io.github.inputformats.internal.option.Option;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The record that {@code firstRecord} or {@code lastRecord} describes.
 *
 * @param columns the columns of its row, which are the layout's own
 */
public record AssignedRecord(String option, List<Assignment> assignments, StructOf columns)
    implements Serializable {
  /**
   * Makes the record from these totals, with {@code encoder}, which takes rows of {@link #columns}.
   */
  byte[] encode(Totals totals, Function<Values, byte[]> encoder) {
    try {
      return encoder.apply(row(totals));
    } catch (InputException e) {
      String advice =
          isOfTotal(e)
              ? " To keep only a total's last digits, use %, as in sum(AMOUNT) % 1000000."
              : "";
      if (String.valueOf(e.getMessage()).startsWith("Cannot write null")) {
        advice = " Here, give it a value, or set writeNulls=initial.";
      }
      throw new InputException("Option " + option + ": " + e.getMessage() + advice, e);
    }
  }

  /** Refuses a record that could not be written whatever the rows are. */
  public void check(Function<Values, byte[]> encoder) {
    try {
      encode(new Totals(assignments, StructOf.of(), RecordTree.NONE), encoder);
    } catch (InputException e) {
      // A total that does not fit is ignored, since this trial has no rows and the real total will
      // differ.
      if (!isOfTotal(e.getCause())) {
        throw e;
      }
    }
  }

  private boolean isOfTotal(@Nullable Throwable failure) {
    return failure instanceof UnfitValueException unfit
        && assignments.stream()
            .anyMatch(
                assignment ->
                    assignment.path().name().equals(unfit.field())
                        && assignment.totals().findAny().isPresent());
  }

  private Values row(Totals totals) {
    Map<String, Object> values = new HashMap<>();
    assignments.forEach(
        assignment -> values.put(assignment.path().name(), value(assignment, totals)));
    return Values.of(members(columns, "", values));
  }

  /** The values of a struct's members. An inner struct is null unless a member is assigned. */
  private static List<@Nullable Object> members(
      StructOf struct, String prefix, Map<String, Object> values) {
    List<@Nullable Object> members = new ArrayList<>();
    for (StructMember member : struct.members()) {
      String path = prefix + member.name();
      boolean isNamed = values.keySet().stream().anyMatch(name -> name.startsWith(path + "."));
      members.add(
          isNamed && member.type() instanceof StructOf inner
              ? members(inner, path + ".", values)
              : values.get(path));
    }
    return members;
  }

  private static Object value(Assignment assignment, Totals totals) {
    FieldType type = assignment.path().field().type();
    Literal literal;
    try {
      literal =
          assignment.formula() instanceof Expression.Operand<Assignment.Term> only
                  && only.operand() instanceof Assignment.Given given
              ? given.literal()
              : Literal.of(assignment.formula().decimal(totals::valueOf));
    } catch (ArithmeticException e) {
      throw new UnfitValueException("a remainder", assignment.path().name(), "it divides by zero");
    }
    try {
      return valueOf(literal, type);
    } catch (IllegalArgumentException | DateTimeException e) {
      throw new UnfitValueException(
          Messages.quoteStored(literal.text()),
          assignment.path().name(),
          "the field holds " + type.columnType());
    }
  }

  private static Object valueOf(Literal literal, FieldType type) {
    ColumnType held = type.columnType();
    Option.require(
        (literal.kind() == Literal.Domain.HEX) == (held == Scalar.BINARY), "hex for bytes alone");
    if (held == Scalar.BINARY || held == Scalar.STRING) {
      return literal.bytes();
    }
    if (type instanceof Timed time) {
      return time(literal, time);
    }
    Option.require(
        literal.text().matches(held == Scalar.BOOLEAN ? "[01]" : "[+-]?\\d+(\\.\\d+)?"),
        "a plain number");
    return new BigDecimal(literal.text());
  }

  /** Parses a time, written as its field stores it or in ISO 8601. */
  private static Object time(Literal literal, Timed type) {
    if (type.form() instanceof TimeForm.Written pattern) {
      String text =
          literal.kind() == Literal.Domain.NUMBER
              ? StringUtils.leftPad(literal.text(), pattern.digits(), '0')
              : literal.text();
      OptionalLong count = TimeParser.count(pattern, type.columnType() == Scalar.DATE, text);
      if (count.isPresent()) {
        return count.getAsLong();
      }
    }
    return type.columnType() == Scalar.DATE
        ? LocalDate.parse(literal.text())
        : LocalDateTime.parse(literal.text().replace(' ', 'T'));
  }
}
