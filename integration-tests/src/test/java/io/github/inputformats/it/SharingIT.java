package io.github.inputformats.it;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** When a plan gives one file that cannot be split to several tasks. */
@Tag(SparkTest.SLOW)
class SharingIT extends SparkTest {
  private static final int LINES = 400_000;

  private String large(String name) throws IOException {
    Random random = new Random(1);
    String padding = " ".repeat(80);
    return write(
        name,
        gzip(
            IntStream.range(0, LINES)
                .mapToObj(i -> "%07d%016x%s\n".formatted(i, random.nextLong(), padding))
                .collect(joining())));
  }

  private static int tasks(Dataset<Row> rows) {
    return scan(rows).inputPartitions().size();
  }

  @Test
  void onlyIdleProcessorsShareALargeFile() throws IOException {
    String file = large("in/a.gz");
    Dataset<Row> rows = read("lines", "layout", "n number(7), t text(16)").load(file);
    assertThat(tasks(rows)).isEqualTo(2);
    assertThat(
            rows(
                rows.selectExpr(
                    "count(t)",
                    "sum(n)",
                    "count_if(_metadata.record_offset = n * 104)",
                    "count(DISTINCT _metadata.file_block_length)")))
        .containsExactly("%d|%d|%1$d|1".formatted(LINES, LINES * (LINES - 1L) / 2));
    assertThat(tasks(rows.groupBy().count())).isOne();
    assertThat(tasks(rows.limit(5))).isOne();
    assertThat(tasks(read("lines", "splittable", false).load(file))).isOne();
    assertThat(tasks(read("nline", "linesPerRecord", 4).load(file))).isEqualTo(2);
    assertThat(tasks(read("wholefile").load(file))).isOne();
    assertThat(tasks(read("lines").load(write("small.gz", gzip("a\n".repeat(100_000)))))).isOne();
    Files.copy(Path.of(file), dir.resolve("in/b.gz"));
    assertThat(tasks(read("lines").load(dir + "/in"))).isEqualTo(2);
  }
}
