package io.github.inputformats.error;

import io.github.inputformats.internal.redact.StoredValues;
import io.github.inputformats.internal.symptom.Symptom;
import org.jspecify.annotations.Nullable;

/** A file is cut or damaged. {@code ignoreCorruptFiles} skips no other failure. */
public final class CorruptFileException extends InputException {
  private static final long serialVersionUID = 1L;

  private static final String SKIPPING =
      "To leave out the rest of a damaged file, set ignoreCorruptFiles=true.";

  private String problem;

  /** For the library's own use: damage that may only be a sign of wrong options. */
  public CorruptFileException(Symptom symptom) {
    super(symptom);
    problem = symptom.problem();
  }

  /** For the library's own use: such damage, for which the last resort is to skip the file. */
  public static CorruptFileException orMisread(String path, String problem) {
    return new CorruptFileException(new Symptom(path, problem, "", SKIPPING));
  }

  public CorruptFileException(String path, String problem) {
    this(path, problem, null);
  }

  public CorruptFileException(String path, String problem, @Nullable Throwable cause) {
    super(path + ": " + problem + " " + SKIPPING, cause);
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
