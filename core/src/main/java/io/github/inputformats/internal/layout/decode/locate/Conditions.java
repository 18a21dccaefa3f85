package io.github.inputformats.internal.layout.decode.locate;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.column.charset.Encodings;
import io.github.inputformats.internal.column.charset.Trim;
import io.github.inputformats.internal.column.match.Condition;
import io.github.inputformats.internal.column.match.Literal;
import io.github.inputformats.internal.column.match.LiteralMatcher;
import io.github.inputformats.internal.layout.RecordSchema.Reading;
import io.github.inputformats.internal.layout.field.Constrained;
import io.github.inputformats.internal.layout.field.FieldTest;
import io.github.inputformats.internal.layout.field.Reference;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;

/**
 * The one evaluator of {@code when}. It serves a block's slots, and also a single record that is
 * being measured.
 */
public final class Conditions {
  /**
   * The values of a field that a condition tests.
   *
   * @param slotOf the slot of {@code values} that belongs to one of the condition's own slots, or
   *     -1 if the value is null
   */
  public record Subject(Column values, IntUnaryOperator slotOf) {}

  private Conditions() {}

  /** Tells for a slot whether the condition holds. */
  public static IntPredicate compile(
      Condition<FieldTest> condition, Function<Reference, Subject> subjects, Reading reading) {
    if (!(condition instanceof Condition.Joined<FieldTest> joined)) {
      return compileTest(condition.firstTest(), subjects, reading);
    }
    boolean isAny = joined.isOr();
    IntPredicate[] parts =
        joined.parts().stream()
            .map(part -> compile(part, subjects, reading))
            .toArray(IntPredicate[]::new);
    return slot -> {
      for (IntPredicate part : parts) {
        if (part.test(slot) == isAny) {
          return isAny;
        }
      }
      return !isAny;
    };
  }

  private static IntPredicate compileTest(
      FieldTest test, Function<Reference, Subject> subjects, Reading reading) {
    Subject subject = subjects.apply(test.compared());
    List<Literal> literals =
        test.comparesStoredText()
            ? test.storedLiterals(reading.charset())
            : test.literals().stream().map(literal -> trimmed(literal, reading.trim())).toList();
    boolean isStored = literals.get(0).kind() == Literal.Domain.HEX;
    IntPredicate matches =
        LiteralMatcher.padded(
            subject.values(),
            test.operator(),
            literals,
            isStored && Encodings.isEbcdic(reading.charset()) ? 0x40 : ' ');
    IntPredicate holds =
        slot -> {
          int value = subject.slotOf().applyAsInt(slot);
          return value >= 0 && matches.test(value) != test.negated();
        };
    if (test.comparesStoredText() && test.subject().field().type() instanceof Constrained) {
      // A null field must fail the test, and only decoding shows whether its stored bytes are a
      // null code.
      IntUnaryOperator decoded = subjects.apply(test.subject()).slotOf();
      return slot -> decoded.applyAsInt(slot) >= 0 && holds.test(slot);
    }
    return holds;
  }

  /** Text is trimmed as the field is, so that ' A' matches a field that holds it. */
  private static Literal trimmed(Literal literal, Trim trim) {
    if (literal.kind() != Literal.Domain.TEXT || trim == Trim.NONE) {
      return literal;
    }
    return Literal.ofText(
        trim == Trim.BOTH ? literal.text().trim() : literal.text().stripTrailing());
  }
}
