package io.github.inputformats.internal.format.inputformat;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.message.Secrets;
import io.github.inputformats.internal.plan.ValueSplit;
import io.github.inputformats.internal.redact.StoredValues;
import io.github.inputformats.internal.scan.task.Feed;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads one split of the user's InputFormat. It throws only unchecked exceptions, since Spark may
 * swallow an IOException.
 */
public final class ForeignRecords implements Feed<ForeignRecords> {
  private static final Logger LOG = LoggerFactory.getLogger(ForeignRecords.class);

  private final String className;
  private final Object split;
  private final Optional<FileSplit> file;
  private final Api.UserReader records;
  private @Nullable Pair pair;
  private long count;

  public ForeignRecords(
      String className, InputSplit wrapped, Configuration conf, TaskAttemptID attempt) {
    this.className = className;
    // The configuration is copied, since tasks share the original and many formats change it.
    JobConf job = new JobConf(conf);
    job.setClassLoader(Thread.currentThread().getContextClassLoader());
    Api api = Api.of(className, job);
    Object restored = "a split";
    try {
      restored = ValueSplit.valueOf(wrapped, ForeignSplit.class).restore(job);
      records = api.open(restored, job, attempt);
    } catch (IOException | InterruptedException | RuntimeException e) {
      throw failure(className + " could not open " + restored, e);
    }
    split = restored;
    file = api.fileOf(split);
  }

  static InputException failure(String what, Exception cause) {
    if (cause instanceof InputException known) {
      return known;
    }
    if (cause instanceof InterruptedException) {
      Thread.currentThread().interrupt();
    }
    return new InputException(Secrets.hide(what + ": " + StoredValues.markMessage(cause)), cause);
  }

  /** Moves to the next record and returns this reader, or null at the end. */
  @Override
  public @Nullable ForeignRecords next() {
    try {
      pair = records.next();
    } catch (IOException | InterruptedException | RuntimeException e) {
      throw failure(className + " failed after " + count + " records of " + split, e);
    }
    count++;
    return pair == null ? null : this;
  }

  public Pair pair() {
    return requireNonNull(pair);
  }

  /** The split as a FileSplit, or empty if it is another kind of split. */
  public Optional<FileSplit> file() {
    return file;
  }

  /** The current record's number and split, for messages. */
  public String place() {
    return "record " + count + " of " + split;
  }

  @Override
  public void close() {
    IOUtils.cleanupWithLogger(LOG, records);
  }
}
