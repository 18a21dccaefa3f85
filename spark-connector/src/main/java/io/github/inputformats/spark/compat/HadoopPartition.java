package io.github.inputformats.spark.compat;

import io.github.inputformats.internal.plan.PlannedInputFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.spark.Partition;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.rdd.InputFileBlockHolder;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.read.InputPartition;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** One partition of a Hadoop RDD, with the RDD, as a V2 partition. Every read runs through one. */
public final class HadoopPartition<V> implements InputPartition {
  private static final long serialVersionUID = 1L;

  /**
   * A dummy path for {@code newAPIHadoopFile}, which would split a real one at commas and expand
   * its globs. The splits name the real files.
   */
  private static final String UNUSED_PATH = "file:///";

  private final RDD<? extends Tuple2<?, V>> rdd;
  private final Partition partition;
  private final String[] hosts;

  private HadoopPartition(RDD<? extends Tuple2<?, V>> rdd, Partition partition, String[] hosts) {
    this.rdd = rdd;
    this.partition = partition;
    this.hosts = hosts;
  }

  /**
   * Makes a partition for each split. The RDD comes from {@code newAPIHadoopFile} if the input has
   * files, and otherwise from {@code newAPIHadoopRDD}.
   */
  public static <V, F extends PlannedInputFormat<V>> List<HadoopPartition<V>> of(
      SparkSession spark,
      Configuration conf,
      boolean hasFiles,
      Class<F> format,
      Class<V> values,
      List<? extends InputSplit> splits) {
    JavaSparkContext context = JavaSparkContext.fromSparkContext(spark.sparkContext());
    Configuration plain = withoutSources(conf);
    return hasFiles
        ? of(
            context.newAPIHadoopFile(UNUSED_PATH, format, NullWritable.class, values, plain).rdd(),
            splits)
        : of(context.newAPIHadoopRDD(plain, format, NullWritable.class, values).rdd(), splits);
  }

  /**
   * A copy of the settings, without the name of the file that each came from. Hadoop would gzip
   * those names one by one for the broadcast, which costs more than planning a small query.
   */
  private static Configuration withoutSources(Configuration conf) {
    Configuration plain = new Configuration(false);
    plain.addResource(conf);
    plain.setClassLoader(conf.getClassLoader());
    return plain;
  }

  private static <K, V> List<HadoopPartition<V>> of(
      RDD<Tuple2<K, V>> rdd, List<? extends InputSplit> splits) {
    Partition[] partitions = PlannedInputFormat.withSplits(splits, rdd::partitions);
    if (partitions.length != splits.size()) {
      throw new IllegalStateException(
          "Spark made " + partitions.length + " partitions of " + splits.size() + " splits");
    }
    List<HadoopPartition<V>> wrapped = new ArrayList<>();
    for (int i = 0; i < partitions.length; i++) {
      try {
        wrapped.add(new HadoopPartition<>(rdd, partitions[i], splits.get(i).getLocations()));
      } catch (IOException | InterruptedException e) {
        throw new IllegalStateException("Our splits know their hosts without asking", e);
      }
    }
    return wrapped;
  }

  @Override
  public String[] preferredLocations() {
    return hosts.clone();
  }

  /** Supplies the partition's values, then null. The reader closes at the end or with the task. */
  public Supplier<@Nullable V> values() {
    Tasks.watchForCancellation();
    return new Supplier<>() {
      private final TaskContext task = TaskContext.get();
      private scala.collection.@Nullable Iterator<? extends Tuple2<?, V>> records;

      @Override
      public @Nullable V get() {
        // The RDD starts at the first read. Started earlier, its bytes would be missing from Spark
        // 3.5's input metrics.
        if (records == null) {
          records = rdd.iterator(partition, task);
        }
        if (!records.hasNext()) {
          return null;
        }
        V value = records.next()._2();
        // NewHadoopRDD counts each block as a record. That is undone, since the scan counts the
        // rows.
        task.taskMetrics().inputMetrics().incRecordsRead(-1);
        return value;
      }
    };
  }

  /** Sets what {@code input_file_name()} returns for the rows that follow. */
  public static void setInputFile(String uri, long start, long length) {
    InputFileBlockHolder.set(uri, start, length);
  }
}
