package io.github.inputformats.internal.layout;

import io.github.inputformats.internal.layout.field.Field;
import io.github.inputformats.internal.layout.field.FieldPath;
import io.github.inputformats.internal.layout.field.Group;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A layout's record types that have {@code under}, {@code first}, {@code last} or {@code carry},
 * and their parents. Those are all ways to spell this one tree.
 */
public final class RecordTree {
  public static final int NO_PARENT = -1;
  public static final RecordTree NONE = new RecordTree(List.of(), new int[0], false);

  /**
   * One type. A type under {@code first} has no parent here, since that record is always open.
   *
   * @param index its place in {@link #types}, which are in the order stored
   * @param isCarried whether later rows repeat its value
   * @param needsParent whether a record of it is bad if its parent is not open
   */
  public record RecordType(
      int index,
      FieldPath path,
      Field.Role role,
      int parent,
      boolean isCarried,
      boolean needsParent) {
    public String name() {
      return path.name();
    }

    public boolean isFirst() {
      return role.end() == Field.End.FIRST;
    }

    /** Whether the records after it that have no place in the tree are its children. */
    public boolean adoptsOthers() {
      return isCarried && role.carry() && !isFirst();
    }

    public boolean isLast() {
      return role.end() == Field.End.LAST;
    }
  }

  private final List<RecordType> types;
  private final BitSet[] ancestors;
  private final BitSet parents = new BitSet();
  private final boolean nests;

  private RecordTree(List<FieldPath> paths, int[] parentOf, boolean nests) {
    this.nests = nests;
    ancestors = new BitSet[paths.size()];
    for (int type = 0; type < parentOf.length; type++) {
      ancestors[type] = new BitSet();
      for (int above = parentOf[type]; above != NO_PARENT; above = parentOf[above]) {
        ancestors[type].set(above);
      }
      parents.or(ancestors[type]);
    }
    types =
        IntStream.range(0, paths.size())
            .mapToObj(index -> type(index, paths.get(index), parentOf[index]))
            .toList();
  }

  private RecordType type(int index, FieldPath path, int parent) {
    Field.Role role = TreeParents.roleOf(path);
    boolean isCarried =
        role.end() == Field.End.FIRST || (!nests && (role.carry() || parents.get(index)));
    return new RecordType(
        index, path, role, parent, isCarried, parent != NO_PARENT && (nests || !role.carry()));
  }

  /** With {@code nests}, every column of the record that has a {@code when} is a type. */
  public static RecordTree of(Group root, boolean nests) {
    List<FieldPath> conditional =
        FieldPath.all(root).filter(path -> path.field().when() != null).toList();
    if (conditional.stream().allMatch(path -> path.field().role() == null)) {
      return NONE;
    }
    int[] parentOf = new TreeParents(conditional).find();
    BitSet inTree = new BitSet();
    for (int i = 0; i < parentOf.length; i++) {
      FieldPath path = conditional.get(i);
      if (path.field().role() != null || (nests && path.parents().isEmpty())) {
        inTree.set(i);
      }
      if (parentOf[i] != NO_PARENT) {
        inTree.set(parentOf[i]);
      }
    }
    int[] kept = inTree.stream().toArray();
    return new RecordTree(
        Arrays.stream(kept).mapToObj(conditional::get).toList(),
        Arrays.stream(kept)
            .map(i -> parentOf[i] == NO_PARENT ? NO_PARENT : Arrays.binarySearch(kept, parentOf[i]))
            .toArray(),
        nests);
  }

  public List<RecordType> types() {
    return types;
  }

  public boolean isEmpty() {
    return types.isEmpty();
  }

  /** Whether a record that has a parent is an element of that parent, and no row. */
  public boolean nests() {
    return nests;
  }

  public List<RecordType> carried() {
    return types.stream().filter(RecordType::isCarried).toList();
  }

  public Optional<RecordType> first() {
    return types.stream().filter(RecordType::isFirst).findFirst();
  }

  public Optional<RecordType> last() {
    return types.stream().filter(RecordType::isLast).findFirst();
  }

  /** The types directly under this one, in the order in which they are named. */
  public List<RecordType> childrenOf(RecordType parent) {
    return !isParent(parent.index())
        ? List.of()
        : types.stream()
            .filter(type -> type.parent() == parent.index())
            .sorted(Comparator.comparingInt(type -> type.role().rank()))
            .toList();
  }

  public boolean isParent(int type) {
    return parents.get(type);
  }

  /** Whether later records may belong to one of this type. */
  boolean staysOpen(RecordType type) {
    return !type.isFirst() && (type.role().carry() || isParent(type.index()));
  }

  public boolean isAbove(int type, int other) {
    return ancestors[other].get(type);
  }

  /** How many types lie above this one. */
  public int depthOf(int type) {
    return ancestors[type].cardinality();
  }
}
