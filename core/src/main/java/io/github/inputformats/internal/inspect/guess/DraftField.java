package io.github.inputformats.internal.inspect.guess;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;

/** A field of a guessed layout, with its type as a layout spells it. */
record DraftField(String type, int width) {
  /** A run of at least this many binary numbers of one type is written as an array. */
  private static final int SHORTEST_ARRAY = 8;

  /** The width of a binary number, from the bits in its name, as in int32. */
  static int bytesOf(String type) {
    return Integer.parseInt(type.replaceAll("\\D", "")) / Byte.SIZE;
  }

  boolean isBinaryNumber() {
    return !type.contains("(");
  }

  /** The fields as a layout spells them, each named after its offset. */
  static List<String> layout(NavigableMap<Integer, DraftField> fields) {
    List<String> parts = new ArrayList<>();
    for (Integer at = fields.firstKey(); at != null; ) {
      DraftField field = requireNonNull(fields.get(at));
      int run = 1;
      while (field.isBinaryNumber() && field.equals(fields.get(at + run * field.width))) {
        run++;
      }
      boolean isArray = run >= SHORTEST_ARRAY;
      parts.add("f" + at + " " + field.type + (isArray ? "[" + run + "]" : ""));
      at = fields.ceilingKey(at + (isArray ? run : 1) * field.width);
    }
    return parts;
  }
}
