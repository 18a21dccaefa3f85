package io.github.inputformats.internal.layout.copybook;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Gives the items of one group names that Spark can tell apart. */
final class ColumnNames {
  private final Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
  private final Map<String, Integer> uses = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  ColumnNames(List<Item> items) {
    items.stream().filter(item -> !item.filler).forEach(item -> taken.add(plain(item)));
  }

  private static String plain(Item item) {
    return item.filler ? "FILLER" : item.token.text().replace('-', '_');
  }

  /**
   * The name of the next item; empty if it is skipped. A FILLER that holds named fields is numbered
   * from 1, and a name used again from 2.
   */
  String next(Item item, boolean isKept) {
    if (!holdsNames(item) && !isKept) {
      return "";
    }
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
