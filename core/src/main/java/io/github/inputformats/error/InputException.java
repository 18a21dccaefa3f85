package io.github.inputformats.error;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A problem that the user can act on. The message gives what is wrong, where, and the remedy.
 *
 * <p>It is unchecked on purpose: under {@code spark.files.ignoreCorruptFiles}, Spark's Hadoop RDD
 * swallows an IOException and drops the rest of the split.
 */
public class InputException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public InputException(String message) {
    super(message);
  }

  public InputException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  /** The first of these exceptions among the causes of {@code failure}, itself included. */
  public static Optional<InputException> behind(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof InputException found) {
        return Optional.of(found);
      }
    }
    return Optional.empty();
  }
}
