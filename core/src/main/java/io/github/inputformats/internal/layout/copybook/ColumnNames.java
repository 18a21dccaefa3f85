package io.github.inputformats.internal.layout.copybook;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;

/** Gives the items of one group names that Spark can tell apart. */
final class ColumnNames {
  private final Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
  private final Map<String, Integer> uses = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final IdentityHashMap<Item, String> names = new IdentityHashMap<>();

  ColumnNames(List<Item> items, Predicate<Item> isKeptFiller) {
    items.stream().filter(item -> !item.filler).forEach(item -> taken.add(plain(item)));
    items.stream().filter(ColumnNames::holdsNames).forEach(item -> names.put(item, next(item)));
    // These are numbered last, so that keeping them renames no other column.
    items.stream().filter(isKeptFiller).forEach(item -> names.put(item, next(item)));
  }

  /** The name of an item; empty if it is skipped. */
  String of(Item item) {
    return names.getOrDefault(item, "");
  }

  private static String plain(Item item) {
    return item.filler ? "FILLER" : item.token.text().replace('-', '_');
  }

  /** A FILLER is numbered from 1, and a name used again from 2. */
  private String next(Item item) {
    String name = plain(item);
    int use = uses.merge(name, 1, Integer::sum);
    if (use == 1 && !item.filler) {
      return name;
    }
    while (!taken.add(name + "_" + use)) {
      use = uses.merge(name, 1, Integer::sum);
    }
    return name + "_" + use;
  }

  static boolean holdsNames(Item item) {
    return !item.filler || item.children.stream().anyMatch(ColumnNames::holdsNames);
  }
}
