package io.github.inputformats.internal.layout.encode.value;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The members of a row or struct, or the elements of an array. */
public interface Values {
  int size();

  boolean isNull(int index);

  void read(int index, Value into);

  /** The values at these positions. */
  default Values only(int[] positions) {
    Values all = this;
    return new Values() {
      @Override
      public int size() {
        return positions.length;
      }

      @Override
      public boolean isNull(int index) {
        return all.isNull(positions[index]);
      }

      @Override
      public void read(int index, Value into) {
        all.read(positions[index], into);
      }
    };
  }

  /**
   * Plain Java objects, as {@code Column.value} gives them. A struct is a list of its members, or a
   * map of them in order.
   */
  static Values of(List<?> values) {
    return new Values() {
      @Override
      public int size() {
        return values.size();
      }

      @Override
      public boolean isNull(int index) {
        return values.get(index) == null;
      }

      @Override
      public void read(int index, Value into) {
        Object value = values.get(index);
        if (value instanceof Map<?, ?> members) {
          into.setParts(of(new ArrayList<>(members.values())));
        } else if (value instanceof List<?> elements) {
          into.setParts(of(elements));
        } else {
          into.set(value);
        }
      }
    };
  }
}
