package io.github.inputformats.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.inputformats.spark.catalog.OverwriteGuard;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.FilterFunction;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WriteIT extends SparkTest {
  private static final Object[] PAIRS = {"layout", "k text(1), n number(2)"};

  private DataFrameWriter<Row> writer(String query, String format, Object... options) {
    return spark.sql(query).write().format(format).options(options(options));
  }

  private String out() {
    return dir + "/out";
  }

  /** Every file below the target but Hadoop's marks. */
  private List<String> written() {
    try (Stream<Path> files = Files.walk(dir)) {
      return files
          .filter(Files::isRegularFile)
          .filter(
              file ->
                  file.startsWith(out())
                      && !file.getFileName().toString().matches("_SUCCESS|\\..*crc"))
          .map(file -> dir.resolve("out").relativize(file).toString())
          .sorted()
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Test
  void allFourSaveModes() {
    Function<String, DataFrameWriter<Row>> row =
        key -> writer("SELECT 1 N, '" + key + "' K", "fixedlength", PAIRS);
    row.apply("A").save(out());
    assertThatThrownBy(() -> row.apply("B").save(out())).hasMessageContaining("already exists");
    row.apply("C").mode("ignore").save(out());
    row.apply("D").mode("append").save(out());
    assertThat(rows(read("fixedlength", PAIRS).load(out())))
        .containsExactlyInAnyOrder("A|1", "D|1");
    row.apply("E").mode("overwrite").save(out());
    assertThat(dir.resolve("out").resolve(written().get(0))).hasContent("E01");
    assertThat(written()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"none", "gzip", "bzip2", "zstd", "lz4", "snappy", "deflate"})
  @Tag(SLOW)
  void everyCodecReadsBack(String codec) {
    String pairs = "SELECT id key, concat('v', id) value FROM range(0, 3000, 1, 2)";
    writer(pairs, "fixedlength", "layout", "key int64 big, value text(5)", "compression", codec)
        .save(out());
    assertSameRows(
        read("fixedlength", "layout", "key int64 big, value text(5)").load(out()),
        spark.sql(pairs));
    writer(pairs, "sequencefile", "compression", codec).mode("overwrite").save(out());
    assertSameRows(read("sequencefile").load(out()), spark.sql(pairs));
    // Hadoop reads zstd only through its native library.
    assertSameRows(
        (codec.equals("zstd")
                ? read("sequencefile", "maxPartitionBytes", 999)
                : read("inputformat", "class", SequenceFileInputFormat.class.getName()))
            .load(out()),
        spark.sql(pairs));
    writer(
            "SELECT 'a.txt' path, 'é' content",
            "wholefile",
            "compression",
            codec,
            "encoding",
            "latin1")
        .mode("overwrite")
        .save(out());
    assertThat(rows(read("wholefile", "encoding", "latin1").load(out()).select("content")))
        .containsExactly("é");
  }

  @Test
  void bytesNumbersCopybooksAndLayoutsInSequenceFiles() {
    writer("SELECT X'0102' value", "fixedlength", "recordLength", 2).save(out() + 1);
    assertThat(rows(read("fixedlength", "layout", "v int16 big").load(out() + 1)))
        .containsExactly("258");
    writer("SELECT 1S a, 2 b, 3 p", "fixedlength", "byteOrder", "little")
        .partitionBy("p")
        .save(out() + 2);
    assertThat(rows(read("fixedlength", "recordLength", 6).load(out() + 2)))
        .containsExactly("010002000000|3");
    writer(
            "SELECT -1.5 NET_PAY",
            "fixedlength",
            "copybook",
            write("c.cpy", "01 R. 05 FILLER PIC X. 05 NET-PAY PIC S9V99."),
            "encoding",
            "cp037")
        .save(out() + 3);
    assertThat(rows(read("fixedlength", "recordLength", 4).load(out() + 3)))
        .containsExactly("40f1f5d0");
    writer("SELECT 'A' k, true key, 7 n", "sequencefile", PAIRS).save(out() + 4);
    assertThat(rows(read("sequencefile", PAIRS).load(out() + 4))).containsExactly("true|A|7");
  }

  @Test
  void aPartitionColumnGoesIntoTheRecordsOnlyIfTheLayoutHasIt() {
    writer("SELECT 'A' k, id n, id % 2 p FROM range(3)", "fixedlength", PAIRS)
        .partitionBy("p", "k")
        .save(out());
    assertThat(written()).allMatch(name -> name.matches("p=[01]/k=A/part-.*\\.bin"));
    assertThat(rows(read("fixedlength", PAIRS).load(out())))
        .containsExactlyInAnyOrder("A|0|0", "A|1|1", "A|2|0");
    writer("SELECT 'A' k, 9 n, 1 p", "fixedlength", PAIRS)
        .option("partitionOverwriteMode", "dynamic")
        .partitionBy("p", "k")
        .mode("overwrite")
        .save(out());
    assertThat(rows(read("fixedlength", PAIRS).load(out()).select("n")))
        .containsExactlyInAnyOrder("0", "9", "2");
  }

  @Test
  void aValueThatDoesNotFitFailsTheJobAndLeavesNothing() {
    assertRefused(
        () ->
            writer("SELECT 'A' k, id n FROM range(0, 101, 1, 4)", "fixedlength", PAIRS).save(out()),
        "100 to field n");
    assertRefused(
        () ->
            writer("SELECT id key, nullif(id, 3) value FROM range(4)", "sequencefile")
                .mode("append")
                .save(out()),
        "null to field value");
    assertThat(written()).isEmpty();
  }

  @Test
  void optionsAndColumnsAreCheckedBeforeAnOverwriteDeletes() {
    write("out/kept", "A01");
    Map.of(
            "no such column",
            writer("SELECT 'A' k", "fixedlength", PAIRS),
            "would be lost",
            writer("SELECT 'A' k, 1 n, 2 m", "fixedlength", PAIRS),
            "Cast",
            writer("SELECT 1 k, 1 n", "fixedlength", PAIRS),
            "footerBytes",
            writer("SELECT 'A' k, 1 n", "fixedlength", PAIRS).option("footerBytes", 1),
            "Did you mean compression",
            writer("SELECT 1 key, 1 value", "sequencefile", "compresion", "gzip"),
            "no Writable",
            writer("SELECT 1 key, 1.5 value", "sequencefile"),
            "no column content",
            writer("SELECT 'a' path", "wholefile"),
            "cannot be written",
            writer("SELECT 'a' value", "nline"),
            "byteOrder",
            writer("SELECT 1 a", "fixedlength"))
        .forEach(
            (cause, writer) -> assertRefused(() -> writer.mode("overwrite").save(out()), cause));
    assertThat(written()).containsExactly("kept");
  }

  @Test
  void anOverwriteOfTheQuerysOwnInputIsRefused() throws IOException {
    write("out/kept", "A01");
    read("fixedlength", PAIRS).load(out()).createOrReplaceTempView("ours");
    spark.read().text(out() + "/kept").createOrReplaceTempView("sparks");
    read("lines")
        .load(Files.createSymbolicLink(dir.resolve("link"), dir.resolve("out")).toString())
        .cache()
        .createOrReplaceTempView("linked");
    for (String query :
        List.of(
            "SELECT * FROM ours",
            "SELECT 'A' k, (SELECT max(n) FROM ours) n",
            "WITH c AS (SELECT * FROM sparks) SELECT 'A' k, 1 n WHERE EXISTS (SELECT * FROM c)",
            "SELECT 'A' k, count(*) n FROM linked")) {
      Stream.of(out(), dir.toString(), out() + "/../out/kept")
          .forEach(
              target ->
                  assertRefused(
                      () -> writer(query, "fixedlength", PAIRS).mode("overwrite").save(target),
                      "overlaps"));
    }
    writer("SELECT * FROM ours", "fixedlength", PAIRS).mode("overwrite").save(out() + "2");
    assertThat(dir.resolve("out/kept")).hasContent("A01");
  }

  @Test
  void wholeFilesStayInsideTheirTargetAndReplaceNothing() {
    writer(
            "SELECT concat('d/', id % 2, '/./f', id) path, unhex(id) content, 'x' p FROM range(0, 3, 1, 3)",
            "wholefile")
        .partitionBy("p")
        .save(out());
    List<String> first = List.of("p=x/d/0/f0", "p=x/d/0/f2", "p=x/d/1/f1");
    assertThat(written()).isEqualTo(first);
    BiConsumer<String, String> refused =
        (paths, cause) ->
            assertRefused(
                () ->
                    writer(
                            "SELECT " + paths + " path, '' content FROM range(0, 2, 1, 2)",
                            "wholefile")
                        .mode("append")
                        .save(out()),
                cause);
    Map.of(
            "'" + dir + "/abs'",
            "absolute",
            "'file:/abs'",
            "absolute",
            "'a/../../b'",
            "leaves the target",
            "'_temporary/a'",
            "_temporary",
            "''",
            "names no file",
            "string(null)",
            "null",
            "if(id = 0, 'same', './same')",
            "same path",
            "if(id = 0, 'a', 'a/b')",
            "same path",
            "concat('p=x/d/0/f', id)",
            "exists",
            "explode(array(string(id), string(id)))",
            "same path")
        .forEach(refused);
    assertThat(written()).isEqualTo(first);
  }

  @ParameterizedTest
  @ValueSource(strings = {"fixedlength", "sequencefile", "wholefile"})
  void aRetriedTaskLeavesEveryRowOnce(String format) {
    Dataset<Row> flaky =
        spark
            .range(0, 40, 1, 2)
            .toDF()
            .filter(
                (FilterFunction<Row>)
                    row -> {
                      if (row.getLong(0) == 30 && TaskContext.get().attemptNumber() == 0) {
                        throw new IOException("The first attempt fails half way");
                      }
                      return true;
                    });
    Map<String, String> options =
        format.equals("fixedlength") ? options("layout", "key int8, value text(2)") : Map.of();
    Dataset<Row> rows =
        format.equals("wholefile")
            ? flaky.selectExpr("string(id) path", "string(id) content")
            : flaky.selectExpr("id key", "string(id) value");
    assertThat(work(() -> rows.write().format(format).options(options).save(out())).tasks())
        .isEqualTo(3);
    assertThat(
            rows(
                read(format)
                    .options(options)
                    .load(out())
                    .selectExpr("string(" + rows.columns()[1] + ")")))
        .containsExactlyInAnyOrderElementsOf(
            IntStream.range(0, 40).mapToObj(Integer::toString).toList());
  }

  @Test
  void aCorruptRowIsNotWrittenAsAValidOne() {
    Dataset<Row> read =
        read("fixedlength", PAIRS).option("mode", "PERMISSIVE").load(write("in", "A01B?2"));
    for (String format : List.of("fixedlength", "sequencefile")) {
      Dataset<Row> rows =
          format.equals("sequencefile") ? read.withColumn("key", functions.lit(1)) : read;
      assertRefused(
          () ->
              rows.write()
                  .format(format)
                  .options(options(PAIRS))
                  .option("mode", "PERMISSIVE")
                  .mode("overwrite")
                  .save(out()),
          "_corrupt_record is not null");
      rows.where("_corrupt_record IS NULL")
          .write()
          .format(format)
          .options(options(PAIRS))
          .mode("overwrite")
          .save(out());
      assertThat(rows(read(format, PAIRS).load(out()).select("k", "n"))).containsExactly("A|1");
    }
  }

  @Test
  void wholeFilesAreWrittenAndCheckedUnderAnyCommitProtocol() {
    String key = "spark.sql.sources.commitProtocolClass";
    spark.conf().set(key, "org.apache.spark.internal.io.HadoopMapReduceCommitProtocol");
    read("wholefile")
        .load(write("a b.txt", "x"))
        .selectExpr("substring_index(path, '/', -1) path", "content")
        .write()
        .format("wholefile")
        .save(out());
    assertThat(written()).containsExactly("a b.txt");
    assertRefused(
        () ->
            writer("SELECT 'same' path, '' content FROM range(0, 2, 1, 2)", "wholefile")
                .save(out() + 2),
        "same path");
    assertThat(spark.conf().get(key)).endsWith(".HadoopMapReduceCommitProtocol");
  }

  @Test
  void anOverwriteLeavesNothingOldAndFollowsNoLink() throws IOException {
    Stream.of("out/p=1/old", "out/p=2/q=1/old", "out/_notes", "out/t=10:30", "elsewhere/kept")
        .forEach(name -> write(name, "Z99"));
    Files.createSymbolicLink(dir.resolve("out/link"), dir.resolve("elsewhere"));
    writer("SELECT 'A' k, 1 n, 1 p", "fixedlength", PAIRS)
        .partitionBy("p")
        .mode("overwrite")
        .save(out());
    assertThat(written()).singleElement().asString().startsWith("p=1/part-");
    assertThat(dir.resolve("out").toFile().list())
        .containsExactlyInAnyOrder("p=1", "_SUCCESS", "._SUCCESS.crc");
    assertThat(dir.resolve("elsewhere/kept")).hasContent("Z99");
  }

  @Test
  void theTasksOfADeadJobOfSparksAreNeverPublished() {
    spark
        .conf()
        .set(
            "spark.sql.sources.commitProtocolClass",
            "org.apache.spark.internal.io.HadoopMapReduceCommitProtocol");
    for (String mode : List.of("errorifexists", "append", "overwrite")) {
      write("out/_temporary/0/task_1_0001_m_000000/part-dead.bin", "Z99");
      writer("SELECT 'A' k, 1 n", "fixedlength", PAIRS).mode(mode).save(out());
      assertThat(rows(read("fixedlength", PAIRS).load(out())))
          .hasSize(mode.equals("append") ? 2 : 1)
          .containsOnly("A|1");
    }
  }

  @Test
  void wholeFilesReplaceOldFilesAndFoldersOfTheirNames() throws IOException {
    writer(
            "SELECT explode(array('same', 'file', 'folder/a', 'gone')) path, 'old' content",
            "wholefile")
        .save(out());
    Files.createSymbolicLink(
        dir.resolve("out/link"), Path.of(write("elsewhere/kept", "kept")).getParent());
    writer(
            "SELECT explode(array('same', 'file/a', 'folder', 'link/a')) path, 'newer' content",
            "wholefile")
        .mode("overwrite")
        .save(out());
    assertThat(written()).containsExactly("file/a", "folder", "link/a", "same");
    assertThat(
            rows(
                read("wholefile", "encoding", "UTF-8", "recursiveFileLookup", true)
                    .load(out())
                    .select("content")))
        .containsOnly("newer");
    assertThat(dir.resolve("elsewhere").toFile().list()).containsExactly("kept");
  }

  @Test
  void twoPortsOfOneHostAreTwoPlaces() {
    spark.conf().set("fs.ports.impl", PortFileSystem.class.getName());
    write("8020/x/a", "A01");
    Dataset<Row> rows = read("fixedlength", PAIRS).load("ports://h:8020" + dir + "/8020/x");
    Consumer<String> check =
        authority ->
            OverwriteGuard.check("ports://" + authority + dir + "/8020/x", () -> true, rows);
    check.accept("h:9000");
    Stream.of("h:8020", "h").forEach(same -> assertRefused(() -> check.accept(same), "overlaps"));
  }

  /** Local files under a host and a port. */
  public static final class PortFileSystem extends RawLocalFileSystem {
    @Override
    public URI getUri() {
      return URI.create("ports://h:8020");
    }
  }
}
