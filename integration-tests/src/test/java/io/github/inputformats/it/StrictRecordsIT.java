package io.github.inputformats.it;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.LineRecordReader;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.spark.ErrorMessageFormat;
import org.apache.spark.SparkThrowableHelper$;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The parts of strict records that lie in Spark: its optimizer, its catalog and its errors. */
@Tag(SparkTest.EVERY_RELEASE)
class StrictRecordsIT extends SparkTest {
  private static final String CARD = "4111111111111111";

  private List<String> sql(String query) {
    return rows(spark.sql(query));
  }

  private void assumeSparkKnowsWhatMayThrow() {
    assumeFalse(spark.version().startsWith("3."), "Spark 3.5 moves any call that it can");
  }

  @Test
  void aMessageThatAJoinDropsIsNotDecoded() {
    assumeSparkKnowsWhatMayThrow();
    read("keyvalue")
        .load(write("messages", "good\t007\nbad\tx?x\n"))
        .createOrReplaceTempView("messages");
    assertThat(
            sql(
                """
                SELECT r.id FROM (
                  SELECT from_record(value, map('layout', 'id number(3)')) r
                  FROM messages JOIN (SELECT repeat('good', int(id)) key FROM range(1, 3)) USING (key))
                WHERE r.id > 0"""))
        .containsExactly("7");
  }

  @Test
  void aMessageThatAFilterDropsIsNotDecodedInAWideRow() {
    String wide =
        IntStream.range(0, 120).mapToObj(i -> "f" + i + " number(1)").collect(joining(", "));
    read("lines", "layout", "key text(1), value text(3), " + wide)
        .load(write("messages", "g007\nbx?x\n"))
        .createOrReplaceTempView("messages");
    assertThat(
            sql(
                """
                SELECT * FROM (
                  SELECT *, from_record(value, map('layout', 'id number(3)')) r FROM messages WHERE upper(key) = 'G')
                WHERE r.id > 0 AND r.id < 9"""))
        .hasSize(1);
    assertThat(
            spark
                .table("messages")
                .where("upper(key) = 'G'")
                .withColumn(
                    "r", functions.expr("from_record(value, map('layout', 'id number(3)'))"))
                .where("r.id > 0")
                .where("r.id < 9")
                .collectAsList())
        .hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"FAILFAST", "PERMISSIVE"})
  void aJoinOnACallInWhereIsNoLoopOverAllPairs(String mode) {
    read("lines").load(write("messages", "001\n007\n")).createOrReplaceTempView("messages");
    Dataset<Row> joined =
        spark.sql(
            "SELECT b.id FROM messages, range(5) b, range(9) c WHERE from_record(value, map('layout', 'n number(3)', 'mode', '%s')).n = b.id AND c.id = b.id"
                .formatted(mode));
    assertThat(rows(joined)).containsExactly("1");
    assertThat(joined.queryExecution().executedPlan().toString())
        .doesNotContain("NestedLoop", "Cartesian");
  }

  @Test
  void toRecordStandsInValuesAndGivesWholeMessages() {
    String options = "map('layout', 'id number(2), n number(1) skip, note text(3) limit n'%s)";
    assertThat(
            sql(
                "SELECT string(b) FROM VALUES (to_record(named_struct('id', 7, 'note', 'a'), %s)) t(b)"
                    .formatted(options.formatted(""))))
        .containsExactly("071a  ");
    assertThat(
            sql(
                "SELECT string(to_record(named_struct('id', id, 'note', 'a'), %s)) FROM range(0, 2, 1, 1)"
                    .formatted(options.formatted(", 'recordLength', '8'"))))
        .containsExactly("001a    ", "011a    ");
    assertRefused(
        () ->
            sql(
                "SELECT to_record(named_struct('id', id, 'note', string(null)), map('layout', 'id number(2), note text(5)')) FROM range(1)"),
        "Cannot write null to field note");
  }

  @Test
  void aRecordsOwnLengthAndATrailersCountsAreFilledIn() throws IOException {
    Map<String, String> options =
        options(
            "layout", "size number(2), k text(1), n number(1), v text(n)", "recordLength", "size");
    spark
        .sql("SELECT 'D' k, 'abc' v")
        .write()
        .format("variablelength")
        .options(options)
        .option("fileName", "a")
        .option("lastRecord", "k = 'T', v = 'end!'")
        .save(dir + "/out");
    assertThat(dir.resolve("out/a")).hasContent("07D3abc08T4end!");
    assertRefused(
        () ->
            spark
                .sql("SELECT 'D' k, 'abc' v")
                .write()
                .format("lines")
                .option("layout", "k text(1), t number(2) when k = 'T', n number(1), v text(n)")
                .option("lastRecord", "k = 'T', t = sum(n), v = ''")
                .save(dir + "/total"),
        "total of n, which no column gives");
  }

  @Test
  void aTableThatFailedToBeCreatedLeavesNothingToTheNextOfItsName() throws IOException {
    String create = "CREATE TABLE again USING fixedlength OPTIONS (%s, encoding 'cp037')";
    String copybook =
        "copybook '"
            + Path.of("").toAbsolutePath().relativize(Path.of(write("r.cpy", "01 R. 05 A PIC X.")))
            + "'";
    // Spark looks for files in the table's folder only after it has asked us for the columns.
    Path inTheWay =
        Files.createFile(Files.createDirectories(SCRATCH.resolve("warehouse/again")).resolve("a"));
    assertThat(catchThrowable(() -> sql(create.formatted(copybook))))
        .hasMessageContaining("LOCATION_ALREADY_EXISTS");
    Files.delete(inTheWay);
    try {
      sql(create.formatted("layout 'b text(2)'"));
      assertThat(sql("SHOW CREATE TABLE again").toString()).doesNotContain("copybook");
      assertThat(sql("SELECT b FROM again")).isEmpty();
    } finally {
      sql("DROP TABLE IF EXISTS again");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"MINIMAL", "STANDARD"})
  void sparksOtherFormatsOfAnErrorKeepOurMessage(String format) {
    Throwable thrown =
        catchThrowable(
            () -> read("lines", "layout", "n number(2)").load(write("a", "xx\n")).collect());
    Throwable ours =
        ExceptionUtils.getThrowableList(thrown).stream()
            .filter(cause -> cause.getClass().getSimpleName().equals("TaskFailure"))
            .findFirst()
            .orElseThrow();
    String shown =
        SparkThrowableHelper$.MODULE$.getMessage(ours, ErrorMessageFormat.withName(format));
    assertThat(shown).contains("bad value in field n");
  }

  /**
   * Checks that an action names the card number by default, and under the session's setting does
   * not.
   */
  private void assertRedacted(Runnable action, String problem) {
    String hex = HexFormat.ofDelimiter(" ").formatHex(CARD.substring(0, 3).getBytes());
    spark.conf().unset("spark.inputformats.redact");
    assertThat(ExceptionUtils.getStackTrace(catchThrowable(action::run)))
        .containsAnyOf(CARD, hex)
        .doesNotContain("\uFDD0");
    spark.conf().set("spark.inputformats.redact", true);
    assertThat(ExceptionUtils.getStackTrace(catchThrowable(action::run)))
        .contains(problem, "[redacted]")
        .doesNotContain("411111", hex);
  }

  @Test
  void redactKeepsValuesOutOfTheErrorsOfReads() throws IOException {
    String file = write("a", CARD + "x\n");
    assertRedacted(
        () -> read("lines", "layout", "card number(17)").load(file).collect(),
        "field card at offset 0");
    assertRedacted(
        () -> read("lines", "header", "card number(17)").load(file).collect(),
        "its header has a bad value");
    assertRedacted(() -> read("variablelength", "framing", "rdw").load(file).collect(), "offset 0");
    assertRedacted(() -> read("sequencefile").load(file), "not a SequenceFile");
    assertRedacted(() -> read("npy").load(file), "not a .npy file");
    spark.conf().unset("spark.inputformats.redact");
    Dataset<Row> earlier =
        read("lines").load(file).selectExpr("from_record(value, map('layout', 'card number(17)'))");
    assertRedacted(earlier::collect, "field card");
    String unsorted =
        sequenceFile(
            "pairs/a", new Text(CARD), new IntWritable(1), new Text("0"), new IntWritable(2));
    assertRedacted(
        () ->
            read("composite", "join", "outer", "inputFormat", "sequencefile")
                .load(unsorted, unsorted)
                .collect(),
        "is not sorted");
    assertRedacted(
        () ->
            read(
                    "inputformat",
                    "class",
                    "org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat")
                .schema("key int, value int")
                .load(unsorted)
                .collect(),
        "is not a int");
    assertThat(
            catchThrowable(
                () ->
                    read("lines", "layout", "card number(17)", "redact", false)
                        .load(file)
                        .collect()))
        .hasStackTraceContaining(CARD);
  }

  /** Fails as a reader of someone else's does, with the line in its message. */
  public static final class Parsing extends TextInputFormat {
    @Override
    public RecordReader<LongWritable, Text> createRecordReader(
        InputSplit split, TaskAttemptContext task) {
      return new LineRecordReader() {
        @Override
        public boolean nextKeyValue() throws IOException {
          return super.nextKeyValue() && Long.parseLong(getCurrentValue().toString()) > 0;
        }
      };
    }
  }

  @Test
  void redactKeepsValuesOutOfTheErrorsOfAnotherReader() {
    String file = write("a", CARD + "x\n");
    assertRedacted(
        () ->
            read("inputformat", "class", Parsing.class.getName())
                .schema("key long, value string")
                .load(file)
                .collect(),
        "NumberFormatException");
  }

  @Test
  void redactKeepsValuesOutOfTheErrorsOfWrites() {
    Dataset<Row> card = read("lines").load(write("a", CARD + "\n"));
    assertRedacted(
        () ->
            card.selectExpr("'../' || value path", "value content")
                .write()
                .format("wholefile")
                .save(dir + "/out"),
        "field path");
    for (String format : List.of("fixedlength", "lines", "sequencefile")) {
      Dataset<Row> rows =
          format.equals("sequencefile")
              ? card.selectExpr("1 key", "value card")
              : card.toDF("card");
      assertRedacted(
          () -> rows.write().format(format).option("layout", "card text(4)").save(dir + "/out"),
          "field card");
    }
    assertRedacted(
        () -> card.selectExpr("value || '\\n' value").write().format("lines").save(dir + "/out"),
        "Cannot write the line");
    assertRedacted(
        () ->
            card.selectExpr(
                    "to_record(struct(bigint(value) card), map('layout', 'card packed(3)'))")
                .collect(),
        "field card");
    assertRedacted(
        () ->
            card.selectExpr("'D' k", "bigint(value) n")
                .write()
                .format("lines")
                .option(
                    "layout", "k text(1), n number(16) when k = 'D', t number(2) at 1 when k = 'T'")
                .option("lastRecord", "k = 'T', t = sum(n)")
                .save(dir + "/out"),
        "field t");
  }

  @Test
  void aPhotoWhoseNameStartsWithAnUnderscoreIsNotLost() throws Exception {
    List.of("_DSC1.JPG", "DSC2.JPG", "_SUCCESS").forEach(name -> write("photos/" + name, name));
    String photos = dir + "/photos";
    assertRefused(() -> read("wholefile").load(photos), "_DSC1.JPG", "ignoredPathSegmentRegex");
    assertThat(rows(read("lines").load(photos))).containsExactly("DSC2.JPG");
    assertThat(read("wholefile", "ignoredPathSegmentRegex", "^[.]").load(photos).count())
        .isEqualTo(2);
    spark.conf().set("spark.sql.files.ignoredPathSegmentRegex", "^[.]");
    assertThat(rows(read("lines").load(photos))).containsExactly("DSC2.JPG", "_DSC1.JPG");
    Runnable stream = () -> streamOnce(spark.readStream().format("lines").load(photos), "photos");
    if (spark.version().compareTo("4.3") >= 0) {
      stream.run();
      assertThat(sql("SELECT * FROM photos")).containsExactlyInAnyOrder("DSC2.JPG", "_DSC1.JPG");
    } else {
      assertRefused(stream, "before Spark 4.3");
    }
  }

  @Test
  void aStreamOfWholeFilesStopsAtAPhotoThatItCannotSee() throws Exception {
    List.of("DSC1.JPG", "_upload.JPG").forEach(name -> write("camera/" + name, name));
    String camera = dir + "/camera";
    StreamingQuery query =
        spark.readStream().format("wholefile").load(camera).writeStream().format("noop").start();
    try {
      query.processAllAvailable();
      write("camera/later/_DSC2.JPG", "");
      assertThatThrownBy(() -> query.awaitTermination(60_000)).hasMessageContaining("_DSC2.JPG");
    } finally {
      query.stop();
    }
    assertRefused(() -> spark.readStream().format("wholefile").load(camera), "_DSC2.JPG");
    streamOnce(
        spark
            .readStream()
            .format("wholefile")
            .option("ignoredPathSegmentRegex", "^[._]")
            .load(camera),
        "camera");
    assertThat(sql("SELECT count(*) FROM camera")).containsExactly("1");
  }
}
