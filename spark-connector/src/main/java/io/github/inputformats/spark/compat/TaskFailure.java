package io.github.inputformats.spark.compat;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.error.InputException;
import java.util.Map;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.spark.SparkThrowable;
import org.apache.spark.package$;
import org.jspecify.annotations.Nullable;

/**
 * Wraps an {@link InputException} that is thrown in a task. Spark 4 shows a SparkThrowable with an
 * error condition to the user directly, but wraps other errors in those of the stage and the job.
 */
public final class TaskFailure extends IllegalArgumentException implements SparkThrowable {
  private static final long serialVersionUID = 1L;

  public TaskFailure(InputException cause) {
    super(cause.getMessage(), cause);
    super.setStackTrace(new StackTraceElement[0]);
  }

  /**
   * Spark calls this to add the frames of the action that failed. They are passed to the cause,
   * which keeps only its first frames and those of the user's code.
   */
  @Override
  public void setStackTrace(StackTraceElement[] frames) {
    Throwable cause = requireNonNull(getCause());
    cause.setStackTrace(ArrayUtils.addAll(cause.getStackTrace(), frames));
  }

  /** Spark 4 declares this method. */
  public String getCondition() {
    // Spark 4.0 looks a condition up among its own errors, and fails if it is none of them.
    return package$.MODULE$.SPARK_VERSION().startsWith("4.0.")
        ? "USER_RAISED_EXCEPTION"
        : "INPUTFORMATS_ERROR";
  }

  /**
   * Spark 3.5 declares this method in place of {@code getCondition}. It would look any name up
   * among its own errors, and fail.
   */
  @Override
  public @Nullable String getErrorClass() {
    return null;
  }

  /** Under {@code spark.sql.error.messageFormat}, Spark prints these in place of the message. */
  @Override
  public Map<String, String> getMessageParameters() {
    return Map.of("errorMessage", String.valueOf(getMessage()));
  }

  /** Spark 4.1 declares this method. */
  public String getDefaultMessageTemplate() {
    return "<errorMessage>";
  }

  /** SQL's code for an error in the data. */
  @Override
  public String getSqlState() {
    return "22000";
  }
}
