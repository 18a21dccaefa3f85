package io.github.inputformats.internal.scan.slice;

/** How much of a file a reader will read. */
public enum Reach {
  NOTHING,
  START,
  ALL
}
