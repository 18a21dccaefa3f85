package io.github.inputformats.internal.layout.decode;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.symptom.Symptom;

/** A value that is not what its field says. */
public final class BadValueException extends InputException {
  private static final long serialVersionUID = 1L;

  private final String problem;

  BadValueException(String path, String problem, String hint, String lastResort) {
    super(new Symptom(path, problem, hint, lastResort));
    this.problem = problem;
  }

  /** The field, its place and its bytes, as a sentence for another error to quote. */
  public String problem() {
    return problem;
  }
}
