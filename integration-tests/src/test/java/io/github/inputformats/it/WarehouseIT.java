package io.github.inputformats.it;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Flat columns and the options beside them, through Spark's reads, writes, tables and functions.
 */
class WarehouseIT extends SparkTest {
  private static final Map<String, String> OPTIONS =
      options(
          "copybookText",
          "01 R. 05 WHO. 10 ID PIC 9. 10 FILLER PIC XX. 05 N PIC 9. 05 T OCCURS 2. 10 PRICE PIC 9,9.",
          "encoding",
          "US-ASCII",
          "flatten",
          true,
          "fillers",
          "keep",
          "decimalMark",
          ",");
  private static final String FILE = "1ab21,52,5\n2cd13,5   ";

  private Dataset<Row> flat() {
    return read("lines").options(OPTIONS).load(write("in", FILE));
  }

  @Test
  void flatColumnsArePrunedFilteredAndWrittenBack() {
    Dataset<Row> flat = flat();
    assertThat(flat.columns()).containsExactly("ID", "FILLER_1", "N", "PRICE_1", "PRICE_2");
    Dataset<Row> query = flat.where("ID = 2 AND PRICE_1 > 1").select("PRICE_2", "N");
    assertThat(rows(query)).containsExactly("null|1");
    assertThat(scan(query).schema().fieldNames()).doesNotContain("FILLER_1");
    assertThat(metric(query, "numOutputRows")).isOne();
    flat.withColumn("N", functions.lit(7))
        .write()
        .format("lines")
        .options(OPTIONS)
        .options(options("finalLineSep", false, "fileName", "a"))
        .save(dir + "/out");
    assertThat(dir.resolve("out/a")).binaryContent().asString().isEqualTo("1ab71,52,5\n2cd73,5   ");
  }

  @Test
  @Tag(SLOW)
  void tablesAndBothFunctionsTakeThem() {
    String map =
        OPTIONS.entrySet().stream()
            .map(option -> "'%s', '%s'".formatted(option.getKey(), option.getValue()))
            .collect(joining(", ", "map(", ")"));
    assertSameRows(
        flat()
            .selectExpr("from_record(to_record(struct(*), %s), %<s) r".formatted(map))
            .select("r.*"),
        flat());
    flat()
        .write()
        .format("lines")
        .options(OPTIONS)
        .option("finalLineSep", false)
        .option("path", dir + "/table")
        .saveAsTable("warehouse");
    try {
      spark.sql("INSERT INTO warehouse VALUES (3, x'6566', 0, NULL, 0.5)");
      assertThat(rows(spark.table("warehouse")))
          .containsExactlyInAnyOrder("1|6162|2|1.5|2.5", "2|6364|1|3.5|null", "3|6566|0|null|0.5");
    } finally {
      spark.sql("DROP TABLE warehouse");
    }
  }
}
