package io.github.inputformats.error;

import io.github.inputformats.internal.redact.StoredValues;
import io.github.inputformats.internal.symptom.Symptom;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A problem that the user can act on. The message gives what is wrong, where, and the remedy.
 *
 * <p>It is unchecked on purpose: under {@code spark.files.ignoreCorruptFiles}, Spark's Hadoop RDD
 * swallows an IOException and drops the rest of the split. PySpark prints an
 * IllegalArgumentException without Java's stack trace.
 */
public class InputException extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  /** How many frames at the top of the stack trace are always kept. */
  private static final int FIRST_FRAMES = 3;

  private static final Pattern FRAMEWORKS =
      Pattern.compile(
          "(java|jdk|scala|py4j|io\\.grpc|org\\.sparkproject|org\\.apache\\.(spark|hadoop)|com\\.google|io\\.github\\.inputformats\\.(internal|spark))\\..*");

  /** The message, in which the user's data is marked. */
  private String marked;

  private boolean hidesCause;

  private transient @Nullable Symptom symptom;

  /** For the library's own use: an error that is yet to be explained. */
  public InputException(Symptom symptom) {
    this(symptom.message(), null);
    this.symptom = symptom;
  }

  public InputException(String message) {
    this(message, null);
  }

  public InputException(String message, @Nullable Throwable cause) {
    super(null, cause);
    // A message that quotes its cause must keep that one's marks.
    marked =
        cause instanceof InputException known
            ? message.replace(known.getMessage(), known.marked)
            : message;
    setStackTrace(super.getStackTrace());
  }

  @Override
  public String getMessage() {
    return StoredValues.shown(marked);
  }

  @Override
  public synchronized @Nullable Throwable getCause() {
    return hidesCause ? null : super.getCause();
  }

  /**
   * For the library's own use: if this error is yet to be explained, gives it the message that this
   * makes.
   */
  public void explain(Function<Symptom, String> explanation) {
    Symptom found = symptom;
    symptom = null;
    if (found != null) {
      marked = explanation.apply(found);
    }
  }

  /** Takes the stored bytes and values out of this error and its causes, as {@code redact} does. */
  public void redact() {
    String hidden = StoredValues.hidden(marked);
    if (getCause() instanceof InputException known) {
      known.redact();
    } else {
      // A cause that is not ours may hold the same values.
      hidesCause |= !hidden.equals(marked);
    }
    marked = hidden;
    symptom = null;
  }

  /**
   * Keeps the first frames and the user's own, since logs and Spark Connect print them all. Spark
   * sets the trace again when it rethrows.
   */
  @Override
  public final void setStackTrace(StackTraceElement[] frames) {
    super.setStackTrace(
        IntStream.range(0, frames.length)
            .filter(
                i -> i < FIRST_FRAMES || !FRAMEWORKS.matcher(frames[i].getClassName()).matches())
            .mapToObj(i -> frames[i])
            .toArray(StackTraceElement[]::new));
  }

  /** The first InputException among {@code failure} and its causes. */
  public static Optional<InputException> behind(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof InputException found) {
        return Optional.of(found);
      }
    }
    return Optional.empty();
  }
}
