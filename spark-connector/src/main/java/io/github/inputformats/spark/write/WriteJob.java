package io.github.inputformats.spark.write;

import io.github.inputformats.error.InputException;
import io.github.inputformats.spark.compat.Sessions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitterFactory;
import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitterFactory;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;

/** Rows, and all that Spark's file writer needs for them but the path and the mode. */
record WriteJob(
    Dataset<Row> rows, String format, Map<String, String> options, List<String> partitionColumns) {
  private static final String PROTOCOL = "spark.sql.sources.commitProtocolClass";
  private static final String DEFAULT_PROTOCOL =
      "org.apache.spark.sql.execution.datasources.SQLHadoopMapReduceCommitProtocol";
  private static final String COMMITTER = "spark.sql.sources.outputCommitterClass";

  WriteJob with(Map<String, String> more) {
    Map<String, String> all = new HashMap<>(options);
    all.putAll(more);
    return new WriteJob(rows, format, all, partitionColumns);
  }

  /** Whether the user has chosen how files are committed, as for one of S3A's committers. */
  boolean hasUsersCommitter() {
    SparkSession spark = rows.sparkSession();
    return !spark.conf().get(PROTOCOL).equals(DEFAULT_PROTOCOL)
        || options.containsKey(COMMITTER)
        || Sessions.hadoopConf(spark).get(COMMITTER) != null;
  }

  /**
   * The same job with this committer. It also selects Spark's default commit protocol, since
   * another protocol may ignore the committer.
   */
  WriteJob committedBy(Class<? extends FileOutputCommitter> committer) {
    return new WriteJob(
            Sessions.withSetting(rows, PROTOCOL, DEFAULT_PROTOCOL),
            format,
            options,
            partitionColumns)
        .with(
            Map.of(
                COMMITTER,
                committer.getName(),
                // Spark creates the store's default committer before it switches to ours, so that
                // default is set to Hadoop's plain one.
                PathOutputCommitterFactory.COMMITTER_FACTORY_CLASS,
                FileOutputCommitterFactory.class.getName()));
  }

  /**
   * Runs the job. Hadoop's committer publishes all task output under the {@code attempt} number,
   * even a dead job's, so a write into a shared folder needs a fresh number.
   */
  void run(SaveMode mode, Path path, int attempt) {
    try {
      save(mode, path, attempt);
    } catch (Exception e) {
      // Spark wraps a writer's error in one of its own, which Python prints with hundreds of
      // frames.
      InputException.behind(e)
          .ifPresent(
              own -> {
                throw own;
              });
      throw e;
    }
  }

  private void save(SaveMode mode, Path path, int attempt) {
    rows.write()
        .format(format)
        .options(options)
        .option(MRJobConfig.APPLICATION_ATTEMPT_ID, attempt)
        // Version 2 would publish each task's files as soon as that task ends.
        .option(FileOutputCommitter.FILEOUTPUTCOMMITTER_ALGORITHM_VERSION, 1)
        .partitionBy(partitionColumns.toArray(String[]::new))
        .mode(mode)
        .save(path.toString());
  }
}
