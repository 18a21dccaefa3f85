package io.github.inputformats.it;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Queries that group by text, which Spark keeps while the scan goes on to other blocks. */
class GroupingIT extends SparkTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 300, 20_000})
  void eachKeyCountsItsOwnRowsHoweverManyKeysThereAre(int keyCount) {
    Random random = new Random(keyCount);
    // Keys that differ in one byte, or only by the NULs at their end, are the easiest to confuse.
    List<String> keys =
        Stream.generate(
                () ->
                    IntStream.range(0, random.nextInt(19))
                        .mapToObj(i -> random.nextInt(4) == 0 ? "\0" : "a")
                        .collect(joining()))
            .limit(keyCount)
            .toList();
    List<String> lines = random.ints(60_000, 0, keyCount).mapToObj(keys::get).toList();
    String file = write("keys", String.join("\n", lines) + "\n");

    Dataset<Row> counted = read("lines").load(file).groupBy("value").count();
    assertThat(rows(counted).stream().sorted().toList())
        .isEqualTo(
            lines.stream().collect(groupingBy(line -> line, counting())).entrySet().stream()
                .map(key -> key.getKey() + "|" + key.getValue())
                .sorted()
                .toList());
  }

  @Test
  @Tag(SLOW)
  void aggregatesGiveWhatTheyGiveOnSparksOwnRows() {
    write("t/day=mon/a", "ab  1x\nab  2y\n    3x\nNA  4y\né   5x\n");
    write("t/day=__HIVE_DEFAULT_PARTITION__/b", "ab  6x\nNA  7z\n");
    Dataset<Row> scanned =
        read("lines", "layout", "`k.1` text(4) null 'NA', n number(1), s struct<w text(1)>")
            .load(dir + "/t");
    scanned.createOrReplaceTempView("scanned");
    spark.createDataFrame(scanned.collectAsList(), scanned.schema()).createOrReplaceTempView("own");

    for (String query :
        List.of(
            "SELECT `k.1`, sum(n), avg(n), count(DISTINCT 1) FROM %s GROUP BY `k.1`",
            "SELECT day, `k.1`, max(`k.1`), count(*) FROM %s GROUP BY day, `k.1`",
            "SELECT s.w, avg(DISTINCT n) FROM %s GROUP BY s.w",
            "SELECT upper(`k.1`), min(n) FROM %s GROUP BY 1",
            "SELECT DISTINCT `k.1` FROM %s",
            "SELECT day, count(*) FROM %s WHERE n > 1 GROUP BY day",
            // Spark fails on this one if a scan so much as offers to take aggregates.
            "SELECT day, max(CAST(n AS BOOLEAN) AND n > 1) FROM %s GROUP BY day",
            "SELECT `k.1`, day, count(*) FROM %s GROUP BY ROLLUP(`k.1`, day)")) {
      assertSameRows(spark.sql(query.formatted("scanned")), spark.sql(query.formatted("own")));
    }
  }
}
