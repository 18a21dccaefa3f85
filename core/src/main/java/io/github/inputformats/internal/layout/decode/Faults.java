package io.github.inputformats.internal.layout.decode;

import java.util.Arrays;
import java.util.BitSet;

/**
 * The first bad value of each slot. Noting one allocates nothing, as a permissive read may meet
 * many.
 */
final class Faults {
  /** A field, as messages name it. */
  record Site(String name, int width) {
    /** The part of it that lies in this many bytes. */
    Site within(int bytes) {
      return bytes >= width ? this : new Site(name, bytes);
    }
  }

  private final BitSet slots = new BitSet();
  private Site[] sites = {};
  private String[] problems = {};
  private int[] positions = {};

  void clear() {
    slots.clear();
  }

  /** Forgets the faults of this slot and all later ones. */
  void clearFrom(int slot) {
    slots.clear(slot, Math.max(slot, slots.length()));
  }

  boolean isEmpty() {
    return slots.isEmpty();
  }

  void markIn(BitSet marks) {
    marks.or(slots);
  }

  int count() {
    return slots.cardinality();
  }

  boolean has(int slot) {
    return slots.get(slot);
  }

  /** The first bad slot at or after {@code slot}, or -1. */
  int next(int slot) {
    return slots.nextSetBit(slot);
  }

  void add(int slot, Site site, int position, String problem) {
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
  void add(int slot, Faults other, int otherSlot) {
    add(slot, other.site(otherSlot), other.position(otherSlot), other.problem(otherSlot));
  }

  void addAll(Faults other) {
    for (int slot = other.next(0); slot >= 0; slot = other.next(slot + 1)) {
      add(slot, other, slot);
    }
  }

  Site site(int slot) {
    return sites[slot];
  }

  int position(int slot) {
    return positions[slot];
  }

  String problem(int slot) {
    return problems[slot];
  }
}
