package io.github.inputformats.it.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.apache.spark.sql.functions.col;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.inputformats.spark.cli.Main;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.Assertions;

/** The other ways in and out, each beside its plain counterpart, on 200 MB and on 2 MB. */
record InterfaceWorkloads(Data data) {
  private static final String AVRO =
      """
      {"type": "record", "name": "r", "fields": [{"name": "id", "type": "int"}, {"name": "name", "type": "string"}, {"name": "city", "type": "string"},
      {"name": "amount", "type": {"type": "bytes", "logicalType": "decimal", "precision": 11, "scale": 2}},
      {"name": "rate", "type": {"type": "bytes", "logicalType": "decimal", "precision": 7, "scale": 4}}, {"name": "qty", "type": "int"}, {"name": "code", "type": "string"}]}""";

  private static final Column RECORD_OPTIONS =
      functions.map(
          Data.MAINFRAME_OPTIONS.entrySet().stream()
              .flatMap(
                  option ->
                      Stream.of(functions.lit(option.getKey()), functions.lit(option.getValue())))
              .toArray(Column[]::new));

  Map<String, Supplier<List<Race>>> all() {
    Map<String, Supplier<List<Race>>> all = new LinkedHashMap<>();
    all.put("functions", () -> Stream.of(2_500_000, 25_000).flatMap(this::functions).toList());
    all.put("errors", () -> bothSizes(this::errors));
    all.put("errors-everywhere", () -> List.of(errorsEverywhere()));
    all.put("partner", () -> bothSizes(this::partner));
    all.put("stream", () -> bothSizes(this::stream));
    all.put("tar", () -> bothSizes(this::tar));
    all.put("keyvalue", () -> bothSizes(this::keyValue));
    all.put("mapreduce", () -> bothSizes(this::mapReduce));
    all.put("convert", () -> bothSizes(this::convert));
    return all;
  }

  private static List<Race> bothSizes(Function<Extract, Race> race) {
    return List.of(
        race.apply(Extract.PEOPLE).brief(""), race.apply(Extract.PEOPLE.small()).brief(", small"));
  }

  private SparkSession spark() {
    return data.spark();
  }

  private String scratch(String name) {
    return data.root().resolve("scratch").resolve(name).toString();
  }

  private Stream<Race> functions(int count) {
    String rows =
        data.parquet(
            "messages" + count,
            () ->
                spark()
                    .read()
                    .parquet(data.mainframeParquet())
                    .where("id % 3000000 < " + count / 2));
    Column all = functions.expr("struct(*)");
    Column toRecord = functions.call_function("to_record", all, RECORD_OPTIONS).as("value");
    Column toAvro = org.apache.spark.sql.avro.functions.to_avro(all, AVRO).as("value");
    String records =
        data.parquet(
            "messages-records" + count, () -> spark().read().parquet(rows).select(toRecord));
    String avro =
        data.parquet("messages-avro" + count, () -> spark().read().parquet(rows).select(toAvro));
    BiFunction<String, Column, Supplier<List<Row>>> decoded =
        (path, call) ->
            Workloads.query(
                () -> spark().read().parquet(path).select(call.as("r")).select("r.*"),
                Workloads.MAINFRAME_QUERY);
    return Stream.of(
            new Race(
                "`from_record`",
                "`from_avro`",
                decoded.apply(
                    records, functions.call_function("from_record", col("value"), RECORD_OPTIONS)),
                decoded.apply(
                    avro, org.apache.spark.sql.avro.functions.from_avro(col("value"), AVRO))),
            new Race(
                "`to_record`",
                "`to_avro`",
                FeatureWorkloads.noop(() -> spark().read().parquet(rows).select(toRecord)),
                FeatureWorkloads.noop(() -> spark().read().parquet(rows).select(toAvro))))
        .map(race -> count < 1_000_000 ? race.brief(", small") : race);
  }

  /** The worst case, as under a wrong layout: each of a record's 200 fields is bad. */
  private Race errorsEverywhere() {
    String path =
        data.once(
            "all-bad", to -> data.range(50_000).selectExpr("repeat('x?', 200)").write().text(to));
    String layout =
        IntStream.range(0, 200).mapToObj(i -> "f" + i + " number(2)").collect(joining(", "));
    Function<String, Supplier<List<Row>>> selecting =
        column ->
            FeatureWorkloads.noop(
                () ->
                    spark()
                        .read()
                        .format("lines")
                        .option("layout", layout)
                        .option("mode", "PERMISSIVE")
                        .load(path)
                        .select(column));
    return new Race(
            "`_errors`, where all 200 fields of each record are bad",
            "`_corrupt_record`",
            selecting.apply("_errors"),
            selecting.apply("_corrupt_record"))
        .brief("");
  }

  /** One record in a hundred has a bad age. */
  private Race errors(Extract people) {
    Extract strict =
        people
            .with("mode", "PERMISSIVE")
            .with(
                "layout",
                people.options().get("layout")
                    + " expect ("
                    + IntStream.range(1, 100).mapToObj(Integer::toString).collect(joining(", "))
                    + ")");
    people.records(data);
    return new Race(
        "`_errors`",
        "PERMISSIVE without it",
        FeatureWorkloads.noop(() -> strict.read(data).select("*", "_errors")),
        FeatureWorkloads.noop(() -> strict.read(data)));
  }

  private Race partner(Extract people) {
    return new Race(
        "a partner's file",
        "a plain write in one task",
        Workloads.save(
            () ->
                people
                    .writer(people.fromParquet(data))
                    .option("fileName", "PEOPLE.TXT")
                    .option(
                        "lastRecord",
                        "id = count(*), amount = sum(amount) % 1000000, name = 'END', state = ''"),
            scratch("outbox")),
        Workloads.save(
            () -> people.writer(people.fromParquet(data).coalesce(1)), scratch("plain")));
  }

  private Race stream(Extract people) {
    return new Race(
        "a stream",
        "a stream of the same rows as Parquet",
        () ->
            drain(
                spark()
                    .readStream()
                    .format(people.format())
                    .options(people.options())
                    .load(people.records(data))),
        () ->
            drain(
                spark()
                    .readStream()
                    .schema(people.fromParquet(data).schema())
                    .parquet(people.parquet(data))));
  }

  private static List<Row> drain(Dataset<Row> stream) {
    Assertions.assertDoesNotThrow(
        () ->
            stream
                .writeStream()
                .format("noop")
                .trigger(Trigger.AvailableNow())
                .start()
                .awaitTermination());
    return List.of();
  }

  private Race tar(Extract people) {
    String tar =
        data.once(
            people.name() + ".tar",
            path -> {
              try (TarArchiveOutputStream out =
                  new TarArchiveOutputStream(
                      new BufferedOutputStream(Files.newOutputStream(Path.of(path))))) {
                for (File part :
                    new File(people.records(data))
                        .listFiles((directory, name) -> name.endsWith(".txt"))) {
                  out.putArchiveEntry(new TarArchiveEntry(part, part.getName()));
                  Files.copy(part.toPath(), out);
                  out.closeArchiveEntry();
                }
              }
            });
    return new Race(
        "a tar",
        "its files in one task",
        FeatureWorkloads.noop(
            () -> spark().read().format(people.format()).options(people.options()).load(tar)),
        FeatureWorkloads.noop(() -> people.read(data).coalesce(1)));
  }

  private Race keyValue(Extract people) {
    String path = people.records(data);
    return new Race(
        "`keyvalue`",
        "`text` with `split`",
        Workloads.query(
            () -> spark().read().format("keyvalue").option("separator", " ").load(path),
            "sum(octet_length(key))",
            "sum(octet_length(value))"),
        Workloads.query(
            () -> spark().read().text(path).selectExpr("split(value, ' ', 2) pair"),
            "sum(octet_length(pair[0]))",
            "sum(octet_length(pair[1]))"));
  }

  private Race mapReduce(Extract people) {
    String path = people.records(data);
    return new Race(
        "MapReduce's reading of lines",
        "Hadoop's TextInputFormat",
        () -> mapInput(new io.github.inputformats.text.TextInputFormat(), path),
        () -> mapInput(new TextInputFormat(), path));
  }

  /** What a job's map tasks do to get their records, one task after another. */
  private static List<Row> mapInput(InputFormat<LongWritable, Text> format, String path) {
    return Assertions.assertDoesNotThrow(
        () -> {
          Job job = Job.getInstance();
          FileInputFormat.setInputPaths(job, path);
          TaskAttemptContext task =
              new TaskAttemptContextImpl(job.getConfiguration(), new TaskAttemptID());
          long bytes = 0;
          for (InputSplit split : format.getSplits(job)) {
            try (RecordReader<LongWritable, Text> reader = format.createRecordReader(split, task)) {
              reader.initialize(split, task);
              while (reader.nextKeyValue()) {
                bytes += reader.getCurrentValue().getLength();
              }
            }
          }
          return List.of(RowFactory.create(bytes));
        });
  }

  private Race convert(Extract people) {
    String[] command = {
      "convert",
      people.format(),
      people.records(data),
      "--layout",
      people.options().get("layout"),
      "--output",
      scratch("converted"),
      "--overwrite"
    };
    PrintStream silent = new PrintStream(OutputStream.nullOutputStream(), false, UTF_8);
    return new Race(
        "`convert`",
        "the same read and write in a program",
        () -> {
          assertThat(Main.run(command, silent, System.err, this::spark)).isZero();
          return List.of();
        },
        Workloads.save(() -> people.read(data).write().format("parquet"), scratch("program")));
  }
}
