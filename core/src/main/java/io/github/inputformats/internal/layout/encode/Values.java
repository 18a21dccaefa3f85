package io.github.inputformats.internal.layout.encode;

import org.jspecify.annotations.Nullable;

/** The members of a row or struct, or the elements of an array. */
public interface Values {
  int size();

  /**
   * A Long, SmallDecimal, BigDecimal, Float, Double, Boolean, value of {@code java.time}, byte
   * array (UTF-8 for text), nested Values, or null.
   */
  @Nullable Object get(int index);

  /** Lends a number that fits a long, or a string, and tells whether it did. It never has to. */
  default boolean lend(int index, LentValue to) {
    return false;
  }
}
