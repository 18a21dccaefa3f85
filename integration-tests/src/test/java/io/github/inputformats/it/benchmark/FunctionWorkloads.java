package io.github.inputformats.it.benchmark;

import static org.apache.spark.sql.functions.col;

import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;

/** The SQL functions, each beside Avro's. */
record FunctionWorkloads(Data data) {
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
    return Map.of("functions", () -> functions(2_500_000).toList());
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
}
