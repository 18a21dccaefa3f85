package io.github.inputformats.spark.scan;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.io.read.Storage;
import io.github.inputformats.internal.option.Redact;
import io.github.inputformats.internal.option.Serialized;
import io.github.inputformats.internal.plan.PackedSplit;
import io.github.inputformats.internal.plan.Workers;
import io.github.inputformats.internal.scan.slice.FileSlice;
import io.github.inputformats.spark.compat.Sessions;
import io.github.inputformats.spark.compat.TaskFailure;
import io.github.inputformats.spark.compat.Tasks;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.SerializableWritable;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.SerializableConfiguration;

/** Runs the reads that planning needs as a Spark job, or on the driver if they are few. */
record ClusterWorkers(SparkSession spark, Storage storage, Redact redact) implements Workers {
  private static final long MOST_BYTES_ON_DRIVER = 16 << 20;
  private static final int MOST_SLICES_ON_DRIVER = 64;
  private static final int TASKS_PER_PROCESSOR = 8;

  @Override
  public <R extends Serializable> List<R> run(List<FileSlice> slices, Class<R> type, Work<R> work) {
    if (slices.size() <= MOST_SLICES_ON_DRIVER
        && slices.stream().mapToLong(FileSlice::length).sum() <= MOST_BYTES_ON_DRIVER) {
      return Workers.local(storage).run(slices, type, work);
    }
    JavaSparkContext context = JavaSparkContext.fromSparkContext(spark.sparkContext());
    Broadcast<SerializableConfiguration> conf =
        context.broadcast(new SerializableConfiguration(storage.conf()));
    List<SerializableWritable<PackedSplit>> sent =
        slices.stream()
            .map(slice -> new SerializableWritable<>(new PackedSplit(List.of(slice))))
            .toList();
    Redact sentRedact = redact;
    // The results travel as text, since Kryo may not know their classes.

    return context
        .parallelize(
            sent, Math.min(slices.size(), TASKS_PER_PROCESSOR * Sessions.parallelism(spark)))
        .map(
            split -> {
              Tasks.watchForCancellation();
              try (Storage own = new Storage(conf.value().value())) {
                return Serialized.encode(work.on(split.value().slices().get(0), own));
              } catch (InputException e) {
                throw new TaskFailure(sentRedact.from(e));
              }
            })
        .collect()
        .stream()
        .map(text -> Serialized.decode(text, type))
        .toList();
  }
}
