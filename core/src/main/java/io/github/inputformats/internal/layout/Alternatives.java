package io.github.inputformats.internal.layout;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.internal.column.match.Condition;
import io.github.inputformats.internal.column.match.Literal;
import io.github.inputformats.internal.column.match.Operator;
import io.github.inputformats.internal.layout.field.Field;
import io.github.inputformats.internal.layout.field.FieldTest;
import io.github.inputformats.internal.layout.field.Group;
import io.github.inputformats.internal.layout.field.Reference;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The fields of one struct that are alternatives. The value of an earlier field, the type field,
 * says which one a record holds.
 *
 * @param types the type fields that their conditions test. There may be several, since in a
 *     copybook each alternative may have its own name for the same bytes.
 */
public record Alternatives(List<Reference> types, List<Field> fields) {
  /** Where a condition's first test looks. */
  private record TestedPlace(int depth, int after, int offset) {}

  /** The sets of alternatives among a struct's own fields. */
  public static List<Alternatives> in(Group struct) {
    List<Field> conditional =
        struct.stored().stream().filter(field -> field.when() != null).toList();
    Map<TestedPlace, List<Field>> byType =
        conditional.stream()
            .collect(
                Collectors.groupingBy(
                    Alternatives::placeOfType, LinkedHashMap::new, Collectors.toList()));
    return byType.values().stream()
        .filter(Alternatives::anyExcludeEachOther)
        .map(
            fields ->
                new Alternatives(
                    fields.stream()
                        .flatMap(field -> requireNonNull(field.when()).tests())
                        .map(FieldTest::subject)
                        .distinct()
                        .toList(),
                    conditional.stream()
                        .filter(
                            other ->
                                placeOfType(other).equals(placeOfType(fields.get(0)))
                                    || fields.stream().anyMatch(other::overlaps))
                        .toList()))
        .toList();
  }

  private static FieldTest firstTest(Field field) {
    return requireNonNull(field.when()).firstTest();
  }

  private static TestedPlace placeOfType(Field field) {
    Reference type = firstTest(field).subject();
    return new TestedPlace(type.depth(), type.field().anchor(), type.field().offset());
  }

  /**
   * Whether any two of the fields exclude each other. If none do, they are not alternatives but
   * optional fields, such as those that a later version of a record adds.
   */
  private static boolean anyExcludeEachOther(List<Field> fields) {
    return fields.stream()
        .anyMatch(
            one ->
                fields.stream()
                    .anyMatch(
                        other ->
                            !one.equals(other)
                                && (one.overlaps(other) || areDisjoint(one, other))));
  }

  private static boolean areDisjoint(Field one, Field other) {
    List<FieldTest> first = typeTests(requireNonNull(one.when())).toList();
    List<FieldTest> second = typeTests(requireNonNull(other.when())).toList();
    return Stream.concat(first.stream(), second.stream())
            .allMatch(
                test ->
                    !test.negated()
                        && (test.operator() == Operator.IN
                            || test.operator() == Operator.IN_STORED))
        && Collections.disjoint(literalsOf(first), literalsOf(second));
  }

  /** The first test of each way in which a condition can hold. */
  private static Stream<FieldTest> typeTests(Condition<FieldTest> condition) {
    if (!(condition instanceof Condition.Joined<FieldTest> joined)) {
      return condition.tests();
    }
    return joined.isOr()
        ? joined.parts().stream().flatMap(Alternatives::typeTests)
        : typeTests(joined.parts().get(0));
  }

  private static List<Literal> literalsOf(List<FieldTest> tests) {
    return tests.stream().flatMap(test -> test.literals().stream()).toList();
  }
}
