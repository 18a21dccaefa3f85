package io.github.inputformats.internal.layout.dtype;

import java.util.List;
import java.util.OptionalLong;

/** A dtype, however it was spelled. */
sealed interface Descr {
  /**
   * One value.
   *
   * @param code as in {@code <f4}
   * @param isNamed whether it was a name such as {@code float32}, which cannot state a byte order
   */
  record Simple(String code, boolean isNamed) implements Descr {}

  record Array(Descr element, List<Long> shape) implements Descr {}

  /**
   * A structured dtype.
   *
   * @param isAligned whether it is padded as under numpy's {@code align=True}
   */
  record Struct(List<Member> members, OptionalLong itemSize, boolean isAligned) implements Descr {}

  /** A field. One with no offset follows the field before it. */
  record Member(String name, Descr type, OptionalLong offset) {}
}
