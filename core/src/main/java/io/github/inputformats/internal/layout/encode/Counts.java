package io.github.inputformats.internal.layout.encode;

import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.ColumnType.ArrayOf;
import io.github.inputformats.internal.column.ColumnType.StructMember;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.layout.field.Field;
import io.github.inputformats.internal.layout.field.FieldPath;
import io.github.inputformats.internal.layout.field.FieldType;
import io.github.inputformats.internal.layout.field.Group;
import io.github.inputformats.internal.layout.field.Reference;
import io.github.inputformats.internal.layout.field.Repeated;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the fields of a layout that count or size others. */
public final class Counts {
  private Counts() {}

  /** The dotted names of the columns that are counts, which a write's rows may lack. */
  public static Set<String> names(Group root) {
    Set<String> names = new LinkedHashSet<>();
    addNames(root, 0, "", names);
    return names;
  }

  private static void addNames(Group struct, int depth, String prefix, Set<String> names) {
    in(struct, depth)
        .forEach(
            counter -> counter.findIn(struct).ifPresent(path -> names.add(prefix + path.name())));
    for (Field member : struct.fields()) {
      if (member.type().innermost() instanceof Group inner) {
        addNames(inner, depth + 1, prefix + member.name() + ".", names);
      }
    }
  }

  /** The dotted name of the field that counts this one, if there is one and it has a column. */
  public static Optional<String> nameOfCount(Group root, FieldPath counted) {
    Reference counter = counted.field().type().counter();
    return counter == null
        ? Optional.empty()
        : FieldPath.all(root)
            .filter(path -> counter.isAt(path.steps()))
            .filter(
                path ->
                    path.steps()
                        .subList(0, counter.depth())
                        .equals(counted.steps().subList(0, counter.depth())))
            .map(FieldPath::name)
            .findFirst();
  }

  /** A struct's columns, without those of these dotted names. */
  public static StructOf without(StructOf columns, Set<String> names) {
    return names.isEmpty() ? columns : (StructOf) without(columns, "", names);
  }

  private static ColumnType without(ColumnType type, String prefix, Set<String> names) {
    if (type instanceof ArrayOf array) {
      return new ArrayOf(without(array.element(), prefix, names));
    }
    if (!(type instanceof StructOf struct)) {
      return type;
    }
    return new StructOf(
        struct.members().stream()
            .filter(member -> !names.contains(prefix + member.name()))
            .map(
                member ->
                    new StructMember(
                        member.name(), without(member.type(), prefix + member.name() + ".", names)))
            .toList());
  }

  /** The counts that lie in a struct at this depth, and count fields within it. */
  static List<Reference> in(Group struct, int depth) {
    return used(struct).filter(counter -> counter.depth() == depth).distinct().toList();
  }

  private static Stream<Reference> used(FieldType type) {
    Stream<Reference> inner = Stream.empty();
    if (type instanceof Repeated array) {
      inner = used(array.element());
    } else if (type instanceof Group struct) {
      inner = struct.stored().stream().flatMap(field -> used(field.type()));
    }
    return Stream.concat(Stream.ofNullable(type.counter()), inner);
  }

  /** The paths from these members down to each bound field that has this count. */
  static List<List<Binding>> pathsTo(Reference counter, List<Binding> members) {
    List<List<Binding>> paths = new ArrayList<>();
    for (Binding member : members) {
      if (counter.equals(member.type().counter())) {
        paths.add(List.of(member));
      }
      for (List<Binding> below : pathsTo(counter, member.children())) {
        paths.add(Stream.concat(Stream.of(member), below.stream()).toList());
      }
    }
    return paths;
  }
}
