package io.github.inputformats.spark.scan;

import io.github.inputformats.internal.io.Storage;
import io.github.inputformats.internal.plan.PackedSplit;
import io.github.inputformats.internal.plan.Workers;
import io.github.inputformats.internal.scan.FileSlice;
import io.github.inputformats.spark.compat.Sessions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.util.List;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.spark.SerializableWritable;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.SerializableConfiguration;

/** Runs a plan's reading as a Spark job, unless it is so little that the driver is quicker. */
record ClusterWorkers(SparkSession spark, Storage storage) implements Workers {
  private static final long MOST_BYTES_ON_DRIVER = 16 << 20;
  private static final int MOST_SLICES_ON_DRIVER = 64;
  private static final int TASKS_PER_PROCESSOR = 8;

  @Override
  public <R extends Serializable> List<R> run(List<FileSlice> slices, Work<R> work) {
    if (slices.size() <= MOST_SLICES_ON_DRIVER
        && slices.stream().mapToLong(FileSlice::length).sum() <= MOST_BYTES_ON_DRIVER) {
      return Workers.local(storage).run(slices, work);
    }
    JavaSparkContext context = JavaSparkContext.fromSparkContext(spark.sparkContext());
    Broadcast<SerializableConfiguration> conf =
        context.broadcast(new SerializableConfiguration(storage.conf()));
    List<SerializableWritable<PackedSplit>> sent =
        slices.stream()
            .map(slice -> new SerializableWritable<>(new PackedSplit(List.of(slice))))
            .toList();
    // The results travel as Java-serialized bytes, since Kryo may not know them and cannot make
    // records.
    return context
        .parallelize(
            sent, Math.min(slices.size(), TASKS_PER_PROCESSOR * Sessions.parallelism(spark)))
        .map(
            split -> {
              try (Storage own = new Storage(conf.value().value())) {
                return SerializationUtils.serialize(work.on(split.value().slices().get(0), own));
              }
            })
        .collect()
        .stream()
        .map(ClusterWorkers::<R>restore)
        .toList();
  }

  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // The bytes are those of an R.
  private static <R> R restore(byte[] serialized) {
    // This stream is opened here, so that it finds classes with this jar's loader.
    try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(serialized))) {
      return (R) in.readObject();
    } catch (IOException | ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }
}
