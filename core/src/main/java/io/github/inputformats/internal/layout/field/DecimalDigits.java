package io.github.inputformats.internal.layout.field;

import java.math.BigInteger;

/** A number that is stored as decimal digits. */
sealed interface DecimalDigits extends ExactNumber permits Display, Packed {
  int digits();

  @Override
  default double largestStored() {
    return Math.pow(10, digits());
  }

  @Override
  default boolean mayHold(BigInteger unscaled) {
    return unscaled.abs().toString().length() <= digits() - Math.min(0, scale());
  }
}
