package io.github.inputformats.error;

import io.github.inputformats.internal.redact.StoredValues;
import org.jspecify.annotations.Nullable;

/** A file is cut or damaged. {@code ignoreCorruptFiles} skips no other failure. */
public final class CorruptFileException extends InputException {
  private static final long serialVersionUID = 1L;

  private String problem;

  public CorruptFileException(String path, String problem) {
    this(path, problem, null);
  }

  public CorruptFileException(String path, String problem, @Nullable Throwable cause) {
    super(
        path + ": " + problem + " To skip the rest of a damaged file, set ignoreCorruptFiles=true.",
        cause);
    this.problem = problem;
  }

  /** What is wrong, without the file's name. */
  public String problem() {
    return StoredValues.shown(problem);
  }

  @Override
  public void redact() {
    super.redact();
    problem = StoredValues.hidden(problem);
  }
}
