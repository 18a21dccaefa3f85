package io.github.inputformats.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.StructField;

/**
 * Compares a DataFrame with the corpus's answers. Sums are taken here, so that Spark rounds none.
 */
final class Answers {
  static final ObjectMapper JSON = new ObjectMapper();

  private Answers() {}

  static void check(String file, Dataset<Row> table, JsonNode answer) {
    List<Row> rows = table.collectAsList();
    assertThat(rows.size()).as(file).isEqualTo(answer.get("rows").asInt());
    if (rows.isEmpty()) {
      return;
    }
    same(file + " first", rows.get(0), answer.get("first"));
    same(file + " last", rows.get(rows.size() - 1), answer.get("last"));
    answer
        .path("sums")
        .fields()
        .forEachRemaining(
            sum -> {
              BigDecimal actual =
                  values(rows, sum.getKey())
                      .map(
                          value ->
                              value instanceof Float || value instanceof Double
                                  ? new BigDecimal(((Number) value).doubleValue())
                                  : new BigDecimal(value.toString()))
                      .reduce(BigDecimal.ZERO, BigDecimal::add);
              assertThat(
                      actual.subtract(new BigDecimal(sum.getValue().asText())).abs().doubleValue())
                  .as("%s sum of %s", file, sum.getKey())
                  .isLessThanOrEqualTo(
                      1e-9 * answer.path("abs_sums").path(sum.getKey()).asDouble(0));
            });
    answer
        .path("crc32_sums")
        .fields()
        .forEachRemaining(
            sum ->
                assertThat(values(rows, sum.getKey()).mapToLong(Answers::crc).sum())
                    .as("%s checksum of %s", file, sum.getKey())
                    .isEqualTo(sum.getValue().asLong()));
  }

  static void checkRows(Dataset<Row> table, List<String> lines) throws IOException {
    List<Row> rows = table.collectAsList();
    assertThat(rows).hasSameSizeAs(lines);
    for (int i = 0; i < lines.size(); i++) {
      same("row " + i, rows.get(i), JSON.readTree(lines.get(i)));
    }
  }

  private static long crc(Object value) {
    CRC32 crc = new CRC32();
    crc.update(value instanceof String text ? text.getBytes(UTF_8) : (byte[]) value);
    return crc.getValue();
  }

  /** The values that are not null at a path such as {@code a.b[].c}. */
  private static Stream<Object> values(List<Row> rows, String path) {
    Stream<Object> values = rows.stream().map(Object.class::cast);
    for (String step : path.split("\\.")) {
      values =
          values
              .map(Row.class::cast)
              .<Object>flatMap(
                  row ->
                      step.endsWith("[]")
                          ? row.getList(row.fieldIndex(step.replace("[]", ""))).stream()
                          : Stream.ofNullable(row.get(row.fieldIndex(step))));
    }
    return values;
  }

  private static void same(String place, Object actual, JsonNode expected) {
    if (actual instanceof Row row) {
      assertThat(row.size()).as(place).isEqualTo(expected.size());
      for (StructField field : row.schema().fields()) {
        int index = row.fieldIndex(field.name());
        same(
            place + "." + field.name(),
            field.dataType() instanceof ArrayType ? row.getList(index) : row.get(index),
            expected.get(field.name()));
      }
    } else if (actual instanceof List<?> list) {
      assertThat(list).as(place).hasSize(expected.size());
      IntStream.range(0, list.size())
          .forEach(i -> same(place + "[" + i + "]", list.get(i), expected.get(i)));
    } else if (actual instanceof Float || actual instanceof Double) {
      assertThat(((Number) actual).doubleValue()).as(place).isEqualTo(expected.asDouble());
    } else {
      String text =
          actual instanceof BigDecimal decimal ? decimal.toPlainString() : String.valueOf(actual);
      if (actual instanceof byte[] bytes) {
        text = HexFormat.of().formatHex(bytes);
      }
      assertThat(text).as(place).isEqualTo(expected.asText());
    }
  }
}
