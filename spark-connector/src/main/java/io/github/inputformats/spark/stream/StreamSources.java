package io.github.inputformats.spark.stream;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.inputformats.spark.compat.DataFrames;
import io.github.inputformats.spark.compat.FileSystemLease;
import io.github.inputformats.spark.compat.Plans;
import io.github.inputformats.spark.compat.SparkFeature;
import io.github.inputformats.spark.compat.SparkMethod;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.commons.collections4.map.AbstractReferenceMap.ReferenceStrength;
import org.apache.commons.collections4.map.ReferenceIdentityMap;
import org.apache.spark.paths.SparkPath;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.util.CaseInsensitiveMap;
import org.apache.spark.sql.connector.read.streaming.SupportsTriggerAvailableNow;
import org.apache.spark.sql.execution.datasources.DataSource;
import org.apache.spark.sql.execution.datasources.LogicalRelation$;
import org.apache.spark.sql.execution.streaming.Offset;
import org.apache.spark.sql.execution.streaming.Source;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Wraps Spark's FileStreamSource, whose package differs between releases. */
final class StreamSources {
  /**
   * The columns that each stream had at load, by its options map and given schema. Spark does not
   * pass them when the stream starts, and by then the folder may give different ones. Maps are
   * compared by identity, since two loads may have equal options. An entry goes when its map is
   * garbage-collected.
   */
  private static final Map<Object, Map<Object, StructType>> PROMISED =
      Collections.synchronizedMap(
          new ReferenceIdentityMap<>(ReferenceStrength.WEAK, ReferenceStrength.HARD));

  private static final ObjectMapper JSON = new ObjectMapper();

  private StreamSources() {}

  static void promise(Object options, Object givenSchema, StructType columns) {
    keys(options)
        .forEach(
            key ->
                PROMISED
                    .computeIfAbsent(key, any -> new ConcurrentHashMap<>())
                    .put(givenSchema, columns));
  }

  static Optional<StructType> promised(Object options, Object givenSchema) {
    return keys(options)
        .flatMap(key -> Stream.ofNullable(PROMISED.getOrDefault(key, Map.of()).get(givenSchema)))
        .findFirst();
  }

  /**
   * The keys for a stream's columns: the options wrapper and the map inside it. The wrapper is
   * unique to a load, but only the inner map survives if Spark copies the load.
   */
  private static Stream<Object> keys(Object options) {
    return options instanceof CaseInsensitiveMap<?> wrapper
        ? Stream.of(wrapper, wrapper.originalMap())
        : Stream.of(options);
  }

  static Source open(SparkSession spark, StreamProvider.FileStream stream, String metadataPath) {
    FileSystemLease lease = stream.lendFileSystems();
    boolean opened = false;
    try {
      LogicalPlan plan =
          spark
              .readStream()
              .format("binaryFile")
              .schema("path string")
              .options(lease.settings())
              .options(stream.discoveryOptions())
              .load(stream.glob())
              .queryExecution()
              .analyzed();
      Source files = Plans.find(plan, DataSource.class).get(0).createSource(metadataPath);
      opened = true;
      return (Source)
          Proxy.newProxyInstance(
              Source.class.getClassLoader(),
              new Class<?>[] {Source.class, SupportsTriggerAvailableNow.class},
              new Wrapper(spark, stream, files, lease));
    } finally {
      if (!opened) {
        lease.close();
      }
    }
  }

  private record Wrapper(
      SparkSession spark, StreamProvider.FileStream stream, Source files, FileSystemLease lease)
      implements InvocationHandler {
    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object[] arguments)
        throws Throwable {
      try {
        return switch (method.getName()) {
          case "schema" -> stream.schema();
          case "getBatch" -> batch((scala.Option<?>) arguments[0], arguments[1]);
          case "latestOffset" -> {
            stream.refuseHiddenData();
            yield method.invoke(files, arguments);
          }
          case "stop" -> {
            try (lease) {
              files.stop();
            }
            yield null;
          }
          case "equals" -> proxy == arguments[0];
          case "hashCode" -> System.identityHashCode(proxy);
          default -> method.invoke(files, arguments);
        };
      } catch (InvocationTargetException e) {
        throw e.getCause();
      }
    }

    /**
     * Builds a batch from the files in the source's log. Spark's own batch would list them again,
     * and silently drop any that is gone.
     */
    private Dataset<Row> batch(scala.Option<?> start, Object end) throws JsonProcessingException {
      long first = start.isDefined() ? logOffset(start.get()) + 1 : 0;
      Object[] logged =
          (Object[])
              SparkMethod.LOGGED_BATCHES.call(
                  SparkMethod.FILE_LOG.call(files),
                  scala.Option.apply(first),
                  scala.Option.apply(logOffset(end)));
      List<String> paths =
          Arrays.stream(logged)
              .flatMap(batch -> Arrays.stream((Object[]) ((Tuple2<?, ?>) batch)._2()))
              .map(entry -> ((SparkPath) SparkMethod.LOGGED_PATH.call(entry)).toPath().toString())
              .toList();
      return DataFrames.ofPlan(spark, LogicalRelation$.MODULE$.apply(stream.batch(paths), true));
    }

    /** An offset is JSON, whether it comes from the source or from a checkpoint. */
    private static long logOffset(Object offset) throws JsonProcessingException {
      String json = ((Offset) offset).json();
      JsonNode number = JSON.readTree(json).path("logOffset");
      if (!number.isIntegralNumber()) {
        throw SparkFeature.STREAMS.lacks("a logOffset in its file source's offset " + json, null);
      }
      return number.asLong();
    }
  }
}
