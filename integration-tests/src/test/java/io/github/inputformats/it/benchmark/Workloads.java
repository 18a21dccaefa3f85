package io.github.inputformats.it.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.lib.input.NLineInputFormat;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/**
 * Each workload's races, by name. Data is made before a race is returned, so that none is timed.
 */
record Workloads(SparkSession spark, Data data) {
  static final String[] TICK_QUERY = {
    "sum(ts)", "sum(id)", "sum(price)", "sum(qty)", "sum(octet_length(sym))"
  };
  static final String[] LINE_QUERY = {"count(*)", "sum(octet_length(value))"};
  static final String[] PAIR_QUERY = {"sum(key)", "sum(octet_length(value))"};
  static final StructType TICK_SCHEMA =
      StructType.fromDDL("ts long, id int, price double, qty int, sym string");

  static final String[] MAINFRAME_QUERY = {
    "sum(id)",
    "sum(octet_length(name))",
    "sum(octet_length(city))",
    "sum(amount)",
    "sum(rate)",
    "sum(qty)",
    "sum(octet_length(code))"
  };
  private static final String PARQUET = "uncompressed Parquet";
  private static final String[] FILE_QUERY = {"count(*)", "sum(crc32(content))"};

  Map<String, Supplier<List<Race>>> all() {
    Map<String, Supplier<List<Race>>> all = new LinkedHashMap<>();
    all.put("ticks", this::ticks);
    all.put("mainframe", this::mainframe);
    all.put("small-files", () -> List.of(files("small files", data.smallFiles(50_000))));
    all.put("lines", this::lines);
    all.put("nline", this::nline);
    all.put("sequencefile", this::sequenceFile);
    all.put("gzip", this::gzip);
    all.put("composite", this::composite);
    all.put("dbinput", this::database);
    return all;
  }

  static Supplier<List<Row>> query(Supplier<Dataset<Row>> read, String... aggregates) {
    return () -> read.get().selectExpr(aggregates).collectAsList();
  }

  Supplier<Dataset<Row>> read(String format, Map<String, String> options, String... paths) {
    return () -> spark.read().format(format).options(options).load(paths);
  }

  private JavaSparkContext context() {
    return JavaSparkContext.fromSparkContext(spark.sparkContext());
  }

  private static Row tick(byte[] record) {
    ByteBuffer bytes = ByteBuffer.wrap(record).order(ByteOrder.LITTLE_ENDIAN);
    return RowFactory.create(
        bytes.getLong(),
        bytes.getInt(),
        bytes.getDouble(),
        bytes.getInt(),
        new String(record, 24, 8, UTF_8).trim());
  }

  private List<Race> ticks() {
    String path = data.ticks(Data.TICKS);
    Supplier<List<Row>> ours = query(read("fixedlength", Data.TICK_OPTIONS, path), TICK_QUERY);
    return List.of(
        new Race(
            "ticks",
            PARQUET,
            ours,
            query(read("parquet", Map.of(), data.ticksParquet(Data.TICKS)), TICK_QUERY)),
        new Race(
            "binary records",
            "`sc.binaryRecords`",
            ours,
            query(
                () ->
                    spark.createDataFrame(
                        context().binaryRecords(path, 32).map(Workloads::tick), TICK_SCHEMA),
                TICK_QUERY)));
  }

  private List<Race> mainframe() {
    return List.of(
        new Race(
            "mainframe",
            PARQUET,
            query(read("fixedlength", Data.MAINFRAME_OPTIONS, data.mainframe()), MAINFRAME_QUERY),
            query(read("parquet", Map.of(), data.mainframeParquet()), MAINFRAME_QUERY)));
  }

  static Supplier<List<Row>> save(Supplier<DataFrameWriter<Row>> writer, String path) {
    return () -> {
      writer.get().mode("overwrite").save(path);
      return List.of();
    };
  }

  Race files(String name, String path) {
    Map<String, String> recursive = Map.of("recursiveFileLookup", "true");
    return new Race(
        name,
        "`binaryFile`",
        query(read("wholefile", recursive, path), FILE_QUERY),
        query(read("binaryFile", recursive, path), FILE_QUERY));
  }

  Race text(String name, String path) {
    return new Race(
        name,
        "`spark.read.text`",
        query(read("lines", Map.of(), path), LINE_QUERY),
        query(read("text", Map.of(), path), LINE_QUERY));
  }

  private List<Race> lines() {
    return List.of(text("lines", data.lines(Data.LINES)));
  }

  private List<Race> nline() {
    String path = data.lines(Data.LINES);
    Configuration conf = new Configuration();
    conf.setInt(NLineInputFormat.LINES_PER_MAP, 500_000);
    return List.of(
        new Race(
            "N-line",
            "Hadoop's NLineInputFormat",
            query(read("nline", Map.of("linesPerPartition", "500000"), path), LINE_QUERY),
            query(
                () ->
                    spark.createDataFrame(
                        context()
                            .newAPIHadoopFile(
                                path, NLineInputFormat.class, LongWritable.class, Text.class, conf)
                            .map(line -> RowFactory.create(line._2().toString())),
                        StructType.fromDDL("value string")),
                LINE_QUERY)));
  }

  private List<Race> sequenceFile() {
    String path = data.pairs();
    return List.of(
        new Race(
            "SequenceFile",
            "`sc.sequenceFile`",
            query(read("sequencefile", Map.of(), path), PAIR_QUERY),
            query(
                () ->
                    spark.createDataFrame(
                        context()
                            .sequenceFile(path, LongWritable.class, Text.class)
                            .map(pair -> RowFactory.create(pair._1().get(), pair._2().toString())),
                        StructType.fromDDL("key long, value string")),
                PAIR_QUERY)));
  }

  private List<Race> gzip() {
    return List.of(text("gzip lines", data.gzippedLines()));
  }

  private List<Race> composite() {
    String[] sides = {data.joinSide(1), data.joinSide(2)};
    String[] all = {
      "count(*)",
      "sum(octet_length(key))",
      "sum(octet_length(value_1))",
      "sum(octet_length(value_2))"
    };
    IntFunction<Dataset<Row>> side =
        i -> spark.read().format("keyvalue").load(sides[i]).toDF("key", "value_" + (i + 1));
    return List.of(
        new Race(
            "composite",
            "Spark's join",
            query(read("composite", Map.of(), sides), all),
            query(() -> side.apply(0).join(side.apply(1), "key"), all)));
  }

  private List<Race> database() {
    String url = System.getenv("POSTGRES_URL");
    if (url == null) {
      System.err.println("dbinput is left out: POSTGRES_URL is not set");
      return List.of();
    }
    Map<String, String> table = new HashMap<>(Map.of("url", url, "dbtable", "benchmark"));
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.execute(
          "CREATE TABLE IF NOT EXISTS benchmark (id int PRIMARY KEY, name text, amount numeric(12,2), day date)");
      statement.execute(
          "INSERT INTO benchmark SELECT i, md5(i::text), i / 7.0, DATE '2020-01-01' + i % 999 FROM generate_series(1, 1000000) i ON CONFLICT DO NOTHING");
      statement.execute("VACUUM ANALYZE benchmark");
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
    table.put("numPartitions", "2");
    Map<String, String> bounded = new HashMap<>(table);
    bounded.putAll(Map.of("partitionColumn", "id", "lowerBound", "1", "upperBound", "1000000"));
    String[] each = {"sum(id)", "sum(octet_length(name))", "sum(amount)", "max(day)"};
    return List.of(
        new Race(
            "dbinput",
            "Spark's JDBC source, bounds set by hand",
            query(read("dbinput", table), each),
            query(read("jdbc", bounded), each)));
  }
}
