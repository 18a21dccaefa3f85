package io.github.inputformats.internal.layout.field;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.charset.Encodings;
import io.github.inputformats.internal.column.match.Literal;
import io.github.inputformats.internal.column.match.Operator;
import io.github.inputformats.internal.message.Messages;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** When a field is there. Its parts are tried in order, and none after the one that decides. */
public sealed interface Condition extends Serializable {
  Stream<Test> tests();

  /** The same condition with each test replaced. */
  Condition map(Function<Test, Condition> change);

  /** The number of its tests, including those in the conditions of the fields that it tests. */
  default int size() {
    return tests()
        .map(test -> test.subject().field().when())
        .mapToInt(when -> when == null ? 1 : 1 + when.size())
        .sum();
  }

  /** Its opposite. As in SQL, a null field passes neither. */
  default Condition negate() {
    if (this instanceof Test test) {
      return new Test(test.subject(), test.operator(), test.literals(), !test.negated());
    }
    return this instanceof All all
        ? new Any(all.parts().stream().map(Condition::negate).toList())
        : new All(((Any) this).parts().stream().map(Condition::negate).toList());
  }

  static Condition allOf(List<Condition> parts) {
    return parts.size() == 1 ? parts.get(0) : new All(List.copyOf(parts));
  }

  static Condition anyOf(List<Condition> parts) {
    return parts.size() == 1 ? parts.get(0) : new Any(List.copyOf(parts));
  }

  /**
   * Compares a field with literals, using one test for each kind of literal. The hex test comes
   * first, since the bytes that it matches may not decode as a valid value.
   */
  static Condition comparing(Reference subject, Operator operator, List<Literal> literals) {
    Map<Literal.Kind, List<Literal>> byKind =
        literals.stream()
            .collect(
                Collectors.groupingBy(
                    Literal::kind,
                    () -> new TreeMap<>(Comparator.reverseOrder()),
                    Collectors.toList()));
    return anyOf(
        byKind.values().stream()
            .<Condition>map(ofKind -> new Test(subject, operator, List.copyOf(ofKind), false))
            .toList());
  }

  /** Every part holds. */
  record All(List<Condition> parts) implements Condition {
    @Override
    public Stream<Test> tests() {
      return parts.stream().flatMap(Condition::tests);
    }

    @Override
    public Condition map(Function<Test, Condition> change) {
      return new All(parts.stream().map(part -> part.map(change)).toList());
    }
  }

  /** Some part holds. */
  record Any(List<Condition> parts) implements Condition {
    @Override
    public Stream<Test> tests() {
      return parts.stream().flatMap(Condition::tests);
    }

    @Override
    public Condition map(Function<Test, Condition> change) {
      return new Any(parts.stream().map(part -> part.map(change)).toList());
    }
  }

  /**
   * A comparison of a field with literals, or its opposite. A null field passes neither.
   *
   * @param literals all of one kind; a number is the column's value, after any scale
   */
  record Test(Reference subject, Operator operator, List<Literal> literals, boolean negated)
      implements Condition {
    public Test with(Reference other, List<Literal> otherLiterals) {
      return new Test(other, operator, otherLiterals, negated);
    }

    /** Whether it compares text by its stored bytes, as every test of the order of text does. */
    public boolean comparesStoredText() {
      return operator != Operator.IN && literals.get(0).kind() == Literal.Kind.TEXT;
    }

    /** The literals of such a test as the field would store them, with its padding. */
    public List<Literal> storedLiterals(Charset ofRecord) {
      return literals.stream().map(literal -> stored(literal.text(), ofRecord)).toList();
    }

    private Literal stored(String text, Charset ofRecord) {
      Characters type = (Characters) subject.field().type().bare();
      Charset charset = Encodings.unmarked(type.charset(ofRecord));

      byte[] space = type.hasNuls() ? new byte[1] : Encodings.space(charset);
      // Trailing spaces are dropped and added again as padding, since a double-byte charset has a
      // different space.
      byte[] own =
          Encodings.encode(text.replaceFirst(" +$", "").getBytes(UTF_8), charset)
              .orElseThrow(
                  () ->
                      new InputException(
                          "The literal %s of a when has a character that is not in %s."
                              .formatted(Messages.quote(text), charset)));
      byte[] stored = Arrays.copyOf(own, Math.max(own.length, type.width()));
      for (int at = own.length; at < stored.length; at++) {
        stored[at] = space[(at - own.length) % space.length];
      }
      return Literal.of(stored);
    }

    @Override
    public Stream<Test> tests() {
      return Stream.of(this);
    }

    @Override
    public Condition map(Function<Test, Condition> change) {
      return change.apply(this);
    }

    /**
     * The field as this test reads it. For hex literals or stored text it is read as plain bytes,
     * which then need not be a valid value.
     */
    public Reference compared() {
      Field field = subject.field();
      if (comparesStoredText()) {
        return new Reference(subject.depth(), field.with(new Bytes(field.type().width(), true)));
      }
      return literals.get(0).kind() != Literal.Kind.HEX || field.type().bare() instanceof Bytes
          ? subject
          : new Reference(subject.depth(), field.with(new Bytes(field.type().width())));
    }
  }
}
