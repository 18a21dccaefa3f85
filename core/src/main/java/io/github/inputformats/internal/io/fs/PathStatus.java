package io.github.inputformats.internal.io.fs;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.io.SourceFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A name in a directory: a file, or a directory, of which only the path counts.
 *
 * @param refusal why it cannot be read; an error only if the read wants it
 */
public record PathStatus(SourceFile file, boolean directory, @Nullable String refusal) {
  static PathStatus ofFile(SourceFile file) {
    return new PathStatus(file, false, null);
  }

  public static PathStatus ofDirectory(String path) {
    return new PathStatus(new SourceFile(path, 0, 0, false, List.of()), true, null);
  }

  /** A broken link, or a file just deleted. Opening it fails, unless ignoreMissingFiles is set. */
  public static PathStatus ofMissing(String path) {
    return ofFile(SourceFile.missing(path));
  }

  PathStatus refused(String reason) {
    return new PathStatus(file, directory, reason);
  }

  /** Returns the file or directory for a read that wants it, and throws if it cannot be read. */
  public SourceFile use() {
    if (refusal != null) {
      throw new InputException(file.path() + " " + refusal);
    }
    return file;
  }
}
