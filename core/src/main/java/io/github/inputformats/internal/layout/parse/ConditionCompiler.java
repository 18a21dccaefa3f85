package io.github.inputformats.internal.layout.parse;

import io.github.inputformats.internal.column.match.Condition;
import io.github.inputformats.internal.column.match.Literal;
import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.layout.field.Bytes;
import io.github.inputformats.internal.layout.field.Characters;
import io.github.inputformats.internal.layout.field.ExactNumber;
import io.github.inputformats.internal.layout.field.FieldTest;
import io.github.inputformats.internal.layout.field.FieldType;
import io.github.inputformats.internal.layout.field.Reference;
import io.github.inputformats.internal.layout.field.Timed;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Looks up the names in a field's {@code when}, and checks its literals.
 *
 * @param subjects finds a field by its dotted name
 * @param conditionNames finds what a level-88 name stands for
 */
record ConditionCompiler(
    String source,
    Declaration declared,
    Function<List<Token>, Reference> subjects,
    Function<List<Token>, Condition<FieldTest>> conditionNames) {
  /** The most tests in one condition, counting those in the conditions of the fields it tests. */
  static final int MOST_TESTS = Layout.DEEPEST_NESTING;

  static final String TOO_MANY_TESTS =
      "conditions are joined or nested over " + MOST_TESTS + " deep, which is the limit.";

  @Nullable Condition<FieldTest> compile() {
    if (declared.when == null) {
      return null;
    }
    if (declared.when.tests().mapToInt(this::size).sum() > MOST_TESTS) {
      throw declared.name.error(source, TOO_MANY_TESTS);
    }
    return declared.when.map(
        test -> test.negated() ? compile(test).negate(FieldTest::negate) : compile(test));
  }

  /** A level-88 name counts as one test, however many values it has. */
  private int size(Declaration.WrittenTest test) {
    return test.literals().isEmpty()
        ? 1
        : 1 + FieldTest.sizeOf(subjects.apply(test.subject()).field().when());
  }

  /** A list that has both hex and other literals becomes a test of each kind. */
  private Condition<FieldTest> compile(Declaration.WrittenTest test) {
    if (test.literals().isEmpty()) {
      return conditionNames.apply(test.subject());
    }
    Reference subject = subjects.apply(test.subject());
    Token name = test.subject().get(test.subject().size() - 1);
    return FieldTest.comparing(
        subject,
        test.operator(),
        test.literals().stream()
            .map(value -> literal(subject.field().type(), name, value))
            .toList());
  }

  private Literal literal(FieldType field, Token subject, Declaration.WrittenValue value) {
    if (value.spelling() == Declaration.Spelling.STORED_BYTES && !field.varies()) {
      return new MeaningClauses(source, declared).literal(field, value);
    }
    FieldType type = field instanceof Timed ? field : field.bare();
    if (value.spelling() == Declaration.Spelling.HEX_NUMBER
        && (type instanceof Characters || type instanceof Bytes)) {
      throw value
          .token()
          .error(
              source,
              "0x starts a number, and field " + subject + " is none. Write its bytes as x'0800'.");
    }
    check(type, subject, value.token());
    if (value.spelling() == Declaration.Spelling.HEX_NUMBER) {
      // This call only checks that the field can hold the number. For example, a signed 16-bit
      // field is never 0xFFFF.
      new MeaningClauses(source, declared).literal(type, value);
    }
    String text = value.token().text();
    if (type instanceof Bytes) {
      return new Literal(Literal.Domain.HEX, text);
    }
    return new Literal(
        type instanceof Characters ? Literal.Domain.TEXT : Literal.Domain.NUMBER, text);
  }

  private void check(FieldType type, Token subject, Token literal) {
    String text = literal.text();
    if (type instanceof Characters) {
      if (text.codePointCount(0, text.length()) > type.width()) {
        throw literal.error(
            source, literal + " is longer than field " + subject + ", so it would never match.");
      }
    } else if (type instanceof Bytes) {
      if (text.length() != 2L * type.width() || !text.chars().allMatch(HexFormat::isHexDigit)) {
        throw literal.error(
            source,
            "field %s is compared with %s bytes in hex, not with %s."
                .formatted(subject, type.width(), literal));
      }
    } else if (!(type instanceof ExactNumber)) {
      throw subject.error(
          source,
          "when compares text or bytes of a fixed width, or an exact number, and "
              + subject
              + " is none of these."
              + MeaningClauses.wholeTextHint(type));
    } else if (!text.matches("[+-]?\\d{1,38}(\\.\\d{1,38})?")) {
      throw literal.error(source, "field " + subject + " is a number, and " + literal + " is not.");
    }
  }
}
