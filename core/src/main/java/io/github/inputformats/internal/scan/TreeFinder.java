package io.github.inputformats.internal.scan;

import org.jspecify.annotations.Nullable;

/** Tells a reader where each record stands in its file's tree of record types. */
public interface TreeFinder {
  /** Where a record stands. */
  enum Standing {
    /** A blank line, which is no record. */
    BLANK,
    /** A record that may depend on those before it. */
    INSIDE,
    /** A record at which a task can start, since no row from it on needs one before it. */
    START,
    /** A record of the type that has {@code first}. Only the file's first task starts there. */
    FIRST,
    /** A record of the type that has {@code last}. A task can start there too. */
    LAST;

    public boolean starts() {
      return this == START || this == LAST;
    }
  }

  /**
   * What a tree asks of a reader.
   *
   * @param first the name of the type that has that clause; null if none has, as for {@code last}
   * @param prefixBytes how many bytes before a record's start its fields read
   * @param mostTreeBytes the limit on a tree, if each block must hold whole ones; otherwise 0
   */
  record Demands(
      @Nullable String first, @Nullable String last, int prefixBytes, int mostTreeBytes) {
    public boolean needsEveryRecord() {
      return first != null || last != null || mostTreeBytes > 0;
    }
  }

  Demands demands();

  /** The memory to nest a record of the last block, which has this many bytes. */
  long memoryOf(int record, int bytes);

  /** The standing of each record of a block. The array is reused, and may be longer. */
  Standing[] standings(RecordBlock block);
}
