package io.github.inputformats.spark.compat;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.error.InputException;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.spark.SparkThrowable;

/**
 * An {@link InputException} in a task, which is its cause. Spark 4 hands an error that has a
 * condition to the user as it is, where it would wrap any other in the failures of the stage and
 * the job.
 */
public final class TaskFailure extends IllegalArgumentException implements SparkThrowable {
  private static final long serialVersionUID = 1L;

  public TaskFailure(InputException cause) {
    super(cause.getMessage(), cause);
    super.setStackTrace(new StackTraceElement[0]);
  }

  /**
   * Spark adds the frames of the action that failed. They go to the cause, which keeps just the
   * user's.
   */
  @Override
  public void setStackTrace(StackTraceElement[] frames) {
    Throwable cause = requireNonNull(getCause());
    cause.setStackTrace(ArrayUtils.addAll(cause.getStackTrace(), frames));
  }

  /** Spark 4 declares this method. */
  public String getCondition() {
    return "INPUTFORMATS_ERROR";
  }

  /** Spark 3.5 declares this one. */
  @Override
  public String getErrorClass() {
    return getCondition();
  }

  /** SQL's code for an error in the data. */
  @Override
  public String getSqlState() {
    return "22000";
  }
}
