package io.github.inputformats.internal.layout;

import static java.util.stream.Collectors.joining;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.ColumnType.StructMember;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.layout.field.Field;
import io.github.inputformats.internal.layout.field.FieldType;
import io.github.inputformats.internal.layout.field.Group;
import io.github.inputformats.internal.layout.field.Repeated;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The columns under {@code flatten=true}: one for each single field, and for each slot of a table.
 */
public final class FlatColumns {
  /**
   * A step from a struct to its member, or from an array to an element.
   *
   * @param slot the element's place from 0; {@link #MEMBER} for a member
   */
  public record Step(Field field, int slot) {
    public static final int MEMBER = -1;

    public boolean isMember() {
      return slot == MEMBER;
    }
  }

  /** One column, and the way to its value in a record. */
  public record FlatColumn(String name, List<Step> steps, ColumnType type) {
    /** The fields on the way, outermost first. */
    public List<Field> fields() {
      return steps.stream().filter(Step::isMember).map(Step::field).toList();
    }

    public List<String> path() {
      return fields().stream().map(Field::name).toList();
    }

    public boolean isInTable() {
      return !steps.stream().allMatch(Step::isMember);
    }
  }

  private final List<FlatColumn> unnamed = new ArrayList<>();

  /** For each field's path, how many of its last names its columns take. */
  private final Map<List<String>, Integer> namesTaken = new HashMap<>();

  private FlatColumns() {}

  public static List<FlatColumn> of(Group root) {
    FlatColumns flat = new FlatColumns();
    flat.add(root, List.of());
    return flat.named();
  }

  public static StructOf struct(List<FlatColumn> columns) {
    return new StructOf(
        columns.stream().map(column -> new StructMember(column.name(), column.type())).toList());
  }

  private static List<Step> append(List<Step> steps, Step next) {
    return Stream.concat(steps.stream(), Stream.of(next)).toList();
  }

  private void add(FieldType type, List<Step> steps) {
    if (type instanceof Group group) {
      group
          .fields()
          .forEach(field -> add(field.type(), append(steps, new Step(field, Step.MEMBER))));
    } else if (type instanceof Repeated array && !array.has(FieldType.Trait.UNBOUNDED)) {
      for (int slot = 0; slot < array.length(); slot++) {
        add(array.element(), append(steps, new Step(steps.get(steps.size() - 1).field(), slot)));
      }
    } else if (unnamed.size() < Layout.MOST_FIELDS) {
      unnamed.add(new FlatColumn("", steps, type.columnType()));
    } else {
      throw new InputException(
          "Under flatten, field %s brings the columns to over %s, which is the limit. Give large tables skip, or read without flatten."
              .formatted(
                  String.join(".", new FlatColumn("", steps, type.columnType()).path()),
                  Layout.MOST_FIELDS));
    }
  }

  private String nameOf(FlatColumn column) {
    List<String> path = column.path();
    return Stream.concat(
            path.stream().skip(path.size() - namesTaken.getOrDefault(path, 1)),
            column.steps().stream()
                .filter(step -> !step.isMember())
                .map(step -> String.valueOf(step.slot() + 1)))
        .collect(joining("_"));
  }

  /** Puts the names of groups before those that clash, until none does. */
  private List<FlatColumn> named() {
    while (true) {
      Map<String, List<FlatColumn>> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
      unnamed.forEach(
          column -> byName.computeIfAbsent(nameOf(column), any -> new ArrayList<>()).add(column));
      List<FlatColumn> clashing =
          byName.values().stream().filter(alike -> alike.size() > 1).flatMap(List::stream).toList();
      if (clashing.isEmpty()) {
        return unnamed.stream()
            .map(column -> new FlatColumn(nameOf(column), column.steps(), column.type()))
            .toList();
      }
      List<List<String>> growing =
          clashing.stream()
              .map(FlatColumn::path)
              .distinct()
              .filter(path -> namesTaken.getOrDefault(path, 1) < path.size())
              .toList();
      if (growing.isEmpty()) {
        throw new InputException(
            "Under flatten, the fields %s and %s would both be the column %s. Rename one, or give it skip."
                .formatted(
                    String.join(".", clashing.get(0).path()),
                    String.join(".", clashing.get(1).path()),
                    nameOf(clashing.get(0))));
      }
      growing.forEach(path -> namesTaken.put(path, namesTaken.getOrDefault(path, 1) + 1));
    }
  }
}
