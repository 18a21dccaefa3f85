package io.github.inputformats.internal.layout;

import static io.github.inputformats.internal.layout.RecordTree.NO_PARENT;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.layout.field.Field;
import io.github.inputformats.internal.layout.field.FieldPath;
import io.github.inputformats.internal.message.Messages;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Works out each record type's parent, from its {@code under} or from the order of {@code carry}.
 */
final class TreeParents {
  /** The fields that have a {@code when}, in the order stored. */
  private final List<FieldPath> paths;

  private final int[] parents;
  private final Map<String, Integer> byName = new HashMap<>();

  TreeParents(List<FieldPath> paths) {
    this.paths = paths;
    parents = new int[paths.size()];
    Arrays.fill(parents, NO_PARENT);
  }

  static Field.Role roleOf(FieldPath path) {
    return Objects.requireNonNullElse(path.field().role(), Field.Role.NONE);
  }

  private Field.Role role(int type) {
    return roleOf(paths.get(type));
  }

  /** For each field, the index of its parent. */
  int[] find() {
    for (int type = 0; type < parents.length; type++) {
      if (!role(type).parent().isEmpty()) {
        putUnder(type, named(type));
      }
    }
    Set<Integer> named = new HashSet<>(byName.values());
    List<Integer> carried =
        IntStream.range(0, parents.length)
            .filter(
                type ->
                    (role(type).carry() || named.contains(type))
                        && role(type).end() == Field.End.NEITHER)
            .boxed()
            .toList();
    List<Integer> stored = carried.stream().filter(type -> role(type).carry()).toList();
    List<Integer> listed =
        stored.stream().sorted(Comparator.comparingInt(type -> role(type).rank())).toList();
    for (int type : stored) {
      if (role(type).parent().isEmpty()) {
        requireOneOrder(type, stored, listed);
        parents[type] = before(type, carried);
      }
    }
    refuseUnclearBranch(stored);
    return parents;
  }

  /**
   * The order of the fields gives a chain of parents. It cannot say where a type stands among
   * branches.
   */
  private void refuseUnclearBranch(List<Integer> carried) {
    boolean namesParents = carried.stream().anyMatch(type -> !role(type).parent().isEmpty());
    for (int type : namesParents ? carried : List.<Integer>of()) {
      boolean isPlacedByOrder = role(type).parent().isEmpty() && parents[type] != NO_PARENT;
      for (int other : isPlacedByOrder ? carried : List.<Integer>of()) {
        if (!isAtOrBelow(type, other) && !isAtOrBelow(other, type)) {
          throw new InputException(
              "Field %s has carry, but the types branch at %s, so their order does not say which is its parent. Name that with under."
                  .formatted(paths.get(type).name(), paths.get(other).name()));
        }
      }
    }
  }

  private int named(int child) {
    String name = role(child).parent();
    return byName.computeIfAbsent(
        name,
        any -> {
          List<Integer> ending =
              IntStream.range(0, paths.size())
                  .filter(type -> paths.get(type).endsWith(name))
                  .boxed()
                  .toList();
          List<Integer> exact =
              ending.stream()
                  .filter(type -> paths.get(type).name().equalsIgnoreCase(name))
                  .toList();
          if (exact.isEmpty() && ending.size() != 1) {
            List<String> names = paths.stream().map(FieldPath::name).toList();
            throw new InputException(
                "Field %s is under %s, which must name one field that has when and no skip.%s"
                    .formatted(paths.get(child).name(), name, Messages.didYouMean(name, names)));
          }
          return (exact.isEmpty() ? ending : exact).get(0);
        });
  }

  private void putUnder(int child, int parent) {
    String problem = null;
    if (role(child).end() != Field.End.NEITHER) {
      problem = "a type with first or last has no parent";
    } else if (role(parent).end() == Field.End.LAST) {
      problem = "no record follows that one, which is marked last";
    } else if (isAtOrBelow(parent, child)) {
      problem = "it would then be its own ancestor";
    }
    if (problem != null) {
      throw new InputException(
          "Field %s cannot be under %s, since %s."
              .formatted(paths.get(child).name(), paths.get(parent).name(), problem));
    }
    parents[child] = role(parent).end() == Field.End.FIRST ? NO_PARENT : parent;
  }

  private boolean isAtOrBelow(int lower, int upper) {
    int above = lower;
    while (above != NO_PARENT && above != upper) {
      above = parents[above];
    }
    return above == upper;
  }

  /** A copybook and its clauses must agree on the parent of a type with a plain {@code carry}. */
  private void requireOneOrder(int type, List<Integer> stored, List<Integer> listed) {
    int inStored = before(type, stored);
    int inListed = before(type, listed);
    if (inStored != inListed) {
      String other = paths.get(Math.max(inStored, inListed)).name();
      throw new InputException(
          "The copybook and the option clauses give %s and %s, which have carry, in different orders. Say which is the parent, as in \"%1$s when ... under %2$s\", or give first to a header that comes once."
              .formatted(paths.get(type).name(), other));
    }
  }

  private int before(int type, List<Integer> order) {
    int at = order.indexOf(type) - 1;
    while (at >= 0 && isAtOrBelow(order.get(at), type)) {
      at--;
    }
    return at < 0 ? NO_PARENT : order.get(at);
  }
}
