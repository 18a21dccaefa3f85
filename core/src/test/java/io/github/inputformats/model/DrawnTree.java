package io.github.inputformats.model;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/** A drawn tree of record types, in the order in which they are declared. */
public record DrawnTree(List<Type> types) {
  /** One type's clauses. {@code end} is first, last or empty, and {@code under} may be null. */
  public record Type(String name, String under, boolean carry, String end) {
    public String clauses() {
      return (carry ? " carry" : "")
          + (under == null ? "" : " under " + under)
          + (end.isEmpty() ? "" : " " + end);
    }
  }

  /** A parent may be declared after its children. */
  public static DrawnTree draw(List<String> names, Random random) {
    List<String> topDown = new ArrayList<>(names);
    Collections.shuffle(topDown, random);
    int carriesInFour = random.nextBoolean() ? 0 : 1 + random.nextInt(4);
    List<Type> types = new ArrayList<>();
    for (String name : topDown) {
      String end = types.isEmpty() ? "first" : "last";
      boolean isAtEnd = types.isEmpty() || types.size() == names.size() - 1;
      end = isAtEnd && random.nextInt(3) == 0 ? end : "";
      boolean hasParent = end.isEmpty() && !types.isEmpty() && random.nextInt(5) > 0;
      types.add(
          new Type(
              name,
              hasParent ? topDown.get(random.nextInt(types.size())) : null,
              end.isEmpty() && random.nextInt(4) < carriesInFour,
              end));
    }
    types.sort(Comparator.comparing(type -> names.indexOf(type.name())));
    DrawnTree tree = new DrawnTree(types);
    return tree.isUnclear() ? draw(names, random) : tree;
  }

  /** Whether a type takes its parent from the order, beside a branch that carry under names. */
  private boolean isUnclear() {
    Map<String, String> parents = parents();
    List<String> carried = types.stream().filter(Type::carry).map(Type::name).toList();
    BiPredicate<String, String> isAtOrBelow =
        (one, other) -> one.equals(other) || ancestors(one, parents).contains(other);
    return types.stream().anyMatch(type -> type.carry() && type.under() != null)
        && carried.stream()
            .filter(type -> named(type).under() == null && parents.containsKey(type))
            .anyMatch(
                type ->
                    carried.stream()
                        .anyMatch(
                            other ->
                                !isAtOrBelow.test(type, other) && !isAtOrBelow.test(other, type)));
  }

  /** Null if there is none. */
  public Type named(String name) {
    return types.stream().filter(type -> type.name().equals(name)).findAny().orElse(null);
  }

  /** The name of the type that has this end; null if none has. */
  public String at(String end) {
    return types.stream()
        .filter(type -> type.end().equals(end))
        .map(Type::name)
        .findAny()
        .orElse(null);
  }

  /** Each child's parent. The type with first is none, since it is always there. */
  public Map<String, String> parents() {
    Map<String, String> parents = new HashMap<>();
    types.stream()
        .filter(type -> type.under() != null && !type.under().equals(at("first")))
        .forEach(type -> parents.put(type.name(), type.under()));
    Set<String> named = Set.copyOf(parents.values());
    Deque<String> carriedBefore = new ArrayDeque<>();
    for (Type type : types) {
      if (type.carry() && type.under() == null) {
        carriedBefore.stream()
            .filter(other -> !ancestors(other, parents).contains(type.name()))
            .findFirst()
            .ifPresent(parent -> parents.put(type.name(), parent));
      }
      if (type.carry() || named.contains(type.name())) {
        carriedBefore.push(type.name());
      }
    }
    return parents;
  }

  static List<String> ancestors(String type, Map<String, String> parents) {
    return Stream.iterate(parents.get(type), Objects::nonNull, parents::get).toList();
  }

  public List<String> childrenOf(String parent) {
    Map<String, String> parents = parents();
    return types.stream().map(Type::name).filter(name -> parent.equals(parents.get(name))).toList();
  }

  public boolean isPlain() {
    return types.stream().allMatch(type -> type.clauses().isEmpty());
  }

  /** Beside carry, nest needs to be told every type's place. */
  public boolean canNest() {
    Map<String, String> parents = parents();
    return !parents.isEmpty()
        && (types.stream().noneMatch(Type::carry)
            || types.stream()
                .allMatch(type -> !type.clauses().isEmpty() || parents.containsValue(type.name())));
  }
}
