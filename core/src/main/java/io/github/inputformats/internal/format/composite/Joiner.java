package io.github.inputformats.internal.format.composite;

import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/** The rows of a join: a key, then a value or null for each output column. */
interface Joiner {
  /** The next row, in an array that may be reused; null at the end. */
  @Nullable Writable @Nullable [] next();
}
