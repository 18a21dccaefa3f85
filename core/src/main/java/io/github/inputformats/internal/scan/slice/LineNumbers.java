package io.github.inputformats.internal.scan.slice;

import io.github.inputformats.error.CorruptFileException;
import io.github.inputformats.internal.io.SourceFile;
import java.io.Serializable;

/**
 * What a count of a file's lines found at the start of a slice, and at the start of the next one.
 * The slice's reader checks the latter. If it were wrong, lines would be lost or doubled.
 *
 * @param atStart the number of the first line that starts in the slice
 * @param nextStart the offset at which the next slice starts
 * @param atNextStart the number of the first line from there on
 */
public record LineNumbers(long atStart, long nextStart, long atNextStart) implements Serializable {
  public static final LineNumbers UNCOUNTED = new LineNumbers(0, 0, 0);

  /** The error for a file that has changed since its lines were counted. */
  public static CorruptFileException outdated(SourceFile file) {
    return new CorruptFileException(
        file.path(),
        "its lines are not where they were when they were counted. Load the path again.");
  }
}
