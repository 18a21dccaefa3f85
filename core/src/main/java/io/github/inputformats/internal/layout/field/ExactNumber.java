package io.github.inputformats.internal.layout.field;

import java.math.BigInteger;

/** A number that is stored exactly: an integer, or a decimal with a fixed number of places. */
public sealed interface ExactNumber extends FieldType permits BinaryInteger, Bits, DecimalDigits {
  /** The number of implied decimal places. A negative scale multiplies by a power of ten. */
  int scale();

  ExactNumber withScale(int other);

  /** A bound on the absolute value of the stored digits or bits. */
  double largestStored();

  /** Whether its column may hold these digits. It is false only if they surely do not fit. */
  boolean mayHold(BigInteger unscaled);
}
