package io.github.inputformats.model;

import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** The type of a drawn field. Nothing in this package uses the product's code. */
public sealed interface Node {
  /** Stands for a value that is bad. */
  String BAD = "<bad>";

  /** Stands for a null that a {@code null} clause gives. */
  String NULL_BY_CLAUSE = "<null by clause>";

  /** Stands for any other null, as of a blank number. */
  String BLANK = "<blank>";

  /** What a leaf's bytes are. */
  enum Storage {
    /** Characters, which the record's end may cut. */
    TEXT,
    /** Characters that must all be there. */
    DIGITS,
    BINARY,
    /** Text of its own encoding or padding, which has no place in a line. */
    BINARY_TEXT
  }

  /**
   * A single value.
   *
   * @param type as a layout or a copybook writes it
   * @param clauses those that follow an array's brackets, or go into the option clauses
   * @param samples from stored characters, or for a binary type from hex, to the value as printed
   * @param ofText the value of any trimmed text; null if only the samples are known
   */
  record Leaf(
      String type,
      String clauses,
      int width,
      Storage storage,
      Map<String, String> samples,
      UnaryOperator<String> ofText)
      implements Node {
    boolean isTextual() {
      return storage == Storage.TEXT || storage == Storage.DIGITS;
    }

    boolean expects() {
      return clauses.contains("expect");
    }
  }

  /** A struct, whose first member is always there. */
  record Struct(List<Member> members) implements Node {}

  /**
   * An array, or with no element, text or bytes.
   *
   * @param most the largest size; {@link #ANY} if only its count or the record's end says
   * @param counter the name of its count; null if it is always full, or takes the rest
   * @param compact whether only the part in use is stored
   */
  record Sized(Node element, boolean isText, int most, String counter, boolean compact)
      implements Node {
    static final int ANY = Integer.MAX_VALUE;

    boolean takesRest() {
      return counter == null && compact;
    }
  }

  /** The largest width in bytes, or -1 if it has none. */
  default int fullWidth() {
    if (this instanceof Sized sized) {
      int each = sized.element() == null ? 1 : sized.element().fullWidth();
      return sized.most() == Sized.ANY || each < 0 ? -1 : sized.most() * each;
    }
    if (this instanceof Leaf leaf) {
      return leaf.width();
    }
    int start = 0;
    int end = 0;
    for (Member member : ((Struct) this).members()) {
      if (member.node.fullWidth() < 0) {
        return -1;
      }
      start = member.redefines == null ? end : start;
      end = Math.max(end, start + member.node.fullWidth());
    }
    return end;
  }

  /** Whether its size differs from record to record. */
  default boolean varies() {
    if (this instanceof Sized sized) {
      return sized.compact() || (sized.element() != null && sized.element().varies());
    }
    return this instanceof Struct struct
        && struct.members().stream().anyMatch(member -> member.only || member.node.varies());
  }
}
