package io.github.inputformats.internal.layout.parse;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.match.Condition;
import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.layout.RecordTree;
import io.github.inputformats.internal.layout.RecordTree.RecordType;
import io.github.inputformats.internal.layout.field.Field;
import io.github.inputformats.internal.layout.field.FieldPath;
import io.github.inputformats.internal.layout.field.FieldTest;
import io.github.inputformats.internal.layout.field.Reference;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Refuses a tree of record types whose rows would not mean what they seem to. */
final class TreeRules {
  private TreeRules() {}

  /** Returns the same layout. */
  static Layout check(Layout layout) {
    RecordTree tree = RecordTree.of(layout.root(), false);
    if (tree.isEmpty()) {
      return layout;
    }
    tree.types().forEach(TreeRules::checkPlace);
    checkOnlyOne("first", tree.types().stream().filter(RecordType::isFirst));
    checkOnlyOne("last", tree.types().stream().filter(RecordType::isLast));
    List<FieldPath> all = FieldPath.all(layout.root()).toList();
    IdentityHashMap<Field, RecordType> carried = new IdentityHashMap<>();
    tree.carried().forEach(type -> carried.put(type.path().field(), type));
    Map<Reference, List<FieldPath>> subjects = new HashMap<>();
    for (FieldPath path : all) {
      for (FieldTest test : testsOf(path.field()).toList()) {
        subjects
            .computeIfAbsent(
                test.subject(),
                subject -> all.stream().filter(other -> subject.isAt(other.steps())).toList())
            .forEach(
                subject ->
                    subject.steps().stream()
                        .flatMap(step -> Stream.ofNullable(carried.get(step)))
                        .forEach(type -> checkSubject(path, test, subject, type)));
      }
    }
    return layout;
  }

  /**
   * A later row might have no place for the value of a type in an array, or in a struct with when.
   */
  private static void checkPlace(RecordType type) {
    FieldPath path = type.path();
    if (path.isInArray() || path.parents().stream().anyMatch(parent -> parent.when() != null)) {
      throw new InputException(
          "Field %s is a type of a tree, but lies in an array or in a struct with when. Give its carry, under, first or last to that one instead."
              .formatted(path.name()));
    }
  }

  private static void checkOnlyOne(String clause, Stream<RecordType> having) {
    List<String> names = having.map(RecordType::name).toList();
    if (names.size() > 1) {
      throw new InputException(
          "Fields %s and %s both have %s, which is for one record type. Make them one struct."
              .formatted(names.get(0), names.get(1), clause));
    }
  }

  private static Stream<FieldTest> testsOf(Field field) {
    return Stream.ofNullable(field.when()).flatMap(Condition::tests);
  }

  /** A condition reads its own record's bytes, though the row shows the parent's value. */
  private static void checkSubject(
      FieldPath tester, FieldTest test, FieldPath subject, RecordType type) {
    Field carried = type.path().field();
    boolean isSameRecord =
        tester.steps().contains(carried)
            || tester.steps().stream()
                .flatMap(TreeRules::conjunctsOf)
                .toList()
                .containsAll(conjunctsOf(carried).toList());
    boolean isTypeField = testsOf(carried).anyMatch(own -> own.subject().isAt(subject.steps()));
    boolean isInScope =
        tester
            .steps()
            .subList(0, test.subject().depth())
            .equals(subject.steps().subList(0, test.subject().depth()));
    if (isInScope && !isSameRecord && !isTypeField) {
      throw new InputException(
          "The when of %s tests %s, which is carried from an earlier record. A condition sees only its own record. Give %1$s as bytes, with no such test, and decode it where the parent is known: CASE WHEN %2$s = '...' THEN from_record(%1$s, map('layout', '...')) END."
              .formatted(tester.name(), subject.name()));
    }
  }

  private static Stream<Condition<FieldTest>> conjunctsOf(Field field) {
    return field.when() instanceof Condition.Joined<FieldTest> joined && !joined.isOr()
        ? joined.parts().stream()
        : Stream.ofNullable(field.when());
  }
}
