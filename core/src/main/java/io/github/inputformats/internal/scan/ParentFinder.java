package io.github.inputformats.internal.scan;

/**
 * Finds the records at which a task can start, since no row after one takes a value from before it.
 */
public interface ParentFinder {
  /** The index of the block's first such record, or the block's record count if it has none. */
  int firstOutermost(RecordBlock block);
}
