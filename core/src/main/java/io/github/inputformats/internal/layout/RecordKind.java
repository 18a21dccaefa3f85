package io.github.inputformats.internal.layout;

import io.github.inputformats.internal.layout.RecordTree.RecordType;
import java.util.List;

/**
 * Which types of a tree one record is. It is nearly always one, or none.
 *
 * @param types the uppermost first
 * @param isUnknown whether it is of none because its type is a bad value, or is missing
 * @param uppermost the index of the first of the types, or {@link #NO_TYPE}
 * @param leafUnder the parent's type, if the record is just a child with no children of its own;
 *     otherwise {@link RecordTree#NO_PARENT}. Most records are, and need no further look at the
 *     tree
 */
public record RecordKind(
    List<RecordType> types,
    boolean isUnknown,
    boolean isFirst,
    boolean isLast,
    int uppermost,
    int leafUnder) {
  public static final int NO_TYPE = -1;

  public static final RecordKind NONE =
      new RecordKind(List.of(), false, false, false, NO_TYPE, RecordTree.NO_PARENT);
  public static final RecordKind UNKNOWN =
      new RecordKind(List.of(), true, false, false, NO_TYPE, RecordTree.NO_PARENT);

  public static RecordKind of(List<RecordType> types, RecordTree tree) {
    boolean isLeaf = types.size() == 1 && !tree.staysOpen(types.get(0));
    return new RecordKind(
        types,
        false,
        types.stream().anyMatch(RecordType::isFirst),
        types.stream().anyMatch(RecordType::isLast),
        types.get(0).index(),
        isLeaf ? types.get(0).parent() : RecordTree.NO_PARENT);
  }

  public boolean isLeaf() {
    return leafUnder != RecordTree.NO_PARENT;
  }

  public boolean holds(int type) {
    for (int i = 0; i < types.size(); i++) {
      if (types.get(i).index() == type) {
        return true;
      }
    }
    return false;
  }
}
