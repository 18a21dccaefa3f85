package io.github.inputformats.internal.layout.parse;

import static java.util.stream.Collectors.joining;

import io.github.inputformats.internal.column.charset.Encoding;
import io.github.inputformats.internal.column.charset.Encodings;
import io.github.inputformats.internal.column.match.Condition;
import io.github.inputformats.internal.column.match.Literal;
import io.github.inputformats.internal.column.match.Operator;
import io.github.inputformats.internal.layout.field.Bytes;
import io.github.inputformats.internal.layout.field.Characters;
import io.github.inputformats.internal.layout.field.CobolValues;
import io.github.inputformats.internal.layout.field.Display;
import io.github.inputformats.internal.layout.field.FieldTest;
import io.github.inputformats.internal.layout.field.FieldType;
import io.github.inputformats.internal.layout.field.Group;
import io.github.inputformats.internal.layout.field.Initial;
import io.github.inputformats.internal.layout.field.Reference;
import io.github.inputformats.internal.layout.field.Repeated;
import io.github.inputformats.internal.message.Messages;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Turns a level-88 entry into the condition that COBOL takes it for. A number is compared by its
 * value, and anything else by its stored bytes, padded with spaces.
 *
 * @param name as the user wrote it, for messages
 * @param item the one that the entry stands under, with no added clause but its byte order and
 *     encoding
 */
record ConditionNames(String source, Token name, Reference item) {
  Condition<FieldTest> of(CobolValues.ConditionName entry) {
    FieldType type = item.field().type();
    if (entry.ranges().isEmpty() || type.varies() || type instanceof Repeated) {
      throw name.error(
          source,
          name
              + " cannot be used, since its values cannot be read or its item is a table. Compare the field itself.");
    }
    List<Literal> single = new ArrayList<>();
    List<Literal> padded = new ArrayList<>();
    List<Condition<FieldTest>> parts = new ArrayList<>();
    for (CobolValues.ValueRange range : entry.ranges()) {
      Literal first = literal(range.first());
      if (range.first().equals(range.last()) && isExact(first)) {
        single.add(first);
      } else if (range.first().equals(range.last()) && first.kind() == Literal.Domain.TEXT) {
        padded.add(first);
      } else {
        parts.add(
            Condition.allOf(
                List.of(
                    test(Operator.LESS, first).negate(FieldTest::negate),
                    test(Operator.AT_MOST, literal(range.last())))));
      }
    }
    single.stream()
        .collect(Collectors.groupingBy(Literal::kind, TreeMap::new, Collectors.toList()))
        .forEach(
            (kind, literals) ->
                parts.add(
                    Condition.of(
                        new FieldTest(subject(kind), Operator.IN, List.copyOf(literals), false))));
    if (!padded.isEmpty()) {
      parts.add(
          Condition.of(
              new FieldTest(
                  subject(Literal.Domain.TEXT), Operator.IN_STORED, List.copyOf(padded), false)));
    }
    // Tests of numbers come last. Another value of the entry, such as SPACES, may match bytes that
    // would fail to decode as a number.
    parts.sort(
        Comparator.comparing(
            part ->
                part.tests()
                    .anyMatch(test -> test.literals().get(0).kind() == Literal.Domain.NUMBER)));
    return Condition.anyOf(parts);
  }

  /**
   * Whether a plain test for equality with this literal gives the same result under any trimming or
   * padding.
   */
  private boolean isExact(Literal literal) {
    int width = item.field().type().width();
    return switch (literal.kind()) {
      case NUMBER -> true;
      case HEX -> literal.text().length() == 2L * width;
      case TEXT ->
          literal.text().length() == characters() && literal.text().trim().equals(literal.text());
    };
  }

  private Condition<FieldTest> test(Operator operator, Literal literal) {
    return Condition.of(new FieldTest(subject(literal.kind()), operator, List.of(literal), false));
  }

  private Reference subject(Literal.Domain kind) {
    FieldType type = item.field().type();
    return kind != Literal.Domain.TEXT || type instanceof Characters
        ? item
        : new Reference(item.depth(), item.field().with(new Characters(type.width())));
  }

  /** How many characters fill the item. In PIC N and PIC G, each takes two bytes. */
  private int characters() {
    FieldType type = item.field().type();
    Encoding own = type instanceof Characters text ? text.encoding() : null;
    return type.width() / (own == null ? 1 : Encodings.unitBytes(own.charset()));
  }

  private boolean isNumber() {
    FieldType type = item.field().type();
    return !(type instanceof Characters
        || type instanceof Group
        || type instanceof Bytes
        || (type instanceof Display number && !number.picture().isEmpty()));
  }

  private Literal literal(Initial value) {
    Literal first = value.parts().get(0);
    String text = value.parts().stream().map(Literal::text).collect(joining());
    boolean isMixed = value.parts().stream().anyMatch(part -> part.kind() != first.kind());
    if (isMixed
        || text.indexOf('\uFFFD') >= 0
        || (first.kind() == Literal.Domain.NUMBER && !text.matches("[+-]?\\d*\\.?\\d+"))) {
      throw name.error(
          source,
          "%s has the value %s, which cannot be compared. If it holds other than ASCII, set copybookEncoding."
              .formatted(name, Messages.quote(text)));
    }
    if (first.kind() == Literal.Domain.NUMBER && isNumber()) {
      return Literal.of(new BigDecimal(text));
    }
    boolean isHex = first.kind() == Literal.Domain.HEX;
    if (value.repeats() && !text.isBlank()) {
      int length = isHex ? 2 * item.field().type().width() : characters();
      text = text.repeat(length / text.length() + 1).substring(0, length);
    }
    return new Literal(isHex ? Literal.Domain.HEX : Literal.Domain.TEXT, text);
  }
}
