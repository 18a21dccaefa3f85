package io.github.inputformats.internal.column.match;

/** What is asked of a value. The other comparisons are the negations of these. */
public enum Operator {
  IS_NULL,
  IN,
  /** As IN, but text is compared as it is stored, with its padding. A level-88 name asks this. */
  IN_STORED,
  LESS,
  AT_MOST,
  STARTS_WITH
}
