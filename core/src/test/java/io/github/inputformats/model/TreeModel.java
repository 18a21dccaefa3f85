package io.github.inputformats.model;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** A plain reading of a file's records as a tree, as the manual describes it. */
public final class TreeModel {
  /** The type of a record whose type is a bad value. */
  public static final String UNKNOWN = "?";

  /**
   * A record as it reads by itself, or a row.
   *
   * @param type empty if it is of none
   * @param values its columns, which count only if it is good
   */
  public record Row(String type, Map<String, Object> values, boolean isBad) {}

  /** A record, with its open parents, the nearest first. */
  private record Placed(Row row, boolean isOrphan, List<Placed> above) {
    boolean isBad() {
      return row.isBad() || isOrphan;
    }
  }

  private final DrawnTree tree;
  private final Map<String, String> parents;
  private final List<Row> records;

  public TreeModel(DrawnTree tree, List<Row> records) {
    this.tree = tree;
    this.records = records;
    parents = tree.parents();
  }

  /** Whether the first or the last record is missing, or one stands elsewhere. */
  public boolean isCorrupt() {
    return !isOnlyAt("first", 0) || !isOnlyAt("last", records.size() - 1);
  }

  private boolean isOnlyAt(String end, int index) {
    String type = tree.at(end);
    return type == null
        || IntStream.range(0, records.size())
            .allMatch(i -> records.get(i).type().equals(type) == (i == index));
  }

  /** Takes off the parents that a record of this type ends. */
  private void close(Deque<Placed> open, String name, boolean nests) {
    DrawnTree.Type type = tree.named(name);
    boolean isInTree = type != null && (!type.clauses().isEmpty() || parents.containsValue(name));
    if (isInTree || nests || name.equals(UNKNOWN)) {
      open.removeIf(other -> !DrawnTree.ancestors(name, parents).contains(other.row().type()));
    }
    while (!isInTree && !open.isEmpty() && !tree.named(open.peek().row().type()).carry()) {
      open.pop();
    }
  }

  private List<Placed> place(boolean nests) {
    List<Placed> all = new ArrayList<>();
    Deque<Placed> open = new ArrayDeque<>();
    for (Row record : records) {
      DrawnTree.Type type = tree.named(record.type());
      close(open, record.type(), nests);
      String parent = parents.get(record.type());
      boolean isOrphan =
          parent != null
              && (nests || !type.carry())
              && open.stream().noneMatch(other -> other.row().type().equals(parent));
      all.add(new Placed(record, isOrphan, List.copyOf(open)));
      if (type != null && (type.carry() || parents.containsValue(type.name()))) {
        open.push(all.get(all.size() - 1));
      }
    }
    return all;
  }

  /** One row for each record, with its parents' values. */
  public List<Row> flat() {
    List<Row> rows = new ArrayList<>();
    for (Placed placed : place(false)) {
      Map<String, Object> values = new LinkedHashMap<>(placed.row().values());
      placed
          .above()
          .forEach(
              parent ->
                  values.put(parent.row().type(), parent.row().values().get(parent.row().type())));
      rows.add(
          withFirst(
              placed.row().type(),
              values,
              placed.isBad() || placed.above().stream().anyMatch(Placed::isBad)));
    }
    return rows;
  }

  private Row withFirst(String type, Map<String, Object> values, boolean isBad) {
    String first = tree.at("first");
    if (first != null) {
      values.put(first, records.get(0).values().get(first));
    }
    return new Row(type, values, isBad || (first != null && records.get(0).isBad()));
  }

  /** Whether a record is no row, unless nothing before it can take it. */
  private boolean isStray(Row record) {
    return record.type().equals(UNKNOWN) || parents.containsKey(record.type());
  }

  /** One row for each tree. The types that are {@code spread} are structs. */
  public List<Row> nested(Predicate<String> spread) {
    List<List<Placed>> trees = new ArrayList<>();
    boolean takesStrays = false;
    for (Placed placed : place(true)) {
      if (!isStray(placed.row()) || !takesStrays) {
        trees.add(new ArrayList<>());
        takesStrays = isStray(placed.row()) || parents.containsValue(placed.row().type());
      }
      trees.get(trees.size() - 1).add(placed);
    }
    List<Row> rows = new ArrayList<>();
    for (List<Placed> members : trees) {
      Row top = members.get(0).row();
      boolean isBad = members.stream().anyMatch(Placed::isBad);
      Map<String, Object> values = new LinkedHashMap<>(top.values());
      values.keySet().removeAll(parents.keySet());
      if (parents.containsValue(top.type()) && !isBad) {
        values.put(top.type(), struct(members.get(0), new LinkedHashMap<>(), members, spread));
      }
      rows.add(withFirst(top.type(), values, isBad));
    }
    return rows;
  }

  @SuppressWarnings("unchecked") // A struct's value is a map.
  private Map<String, Object> struct(
      Placed own, Map<String, Object> struct, List<Placed> members, Predicate<String> spread) {
    String type = own.row().type();
    Object value = own.row().values().get(type);
    if (spread.test(type)) {
      struct.putAll((Map<String, Object>) value);
    } else {
      struct.put(type, value);
    }
    for (String child : tree.childrenOf(type)) {
      List<Object> elements = new ArrayList<>();
      for (Placed member : members) {
        if (member.row().type().equals(child) && member.above().get(0) == own) {
          Map<String, Object> shared = new LinkedHashMap<>(member.row().values());
          shared.keySet().removeIf(name -> tree.named(name) != null);
          elements.add(struct(member, shared, members, spread));
        }
      }
      struct.put(child, elements);
    }
    return struct;
  }
}
