package io.github.inputformats.internal.layout.encode;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.layout.OpenParent;
import io.github.inputformats.internal.layout.RecordKind;
import io.github.inputformats.internal.layout.RecordTree;
import io.github.inputformats.internal.layout.RecordTree.RecordType;
import org.jspecify.annotations.Nullable;

/**
 * Follows the records of a file as they are written, and refuses one that a read would not take
 * there.
 */
final class RecordOrder {
  private final RecordTree tree;
  private final @Nullable RecordType first;
  private final @Nullable RecordType last;
  private @Nullable OpenParent open;
  private long records;
  private boolean sawLast;

  RecordOrder(RecordTree tree) {
    this.tree = tree;
    first = tree.first().orElse(null);
    last = tree.last().orElse(null);
  }

  void follow(RecordKind kind) {
    if (first != null && kind.isFirst() != (records == 0)) {
      throw records == 0
          ? lacking(first, "start", "first")
          : new InputException(
              "Cannot write a second record of the type %s, which is marked first. Give it once for each file: as its first row, or by firstRecord."
                  .formatted(first.name()));
    }
    if (sawLast) {
      throw new InputException(
          "Cannot write a record after one of the type %s, which is marked last. Give it once for each file: as its last row, or by lastRecord."
              .formatted(requireNonNull(last).name()));
    }
    sawLast = kind.isLast();
    open = OpenParent.after(open, kind, (int) records++, tree);
    RecordType orphan = OpenParent.orphanIn(open, kind);
    if (orphan != null) {
      throw new InputException(
          "Cannot write a record of the type %s, since no record of its parent's type %s is open before it in its file. Keep each record behind its parent, in one partition."
              .formatted(orphan.name(), tree.types().get(orphan.parent()).name()));
    }
  }

  /** Whether a read would give the latest record a value of this carried type. */
  boolean isOpen(RecordType type) {
    return type.isFirst() || OpenParent.find(open, type.index()) != null;
  }

  /** Called when the file has all its records. */
  void finish() {
    if (first != null && records == 0) {
      throw lacking(first, "start", "first");
    }
    if (last != null && !sawLast) {
      throw lacking(last, "end", "last");
    }
  }

  private static InputException lacking(RecordType type, String verb, String clause) {
    return new InputException(
        "Cannot write a file that does not %s with a record of the type %s, which is marked %s. Each file of the write needs one, from its own rows or from the option %3$sRecord where the format has that. With fileName, all the rows go into one file."
            .formatted(verb, type.name(), clause));
  }
}
