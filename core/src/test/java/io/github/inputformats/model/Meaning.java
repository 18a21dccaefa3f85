package io.github.inputformats.model;

import java.util.Map;
import java.util.Set;

/**
 * What the model makes of a record.
 *
 * @param row the columns, in which each single value is as it prints; it counts only if good
 * @param counts the names of the columns that count others
 * @param hasKnownType false if the record takes none of some alternatives
 * @param type its type in the tree; empty if it has none
 * @param hasNullCount whether some field is null because its count is
 */
public record Meaning(
    Verdict verdict,
    Map<String, Object> row,
    Set<String> counts,
    boolean hasKnownType,
    String type,
    boolean hasNullCount) {
  /** Whether a record is bad. */
  public enum Verdict {
    GOOD,
    /** A value is bad, which only a read that decodes it need notice. */
    BAD_VALUE,
    /** Every read must notice, whatever it selects. */
    BAD_SHAPE,
    /** The record holds bytes for which the model has no sample. */
    UNKNOWN
  }
}
