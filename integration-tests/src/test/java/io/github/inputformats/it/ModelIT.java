package io.github.inputformats.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.inputformats.model.Draw;
import io.github.inputformats.model.Generator;
import io.github.inputformats.model.Meaning;
import io.github.inputformats.model.Meaning.Verdict;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Drawn layouts through Spark: both functions and a file agree with the model, and with each other.
 */
class ModelIT extends SparkTest {
  static Stream<Long> seeds() {
    return LongStream.iterate(5000, seed -> seed + 1).boxed().limit(FULL ? 30 : 3);
  }

  private static Column call(String function, Column value, Map<String, String> options) {
    Column[] entries =
        options.entrySet().stream()
            .flatMap(option -> Stream.of(option.getKey(), option.getValue()))
            .map(functions::lit)
            .toArray(Column[]::new);
    return functions.call_function(function, value, functions.map(entries));
  }

  /** A value in the form that the model gives. */
  private static Object plain(Object value) {
    if (value instanceof Row struct) {
      Map<String, Object> members = new LinkedHashMap<>();
      IntStream.range(0, struct.size())
          .forEach(i -> members.put(struct.schema().fieldNames()[i], plain(struct.get(i))));
      return members;
    }
    if (value instanceof scala.collection.Seq<?> elements) {
      return IntStream.range(0, elements.size()).mapToObj(i -> plain(elements.apply(i))).toList();
    }
    return value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : value;
  }

  private static List<String> printed(Dataset<Row> rows) {
    return rows.collectAsList().stream().map(row -> plain(row).toString()).toList();
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void theFunctionsAndAWrittenFileGiveTheModelsRows(long seed) {
    spark.conf().set("spark.sql.datetime.java8API.enabled", true);
    Draw draw = Generator.draw(seed);
    List<byte[]> records = new ArrayList<>();
    List<String> expected = new ArrayList<>();
    for (int i = 0; i < 40; i++) {
      byte[] record = draw.record();
      Meaning meaning = draw.meaning(record, Draw.Framing.OWN_LENGTH);
      if (meaning.verdict() != Verdict.UNKNOWN && !meaning.hasNullCount()) {
        records.add(record);
        expected.addAll(
            meaning.verdict() == Verdict.GOOD ? List.of(meaning.row().toString()) : List.of());
      }
    }
    Map<String, String> options = draw.options();
    Map<String, String> lenient = new HashMap<>(options);
    lenient.put("mode", "PERMISSIVE");
    Dataset<Row> good =
        spark
            .createDataset(records, Encoders.BINARY())
            .coalesce(1)
            .select(call("from_record", functions.col("value"), lenient).as("r"))
            .where("r._errors IS NULL")
            .select("r.*")
            .drop("_errors");
    assertThat(printed(good)).as("%s", options).isNotEmpty().isEqualTo(expected);

    Column written = call("to_record", functions.struct("*"), options);
    assertThat(printed(good.select(call("from_record", written, options).as("r")).select("r.*")))
        .isEqualTo(expected);

    good.write()
        .format("variablelength")
        .options(options)
        .option("framing", "rdw")
        .save(dir + "/out");
    assertThat(
            printed(
                read("variablelength", "framing", "rdw", "maxPartitionBytes", 64 << 10)
                    .options(options)
                    .load(dir + "/out")))
        .isEqualTo(expected);
  }
}
