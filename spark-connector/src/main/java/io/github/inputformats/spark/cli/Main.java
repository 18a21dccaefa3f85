package io.github.inputformats.spark.cli;

import io.github.inputformats.error.InputException;
import java.io.PrintStream;
import java.util.List;
import java.util.function.Supplier;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.config.Configurator;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkException;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.SparkSession;

/** The jar's main class, for {@code spark-submit} and {@code bin/inputformats}. */
public final class Main {
  private static final int FAILED = 1;
  private static final int NO_COMMAND = 2;

  private Main() {}

  public static void main(String[] args) {
    boolean verbose = List.of(args).contains("--verbose");
    Configurator.setRootLevel(verbose ? Level.INFO : Level.OFF);
    int status = run(args, System.out, System.err, () -> start(verbose));
    scala.Option<SparkSession> started = SparkSession.getDefaultSession();
    if (started.isDefined()) {
      started.get().stop();
    }
    // Exiting with 0 would make YARN take a finished job for a failed one.
    if (status != 0) {
      System.exit(status);
    }
  }

  /** Runs a command line on a session of the caller's, and returns the exit status. */
  public static int run(
      String[] args, PrintStream out, PrintStream err, Supplier<SparkSession> spark) {
    try {
      Arguments arguments = Arguments.parse(args);
      boolean asksForHelp = arguments.flags().contains("help");
      if (asksForHelp || arguments.words().isEmpty()) {
        (asksForHelp ? out : err).print(Help.text(arguments.words()));
        return asksForHelp ? 0 : NO_COMMAND;
      }
      new Commands(arguments, out, spark).run();
      return 0;
    } catch (Exception e) {
      if (List.of(args).contains("--verbose")) {
        e.printStackTrace(err);
      }
      err.println("error: " + message(e));
      return FAILED;
    }
  }

  private static String message(Exception failure) {
    Throwable cause = failure;
    while (cause instanceof SparkException && cause.getCause() != null) {
      cause = cause.getCause();
    }
    String sparks = cause + " (--verbose shows more)";
    if (cause instanceof AnalysisException mistake) {
      sparks = mistake.getSimpleMessage();
    } else if (cause instanceof SparkThrowable) {
      sparks = String.valueOf(cause.getMessage());
    }
    return InputException.behind(failure).map(Throwable::getMessage).orElse(sparks);
  }

  private static SparkSession start(boolean verbose) {
    SparkConf conf = new SparkConf().setIfMissing("spark.app.name", "inputformats");
    if (!conf.contains("spark.master")) {
      conf.setMaster("local[*]")
          .set("spark.ui.enabled", "false")
          .set("spark.driver.host", "127.0.0.1");
    }
    conf.setIfMissing("spark.log.level", verbose ? "INFO" : "OFF");
    return SparkSession.builder().config(conf).getOrCreate();
  }
}
