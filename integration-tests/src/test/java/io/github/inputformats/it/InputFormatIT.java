package io.github.inputformats.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.inputformats.wholefile.WholeFileInputFormat;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.ArrayPrimitiveWritable;
import org.apache.hadoop.io.ArrayWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.MD5Hash;
import org.apache.hadoop.io.MapWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFilter;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;

class InputFormatIT extends SparkTest {
  private static final String LIB = "org.apache.hadoop.mapreduce.lib.input.";

  private DataFrameReader foreign(String name, Object... options) {
    return read("inputformat", options).option("class", name);
  }

  private String numbered() throws IOException {
    return sequenceFile(
        "numbers",
        IntStream.range(0, 200)
            .mapToObj(i -> new Text((i % 2 == 0 ? "" : "v") + i / 2))
            .toArray(Writable[]::new));
  }

  @Test
  void hadoopsTextFormatsUnderBothApis() {
    List<String> names = List.of("a,b", "x[1]", "x1");
    names.forEach(name -> write(name, name + "\n"));
    for (String format :
        List.of(
            LIB + "CombineTextInputFormat",
            LIB + "TextInputFormat",
            "org.apache.hadoop.mapred.TextInputFormat",
            "org.apache.hadoop.mapred.lib.CombineTextInputFormat",
            "io.github.inputformats.text.TextInputFormat")) {
      Dataset<Row> lines = foreign(format, "maxPartitionBytes", 3).load(dir.toString());
      assertThat(lines.schema().catalogString()).isEqualTo("struct<key:bigint,value:string>");
      assertThat(rows(lines.select("value"))).as(format).containsExactlyInAnyOrderElementsOf(names);
    }
    assertThat(rows(foreign(LIB + "TextInputFormat").load(write("${user.name}", "text"))))
        .containsExactly("0|text");
    assertThat(
            rows(
                foreign(LIB + "TextInputFormat").load(dir + "/x1").selectExpr("input_file_name()")))
        .containsExactly("file:" + dir + "/x1");
  }

  @Test
  void hadoopsSequenceFileFormats() throws IOException {
    String file = numbered();
    assertThat(rows(foreign(LIB + "SequenceFileAsTextInputFormat").load(file)))
        .hasSize(100)
        .startsWith("0|v0");
    assertThat(
            rows(foreign(LIB + "SequenceFileAsBinaryInputFormat")
                    .load(sequenceFile("ints", new IntWritable(1), new IntWritable(2))))
                .get(0))
        .startsWith("00000001|");
    String filter = LIB + "SequenceFileInputFilter";
    BiFunction<String, Object[], List<String>> keys =
        (kind, options) ->
            rows(
                foreign(filter, options)
                    .option(SequenceFileInputFilter.FILTER_CLASS, filter + "$" + kind)
                    .load(file)
                    .select("key"));
    assertThat(
            keys.apply("RegexFilter", new Object[] {SequenceFileInputFilter.FILTER_REGEX, "9[78]"}))
        .containsExactly("97", "98");
    assertThat(
            keys.apply(
                "PercentFilter", new Object[] {SequenceFileInputFilter.FILTER_FREQUENCY, 40}))
        .containsExactly("0", "40", "80");
    assertThat(keys.apply("MD5Filter", new Object[] {SequenceFileInputFilter.FILTER_FREQUENCY, 7}))
        .isEqualTo(
            IntStream.range(0, 100)
                .mapToObj(Integer::toString)
                .filter(key -> MD5Hash.digest(key).halfDigest() % 7 == 0)
                .toList());
  }

  @Test
  void aFormatWithNoPathAndEmptySplitsGivesArraysAndMaps() {
    Dataset<Row> made = foreign(Generator.class.getName(), "demo.camelKey", 3).load();
    assertThat(made.schema().catalogString())
        .isEqualTo("struct<key:array<int>,value:map<string,array<double>>>");
    assertThat(rows(made.selectExpr("key", "value.n")))
        .containsExactly("[0,3]|[0.0]", "[1,3]|[0.5]", "[2,3]|[1.0]");
    assertThat(work(made::collect).records()).isEqualTo(3);
    assertThat(
            foreign(Generator.class.getName(), "demo.camelKey", 1)
                .schema("a array<bigint>, b binary")
                .load()
                .count())
        .isOne();
  }

  @Test
  void whatDoesNotFitIsAnError() throws IOException {
    String text = write("a", new byte[] {'o', 'k', '\n', (byte) 0xE9});
    assertRefused(() -> foreign("no.Such").load(text), "no.Such", "--jars");
    assertRefused(() -> foreign("java.lang.String").load(text), "not an InputFormat");
    assertRefused(
        () -> foreign(LIB + "TextInputFormat").load(text).collect(), "record 2", "E9", "UTF-8");
    assertRefused(
        () -> foreign(LIB + "TextInputFormat").schema("k int, v int").load(text).collect(),
        "'ok' is not a int");
    assertThat(rows(foreign(LIB + "TextInputFormat").schema("k int, v binary").load(text)))
        .containsExactly("0|6f6b", "3|e9");
    assertRefused(() -> foreign(LIB + "TextInputFormat").load(write("empty", "")), "Give a schema");
    String cut = write("cut.gz", Arrays.copyOf(gzip("x\n".repeat(999)), 20));
    assertRefused(
        () -> foreign(LIB + "TextInputFormat").schema("k long, v string").load(cut).collect(),
        "cut.gz");
  }

  @Test
  void coreWorksWithSparksOwnHadoopRdd() {
    write("a", "one");
    write("empty", "");
    JavaPairRDD<NullWritable, Text> files =
        JavaSparkContext.fromSparkContext(spark.sparkContext())
            .newAPIHadoopFile(
                dir.toString(),
                WholeFileInputFormat.class,
                NullWritable.class,
                Text.class,
                new Configuration());
    assertThat(files.map(file -> file._2().toString()).collect()).containsExactly("one", "");
  }

  /** Makes one record a split, from its settings. */
  public static final class Generator extends InputFormat<ArrayWritable, MapWritable> {
    @Override
    public List<InputSplit> getSplits(JobContext job) {
      return IntStream.range(0, job.getConfiguration().getInt("demo.camelKey", 0))
          .<InputSplit>mapToObj(Numbered::new)
          .toList();
    }

    @Override
    public RecordReader<ArrayWritable, MapWritable> createRecordReader(
        InputSplit split, TaskAttemptContext task) {
      Numbered numbered = (Numbered) split;
      return new RecordReader<>() {
        private int calls;

        @Override
        public void initialize(InputSplit ignored, TaskAttemptContext context) {}

        @Override
        public boolean nextKeyValue() {
          return calls++ == 0;
        }

        @Override
        public ArrayWritable getCurrentKey() {
          return new ArrayWritable(
              IntWritable.class,
              new Writable[] {
                new IntWritable(numbered.number),
                new IntWritable(numbered.conf.getInt("demo.camelKey", -1))
              });
        }

        @Override
        public MapWritable getCurrentValue() {
          MapWritable map = new MapWritable();
          map.put(new Text("n"), new ArrayPrimitiveWritable(new double[] {numbered.number / 2.0}));
          return map;
        }

        @Override
        public float getProgress() {
          return 0;
        }

        @Override
        public void close() {}
      };
    }
  }

  /**
   * Has length 0, needs {@code setConf}, and casts its output as Hadoop's CompositeInputSplit does.
   */
  public static final class Numbered extends InputSplit implements Writable, Configurable {
    private int number;
    private Configuration conf;

    Numbered() {}

    Numbered(int number) {
      this.number = number;
    }

    @Override
    public long getLength() {
      return 0;
    }

    @Override
    public String[] getLocations() {
      return new String[0];
    }

    @Override
    public void write(DataOutput out) throws IOException {
      ((DataOutputStream) out).writeInt(number);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      number = ((DataInputStream) in).readInt();
    }

    @Override
    public void setConf(Configuration given) {
      conf = given;
    }

    @Override
    public Configuration getConf() {
      return conf;
    }
  }
}
