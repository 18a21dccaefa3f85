package io.github.inputformats.it.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.apache.spark.sql.functions.col;

import java.io.File;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.Assertions;

/** The other ways in and out, each beside its plain counterpart. */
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
    all.put("functions", () -> functions(2_500_000).toList());
    all.put("stream", () -> List.of(stream(Extract.PEOPLE).brief("")));
    all.put("errors", () -> List.of(errorsEverywhere()));
    all.put("insert", () -> List.of(insert()));
    return all;
  }

  private SparkSession spark() {
    return data.spark();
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
            decoded.apply(avro, org.apache.spark.sql.avro.functions.from_avro(col("value"), AVRO))),
        new Race(
            "`to_record`",
            "`to_avro`",
            FeatureWorkloads.noop(() -> spark().read().parquet(rows).select(toRecord)),
            FeatureWorkloads.noop(() -> spark().read().parquet(rows).select(toAvro))));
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

  private Race insert() {
    return new Race(
            "an INSERT into a table of 5,000 partitions", "one of 50", insert(5000), insert(50))
        .brief("");
  }

  /** Each run adds a partition to a managed table. */
  private Supplier<List<Row>> insert(int partitions) {
    String table = "days" + partitions;
    File folder =
        new File(spark().sessionState().catalog().defaultTablePath(new TableIdentifier(table)));
    FileUtils.deleteQuietly(folder);
    spark()
        .sql(
            "CREATE TABLE %s (value string, day int) USING lines PARTITIONED BY (day)"
                .formatted(table));
    Assertions.assertDoesNotThrow(
        () -> {
          for (int day = 0; day < partitions; day++) {
            FileUtils.write(new File(folder, "day=" + day + "/part"), "old\n", UTF_8);
          }
        });
    spark().sql("MSCK REPAIR TABLE " + table);
    AtomicInteger day = new AtomicInteger(partitions);
    return () ->
        spark()
            .sql("INSERT INTO %s VALUES ('new', %s)".formatted(table, day.getAndIncrement()))
            .collectAsList();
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
}
