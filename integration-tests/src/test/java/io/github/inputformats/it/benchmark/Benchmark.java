package io.github.inputformats.it.benchmark;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.it.MockFileSystem;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;

/** Prints the rows of docs/performance.md. Arguments: the data's directory, then what to run. */
public final class Benchmark {
  /** These land the feed once, and print its seconds. */
  private static final String FIRST_OURS = "land-once";

  private static final String FIRST_COBRIX = "land-once-with-cobrix";

  private final SparkSession spark =
      SparkSession.builder()
          .master("local[2]")
          .config("spark.ui.enabled", "false")
          .config("spark.driver.host", "127.0.0.1")
          .config(
              "spark.sql.warehouse.dir",
              System.getProperty("java.io.tmpdir") + "/benchmark-warehouse")
          .config("spark.hadoop.fs.mock.impl", MockFileSystem.class.getName())
          .config("spark.hadoop." + MockFileSystem.DELAY_MILLIS, 10)
          .config("spark.hadoop.fs.million.impl", MillionFiles.class.getName())
          .getOrCreate();
  private final Data data;
  private final Workloads workloads;
  private final StoreWorkloads store;
  private final Map<String, Supplier<List<Race>>> races = new LinkedHashMap<>();
  private final List<Race.Result> results = new ArrayList<>();

  private Benchmark(Path root) {
    data = new Data(spark, root);
    workloads = new Workloads(spark, data);
    store = new StoreWorkloads(workloads);
    races.putAll(new FeedWorkloads(data).all());
    races.putAll(new FeatureWorkloads(data).all());
    races.putAll(workloads.all());
    races.putAll(new FunctionWorkloads(data).all());
    races.putAll(store.all());
  }

  public static void main(String[] args) throws IOException {
    Benchmark benchmark = new Benchmark(Path.of(args[0]));
    List<String> names =
        args.length > 1
            ? List.of(args).subList(1, args.length)
            : Stream.concat(benchmark.races.keySet().stream(), Stream.of("feed-first")).toList();
    try (SparkSession session = benchmark.spark;
        StoreWorkloads servers = benchmark.store) {
      names.forEach(benchmark::run);
    }
    if (args.length == 1) {
      Files.writeString(
          Path.of(args[0], "performance.svg"),
          Chart.of(benchmark.results.stream().filter(Chart::isOfAPeerForTheJob).toList()));
    }
  }

  private void run(String name) {
    switch (name) {
      case "feed-first" -> firstQuery();
      case FIRST_OURS, FIRST_COBRIX ->
          System.out.println(
              Race.time(new FeedWorkloads(data).landingBy(name.equals(FIRST_COBRIX))::get));
      case "memory" -> memory();
      case "planning" -> planning();
      default ->
          requireNonNull(
                  races.get(name),
                  () -> "The workloads are feed-first, memory, planning and " + races.keySet())
              .get()
              .forEach(this::race);
    }
  }

  private void race(Race race) {
    if (results.isEmpty()) {
      System.out.println(
          "| Workload | Peer | Ours (s) | Peer (s) | Ratio |\n|---|---|---|---|---|");
    }
    results.add(race.run());
    System.out.println(results.get(results.size() - 1));
  }

  /** The landing of the feed as a JVM's first query, with nothing compiled or cached yet. */
  private void firstQuery() {
    if (FeedWorkloads.hasCobrix()) {
      new FeedWorkloads(data).file();
      Race race = new Race("landing the feed as a JVM's first query", "Cobrix", List::of, List::of);
      results.add(new Race.Result(race, inNewJvm(FIRST_OURS), inNewJvm(FIRST_COBRIX)));
      System.out.println(results.get(results.size() - 1));
    }
  }

  private double inNewJvm(String workload) {
    List<String> command =
        new ArrayList<>(List.of(ProcessHandle.current().info().command().orElseThrow()));
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(
        List.of(
            "-cp",
            System.getProperty("java.class.path"),
            Benchmark.class.getName(),
            data.root().toString(),
            workload));
    try (BufferedReader printed =
        new ProcessBuilder(command)
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start()
            .inputReader()) {
      return Double.parseDouble(printed.lines().reduce((earlier, later) -> later).orElseThrow());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Supplier<List<Row>> ticks(long rows) {
    return Workloads.query(
        workloads.read("fixedlength", Data.TICK_OPTIONS, data.ticks(rows)), Workloads.TICK_QUERY);
  }

  private Supplier<List<Row>> lines(long rows) {
    return Workloads.query(
        workloads.read("lines", Map.of(), data.lines(rows)), Workloads.LINE_QUERY);
  }

  private void memory() {
    System.out.printf(
        Locale.ROOT,
        "memory: in a heap of %d MiB, ticks takes %.2f s, lines %.2f s and SequenceFile %.2f s%n",
        Runtime.getRuntime().maxMemory() >> 20,
        Race.alone(ticks(Data.TICKS)::get),
        Race.alone(lines(Data.LINES)::get),
        Race.alone(
            Workloads.query(
                    workloads.read("sequencefile", Map.of(), data.pairs()), Workloads.PAIR_QUERY)
                ::get));
  }

  private void planning() {
    long start = System.nanoTime();
    RDD<InternalRow> planned =
        spark
            .read()
            .format("fixedlength")
            .option("recordLength", 40)
            .load("million://bucket/table")
            .queryExecution()
            .toRdd();
    int tasks = planned.getNumPartitions();
    double seconds = (System.nanoTime() - start) / 1e9;
    System.gc();
    System.out.printf(
        Locale.ROOT,
        "planning: 1,000,000 files become %d tasks in %.1f s, holding %d MiB of a heap of %d MiB%n",
        tasks,
        seconds,
        ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() >> 20,
        Runtime.getRuntime().maxMemory() >> 20);
    java.lang.ref.Reference.reachabilityFence(planned);
  }
}
