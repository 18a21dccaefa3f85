package io.github.inputformats.internal.layout;

/** The order of a number's bytes. */
public enum Endian {
  BIG,
  LITTLE
}
