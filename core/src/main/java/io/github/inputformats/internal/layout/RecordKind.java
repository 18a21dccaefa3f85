package io.github.inputformats.internal.layout;

import io.github.inputformats.internal.layout.RecordTree.RecordType;
import java.util.List;

/**
 * Which types of a tree one record is. It is nearly always one, or none.
 *
 * @param types the uppermost first
 * @param isUnknown whether it is of none because its type is a bad value, or is missing
 */
public record RecordKind(
    List<RecordType> types, boolean isUnknown, boolean isFirst, boolean isLast) {
  public static final RecordKind NONE = of(List.of(), false);
  public static final RecordKind UNKNOWN = of(List.of(), true);

  public static RecordKind of(List<RecordType> types, boolean isUnknown) {
    return new RecordKind(
        types,
        isUnknown,
        types.stream().anyMatch(RecordType::isFirst),
        types.stream().anyMatch(RecordType::isLast));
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
