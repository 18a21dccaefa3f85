package io.github.inputformats.internal.layout;

import io.github.inputformats.internal.layout.RecordTree.RecordType;
import org.jspecify.annotations.Nullable;

/**
 * A record that later ones may belong to, on top of those that were open before it. Readers and
 * writers both follow a file with {@link #after}. Null stands for none.
 *
 * @param record the caller's number for the record
 * @param outer the record that was open before it, which lies above it in the tree
 * @param isOrphan whether it lacks a parent of its own that it needs
 */
public record OpenParent(
    RecordType type, int record, boolean isOrphan, @Nullable OpenParent outer) {
  /**
   * What is open after a record: those above it in the tree, and itself if it can have children.
   */
  public static @Nullable OpenParent after(
      @Nullable OpenParent before, RecordKind kind, int record, RecordTree tree) {
    if (kind.isUnknown() || kind.isLast()) {
      return null;
    }
    if (isLeafOf(before, kind)) {
      return before;
    }
    OpenParent open = before;
    // A record of no type in the tree is a child of whatever is carried by carry.
    while (kind.types().isEmpty() && open != null && !open.type.adoptsOthers()) {
      open = open.outer;
    }
    for (int i = 0; i < kind.types().size(); i++) {
      open = after(open, kind.types().get(i), record, tree);
    }
    return open;
  }

  private static @Nullable OpenParent after(
      @Nullable OpenParent before, RecordType type, int record, RecordTree tree) {
    OpenParent open = before;
    while (open != null
        && open.record != record
        && !tree.isAbove(open.type.index(), type.index())) {
      open = open.outer;
    }
    return tree.staysOpen(type) ? new OpenParent(type, record, isOrphan(open, type), open) : open;
  }

  private static boolean isLeafOf(@Nullable OpenParent open, RecordKind kind) {
    return open != null && open.type.index() == kind.leafUnder();
  }

  /** The open record of a type; null if there is none. */
  public static @Nullable OpenParent find(@Nullable OpenParent top, int type) {
    OpenParent open = top;
    while (open != null && open.type.index() != type) {
      open = open.outer;
    }
    return open;
  }

  private static boolean isOrphan(@Nullable OpenParent open, RecordType type) {
    return type.needsParent() && find(open, type.parent()) == null;
  }

  /**
   * A type of the record that has just been followed whose parent is not open; null if it has none.
   */
  public static @Nullable RecordType orphanIn(@Nullable OpenParent open, RecordKind kind) {
    if (isLeafOf(open, kind)) {
      return null;
    }
    for (int i = 0; i < kind.types().size(); i++) {
      if (isOrphan(open, kind.types().get(i))) {
        return kind.types().get(i);
      }
    }
    return null;
  }
}
