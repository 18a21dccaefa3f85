package io.github.inputformats.model;

/** A drawn field, with the clauses that say when and where it is stored. */
public final class Member {
  /** What other fields use it for. Its samples are chosen to suit. */
  enum Use {
    VALUE,
    COUNT,
    SUBJECT
  }

  final String name;
  final Node node;
  Use use = Use.VALUE;
  When when;
  boolean only;
  boolean skip;

  /** Whether it is skipped by having no name: as {@code _}, or as FILLER. */
  boolean isFiller;

  boolean notNull;

  /** Its place in the tree of record types; null if it is no type of that tree. */
  DrawnTree.Type role;

  /**
   * The first of the alternatives whose bytes it shares; null if it follows the field before it.
   */
  String redefines;

  /** Whether a copybook gives it as level 49, and so needs no clause for its limit. */
  boolean isVarchar;

  Member(String name, Node node) {
    this.name = name;
    this.node = node;
  }
}
