package io.github.inputformats.internal.layout.decode.slot;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.layout.field.Reference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The first bad value of each slot. Noting one allocates nothing, as a permissive read may meet
 * many. All of a slot's bad values are listed too, but only if the query selects {@code _errors}.
 */
public final class Faults {
  /** A field, as messages name it. */
  public record Site(String name, int width) {
    /** A copy of this field, with its width cut to at most {@code bytes}. */
    public Site within(int bytes) {
      return bytes >= width ? this : new Site(name, bytes);
    }
  }

  private final BitSet slots = new BitSet();
  private Site[] sites = {};
  private String[] problems = {};
  private int[] positions = {};

  /** Each bad slot's values in stored order; null unless they are listed. */
  private @Nullable Map<Integer, List<BadValue>> lists;

  public void reset(boolean listsAll) {
    slots.clear();
    lists = listsAll ? new HashMap<>() : null;
  }

  /** A slot's bad values, if they are listed. */
  public List<BadValue> list(int slot) {
    return lists == null || !has(slot) ? List.of() : lists.getOrDefault(slot, List.of());
  }

  private void addToList(int slot, BadValue value) {
    List<BadValue> list = requireNonNull(lists).computeIfAbsent(slot, any -> new ArrayList<>());
    int at = list.size();
    while (at > 0 && BadValue.STORED_ORDER.compare(list.get(at - 1), value) > 0) {
      at--;
    }
    // The list holds up to twice the limit, since every field that depends on a bad value reports
    // it again. Those repeats are merged later.
    if (at < 2 * BadValue.MOST && !isListed(value, list, at)) {
      list.add(at, value);
      if (list.size() > 2 * BadValue.MOST) {
        list.remove(list.size() - 1);
      }
    }
  }

  /**
   * A repeat has the same position, and so stands just before the place where the value belongs.
   */
  private static boolean isListed(BadValue value, List<BadValue> list, int place) {
    for (int at = place - 1; at >= 0 && list.get(at).position() == value.position(); at--) {
      if (value.isSameValue(list.get(at))) {
        return true;
      }
    }
    return false;
  }

  /** Forgets the faults of this slot and all later ones. */
  void clearFrom(int slot) {
    slots.clear(slot, Math.max(slot, slots.length()));
  }

  public boolean isEmpty() {
    return slots.isEmpty();
  }

  public void markIn(BitSet marks) {
    marks.or(slots);
  }

  public int count() {
    return slots.cardinality();
  }

  public boolean has(int slot) {
    return slots.get(slot);
  }

  /** The first bad slot at or after {@code slot}, or -1. */
  public int next(int slot) {
    return slots.nextSetBit(slot);
  }

  public void add(int slot, Site site, int position, String problem) {
    add(slot, site, position, problem, "", null);
  }

  /**
   * Notes a bad value that lies deeper, or in an earlier field. {@link BadValue} explains the last
   * two parameters.
   */
  public void add(
      int slot, Site site, int position, String problem, String path, @Nullable Reference subject) {
    addFirst(slot, site, position, problem);
    if (lists != null) {
      addToList(slot, new BadValue(position, site.width(), problem, path, subject, false));
    }
  }

  private void addFirst(int slot, Site site, int position, String problem) {
    if (has(slot)) {
      return;
    }
    if (slot >= sites.length) {
      sites = Arrays.copyOf(sites, 2 * slot + 1);
      problems = Arrays.copyOf(problems, sites.length);
      positions = Arrays.copyOf(positions, sites.length);
    }
    slots.set(slot);
    sites[slot] = site;
    positions[slot] = position;
    problems[slot] = problem;
  }

  /** Takes over the fault of {@code other}'s slot as that of {@code slot}. */
  public void add(int slot, Faults other, int otherSlot) {
    add(slot, other, otherSlot, UnaryOperator.identity());
  }

  /** Takes over the fault of {@code otherSlot}. {@code seen} adjusts each listed value's path. */
  public void add(int slot, Faults other, int otherSlot, UnaryOperator<BadValue> seen) {
    addFirst(slot, other.site(otherSlot), other.position(otherSlot), other.problem(otherSlot));
    if (lists != null) {
      other.list(otherSlot).forEach(value -> addToList(slot, seen.apply(value)));
    }
  }

  /** Gives a row the faults of its parent's row. */
  public void addInherited(int slot, int parent) {
    add(slot, this, parent, value -> value.subject() == null ? value.asInherited() : value);
  }

  /** Takes over the faults of arrays' elements. The column gives each array's first element. */
  public void addElements(Faults elements, int[] owners, Column arrays) {
    for (int bad = elements.next(0); bad >= 0; bad = elements.next(bad + 1)) {
      int index = bad - arrays.starts[owners[bad]];
      add(owners[bad], elements, bad, value -> value.behind("[" + index + "]"));
    }
  }

  public void addAll(Faults other) {
    for (int slot = other.next(0); slot >= 0; slot = other.next(slot + 1)) {
      add(slot, other, slot);
    }
  }

  public Site site(int slot) {
    return sites[slot];
  }

  public int position(int slot) {
    return positions[slot];
  }

  public String problem(int slot) {
    return problems[slot];
  }
}
