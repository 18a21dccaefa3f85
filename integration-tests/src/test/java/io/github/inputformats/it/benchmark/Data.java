package io.github.inputformats.it.benchmark;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.io.Text;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** The seeded data of the workloads, each made once and kept. */
record Data(SparkSession spark, Path root) {
  static final long TICKS = 32_000_000;
  static final long LINES = 10_000_000;
  static final Map<String, String> TICK_OPTIONS =
      Map.of(
          "layout",
          "ts int64, id int32, price float64, qty int32, sym text(8)",
          "byteOrder",
          "little");
  static final Map<String, String> MAINFRAME_OPTIONS =
      Map.of(
          "encoding",
          "cp037",
          "byteOrder",
          "big",
          "layout",
          "id int32, name text(30), city text(20), amount packed(6) scale 2, rate packed(4) scale 4, qty zoned(7), code text(9)");

  static Map<String, String> with(Map<String, String> options, String key, String value) {
    Map<String, String> more = new HashMap<>(options);
    more.put(key, value);
    return more;
  }

  interface Maker {
    void make(String path) throws IOException;
  }

  /**
   * One of 5,000 words, from a third of the width up to all of it. Real text repeats too, and
   * Parquet keeps it in a dictionary.
   */
  static String word(int width, Object seed) {
    return "transform(array(int(rand(%s) * 5000)), k -> initcap(translate(substr(sha2(string(k), 256), 1, %d + k %% %d), '0123456789', 'iklmnorstu')))[0]"
        .formatted(seed, width / 3 + 1, width - width / 3);
  }

  /** Random characters of such a width, as in a key. */
  private static String key(int width, Object seed) {
    return "substr(upper(sha2(concat(id, '%s'), 256)), 1, %d + int(rand(%1$s) * %d))"
        .formatted(seed, width / 3 + 1, width - width / 3);
  }

  String once(String name, Maker maker) {
    Path path = root.resolve(name);
    Path done = root.resolve(name + ".done");
    try {
      if (!Files.exists(done)) {
        System.err.println("Making " + name);
        FileUtils.deleteQuietly(path.toFile());
        Files.createDirectories(root);
        maker.make(path.toString());
        Files.createFile(done);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return path.toString();
  }

  Dataset<Row> range(long rows) {
    return spark.range(0, rows, 1, 2).toDF();
  }

  String parquet(String name, Supplier<Dataset<Row>> rows) {
    return once(
        name + ".parquet", path -> rows.get().write().option("compression", "none").parquet(path));
  }

  /** One file, with the .crc file that Hadoop writes beside it. */
  private String records(String name, String parquet, Map<String, String> options) {
    return once(
        name,
        path ->
            spark
                .read()
                .parquet(parquet)
                .coalesce(1)
                .write()
                .format("fixedlength")
                .options(options)
                .save(path));
  }

  String ticksParquet(long rows) {
    return parquet(
        "ticks" + rows,
        () ->
            range(rows)
                .selectExpr(
                    "bigint(rand(1) * 1e11) ts",
                    "int(rand(2) * 1e9) id",
                    "rand(3) * 1000 price",
                    "int(rand(4) * 1e6) qty",
                    key(8, 5) + " sym"));
  }

  String ticks(long rows) {
    return records("ticks" + rows, ticksParquet(rows), TICK_OPTIONS);
  }

  String mainframeParquet() {
    return parquet(
        "mainframe",
        () ->
            range(6_000_000)
                .selectExpr(
                    "int(id) id",
                    word(30, 1) + " name",
                    word(20, 2) + " city",
                    "cast(rand(3) * 2e8 - 1e8 AS decimal(11,2)) amount",
                    "cast(rand(4) * 99 AS decimal(7,4)) rate",
                    "int(rand(5) * 2e6 - 1e6) qty",
                    word(9, 6) + " code"));
  }

  String mainframe() {
    return records("mainframe", mainframeParquet(), MAINFRAME_OPTIONS);
  }

  String lines(long rows) {
    return once(
        "lines" + rows,
        path ->
            range(rows)
                .selectExpr("substr(repeat(sha2(string(id), 256), 3), 1, 50 + int(rand(1) * 99))")
                .coalesce(1)
                .write()
                .text(path));
  }

  String gzippedLines() {
    return once(
        "lines-gzip",
        path ->
            spark
                .read()
                .text(lines(LINES))
                .repartition(8)
                .write()
                .option("compression", "gzip")
                .text(path));
  }

  String pairs() {
    return once(
        "pairs",
        path ->
            range(5_000_000)
                .selectExpr("id key", key(60, 1) + " value")
                .coalesce(1)
                .write()
                .format("sequencefile")
                .save(path));
  }

  String smallFiles(int count) {
    return files("small", count, 1000, 7000, 50);
  }

  /** Files of random bytes. With one folder, they lie in the path itself. */
  String files(String name, int count, int smallest, int largest, int folders) {
    return once(
        name + count,
        path -> {
          Random random = new Random(count);
          for (int i = 0; i < count; i++) {
            byte[] content = new byte[random.nextInt(smallest, largest + 1)];
            random.nextBytes(content);
            Files.write(
                Files.createDirectories(Path.of(path, folders == 1 ? "" : "d" + i % folders))
                    .resolve("f" + i),
                content);
          }
        });
  }

  /** Three million sorted keys in four hash partitions. Each side lacks a random tenth of them. */
  String joinSide(int seed) {
    return once(
        "join" + seed,
        path -> {
          Random random = new Random(seed);
          List<StringBuilder> parts = Stream.generate(StringBuilder::new).limit(4).toList();
          for (int i = 0; i < 3_000_000; i++) {
            String key = "k" + (10_000_000 + i);
            if (random.nextInt(10) > 0) {
              parts
                  .get((new Text(key).hashCode() & Integer.MAX_VALUE) % parts.size())
                  .append(key)
                  .append('\t')
                  .append(Long.toHexString(random.nextLong()))
                  .append('\n');
            }
          }
          for (int part = 0; part < parts.size(); part++) {
            Files.writeString(
                Files.createDirectories(Path.of(path)).resolve("part-" + part), parts.get(part));
          }
        });
  }
}
