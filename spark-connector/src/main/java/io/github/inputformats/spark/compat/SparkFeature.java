package io.github.inputformats.spark.compat;

import io.github.inputformats.error.InputException;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The features that rely on Spark's internals. On a build of Spark in which one of those is missing
 * or has changed, only its feature is lost, and a message says which.
 */
public enum SparkFeature {
  CACHE_REFRESH("refresh a cached read when its files change; unpersist it and load it again"),
  VIEW_REFRESH("refresh a temporary view; create it again"),
  OVERWRITE_CHECK("check that an overwrite does not read its own target"),
  KEY_REDACTION("hide the keys of stores in a write's plan; give them as the session's settings"),
  PARTITION_FOLDERS(
      "read k=v folders as columns; set recursiveFileLookup=true to read their files"),
  TABLES("serve catalog tables; use load and save"),
  HIDDEN_COLUMNS("give a table or a stream its hidden columns, such as _metadata"),
  PARTITION_CLAUSES("serve PARTITION clauses and the partition commands"),
  STREAMS("read a stream"),
  FUNCTIONS("serve from_record and to_record"),
  DATABASES("read dbinput"),
  OWN_PLANS("run a plan of its own, as for a table, a stream or another commit protocol"),
  COMMAND_LINE("print rows on the command line");

  private static final Logger LOG = LoggerFactory.getLogger(SparkFeature.class);
  private static final Set<String> LOGGED = ConcurrentHashMap.newKeySet();

  /** What is lost without the feature, worded to follow "It cannot" in the message. */
  private final String loss;

  SparkFeature(String loss) {
    this.loss = loss;
  }

  /** Thrown when a Spark internal is missing or has changed. */
  static final class Unavailable extends InputException {
    private static final long serialVersionUID = 1L;

    private Unavailable(String message, @Nullable Throwable cause) {
      super(message, cause);
    }
  }

  /** The error for a build of Spark that lacks this internal. */
  public InputException lacks(String internal, @Nullable Throwable cause) {
    return new Unavailable(
        "This build of Spark %s lacks %s, so spark-inputformats cannot %s."
            .formatted(org.apache.spark.package$.MODULE$.SPARK_VERSION(), internal, loss),
        cause);
  }

  /** Runs work that the user has asked for. If an internal is missing, the error says so. */
  public <T> T require(Supplier<T> work) {
    try {
      return work.get();
    } catch (LinkageError e) {
      throw lacks(Objects.requireNonNullElse(e.getMessage(), e.toString()), e);
    }
  }

  /**
   * Runs optional work beside a query or write. If an internal is missing, the result is empty and
   * a warning is logged once.
   */
  public <T> Optional<T> ifAvailable(Supplier<T> work) {
    try {
      return Optional.of(require(work));
    } catch (Unavailable e) {
      if (LOGGED.add(String.valueOf(e.getMessage()))) {
        LOG.warn("{}", e.getMessage());
      }
      return Optional.empty();
    }
  }

  /**
   * Runs work only if a test says that it concerns our files. The test sees other users' plans too,
   * so a missing internal fails the work but not the test.
   */
  public <T> Optional<T> requireIf(BooleanSupplier concernsUs, Supplier<T> work) {
    return ifAvailable(concernsUs::getAsBoolean).filter(yes -> yes).map(yes -> require(work));
  }

  /** Like {@link #requireIf}, for work with no result. */
  public void runIf(BooleanSupplier concernsUs, Runnable work) {
    requireIf(concernsUs, returningTrue(work));
  }

  /** Like {@link #require}, for work with no result. */
  public void run(Runnable work) {
    require(returningTrue(work));
  }

  /** Like {@link #ifAvailable}, for work with no result. */
  public void runIfAvailable(Runnable work) {
    ifAvailable(returningTrue(work));
  }

  private static Supplier<Boolean> returningTrue(Runnable work) {
    return () -> {
      work.run();
      return true;
    };
  }
}
