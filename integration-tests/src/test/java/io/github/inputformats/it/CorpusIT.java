package io.github.inputformats.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real public files, against answers that separate readers computed. */
@EnabledIfSystemProperty(named = "corpus", matches = ".+")
class CorpusIT extends SparkTest {
  private static final Path CORPUS = ROOT.resolve(System.getProperty("corpus", ""));
  private static final String LIDAR =
      "X int32, Y int32, Z int32, intensity uint16, flags uint8, classification uint8, scan_angle_rank int8, user_data uint8, point_source_id uint16, gps_time float64, red uint16, green uint16, blue uint16";

  /**
   * Checks each file of a case that {@code reader} gives a DataFrame for, and returns their
   * answers.
   */
  private void check(String name, BiFunction<String, JsonNode, Dataset<Row>> reader)
      throws IOException {
    JsonNode top = Answers.JSON.readTree(CORPUS.resolve(name + "/expected.json").toFile());
    Map<String, JsonNode> files = new LinkedHashMap<>(Map.of(top.get("file").asText(), top));
    top.path("other_files")
        .fields()
        .forEachRemaining(
            file ->
                files.put(file.getKey(), file.getValue().has("same_as") ? top : file.getValue()));
    files.forEach(
        (file, answer) -> {
          Dataset<Row> table =
              reader.apply(CORPUS.resolve(name).resolve(file).normalize().toString(), answer);
          if (answer.has("error")) {
            assertRefused(table::collect, file, "cut or damaged");
          } else {
            Answers.check(file, table, answer);
          }
        });
    Path everyRow = CORPUS.resolve(name + "/expected-rows.jsonl");
    if (Files.exists(everyRow)) {
      Answers.checkRows(
          reader.apply(
              CORPUS.resolve(name).resolve(top.get("file").asText()).normalize().toString(), top),
          Files.readAllLines(everyRow));
    }
  }

  @Test
  void lidarPointsAreReadAndWrittenBackByteForByte() throws IOException {
    check(
        "las_points",
        (file, answer) ->
            read(
                    "fixedlength",
                    "layout",
                    LIDAR,
                    "byteOrder",
                    "little",
                    "headerBytes",
                    227,
                    "maxPartitionBytes",
                    5000)
                .load(file));
    Path original = CORPUS.resolve("las_points/data/simple.las");
    read("fixedlength", "layout", LIDAR, "byteOrder", "little", "headerBytes", 227)
        .load(original.toString())
        .write()
        .format("fixedlength")
        .options(options("layout", LIDAR, "byteOrder", "little"))
        .save(dir + "/out");
    assertThat(rows(read("binaryFile").load(dir + "/out").select("content")))
        .containsExactly(HexFormat.of().formatHex(Files.readAllBytes(original)).substring(2 * 227));
  }

  @Test
  void gzippedLabels() throws IOException {
    check(
        "idx_labels_gzip",
        (file, answer) -> {
          Dataset<Row> labels =
              read("fixedlength", "layout", "label uint8", "headerBytes", 8).load(file);
          assertThat(rows(labels.selectExpr("sum(_metadata.row_index * label)")))
              .containsExactly(answer.get("sum_of_index_times_label").asText());
          return labels;
        });
  }

  @Test
  void everyWholeFile() throws IOException {
    Map<String, String> expected = new TreeMap<>();
    try (Stream<Path> cases = Files.list(CORPUS)) {
      for (Path folder : cases.filter(Files::isDirectory).toList()) {
        Answers.JSON
            .readTree(folder.resolve("expected.json").toFile())
            .get("whole_files")
            .fields()
            .forEachRemaining(
                file ->
                    expected.put(
                        folder.resolve(file.getKey()).toString(),
                        file.getValue().get("length")
                            + "|"
                            + file.getValue().get("sha256").asText()));
      }
    }
    assertThat(
            rows(
                read("wholefile")
                    .load(expected.keySet().toArray(String[]::new))
                    .selectExpr("length", "sha2(content, 256)")))
        .hasSizeGreaterThan(40)
        .containsExactlyElementsOf(expected.values());
  }

  private DataFrameReader copybook(String name, String file, Object... options) {
    return read("fixedlength", "copybook", CORPUS.resolve(name).resolve(file), "encoding", "cp037")
        .options(options(options));
  }

  @Test
  void copybooks() throws IOException {
    check(
        "cobrix_display_bad_numbers",
        (file, answer) -> {
          DataFrameReader reader = copybook("cobrix_display_bad_numbers", "test19_display_num.cob");
          assertRefused(
              () -> reader.load(file).collect(), "WS_DATE_NUM", "offset 480", "C1 C2 C3 C4 C5");
          return reader.option("mode", "PERMISSIVE").load(file).drop("_corrupt_record");
        });
    check(
        "cobrix_header_footer",
        (file, answer) ->
            copybook(
                    "cobrix_header_footer",
                    "test13a_file_header_footer.cob",
                    "headerBytes",
                    10,
                    "footerBytes",
                    12)
                .load(file));
    check(
        "cobrix_occurs_depending",
        (file, answer) -> copybook("cobrix_occurs_depending", "test1_copybook.cob").load(file));
    check(
        "cobrix_type_variety",
        (file, answer) ->
            copybook("cobrix_type_variety", "test6_copybook.cob", "floatFormat", "ieee")
                .load(file));
  }

  @Test
  void everyCobolTypeIsWrittenAndReadBack() {
    Map<String, String> options =
        options(
            "copybook",
            CORPUS.resolve("cobrix_type_variety/test6_copybook.cob"),
            "encoding",
            "cp037",
            "floatFormat",
            "ieee");
    Dataset<Row> original =
        read("fixedlength")
            .options(options)
            .load(CORPUS.resolve("cobrix_type_variety/data/example.dat.gz").toString());
    original.write().format("fixedlength").options(options).save(dir + "/out");
    assertSameRows(read("fixedlength").options(options).load(dir + "/out"), original);
  }

  @Test
  void seismicTraces() throws IOException {
    check(
        "segy_traces",
        (file, answer) ->
            read(
                    "fixedlength",
                    "byteOrder",
                    "big",
                    "headerBytes",
                    3600,
                    "recordLength",
                    file.endsWith("lineE.sgy") ? 4244 : 3244,
                    "layout",
                    "trace_in_line int32, trace_in_file int32, field_record int32, cdp int32 at 20, source_x int32 at 72, source_y int32, sample_count uint16 at 114, sample_interval uint16, samples "
                        + (file.endsWith("lineE.sgy") ? "ibm32[1001]" : "float32[751]")
                        + " at 240")
                .load(file));
  }

  @ParameterizedTest
  @ValueSource(ints = {10, 136_498, 1 << 20})
  void hadoopsLineReaderFiles(int split) throws IOException {
    check(
        "hadoop_line_reader",
        (file, answer) -> {
          int size = Math.max(split, (int) new File(file).length() / 15);
          if (answer.has("as_key_value_on_first_tab")) {
            Answers.check(
                file,
                read("keyvalue", "maxPartitionBytes", size).load(file),
                answer.get("as_key_value_on_first_tab"));
          }
          return read("lines", "maxPartitionBytes", size).load(file).toDF("line");
        });
  }

  @Test
  void keyValueText() throws IOException {
    check(
        "kv_hive",
        (file, answer) ->
            read("keyvalue", "separator", answer.get("separator").asText()).load(file));
  }

  @Test
  void fastq() throws IOException {
    check(
        "fastq_reads",
        (file, answer) ->
            read("nline", "linesPerRecord", 4, "maxPartitionBytes", 100_000)
                .load(file)
                .selectExpr(
                    "lines[0] header", "lines[1] sequence", "lines[2] plus", "lines[3] quality"));
  }

  @Test
  void weatherStationsAsLinesAndAsRecords() throws IOException {
    String layout =
        "id text(11), year number(4), month number(2), element text(4), days struct<value number(5), mflag text(1), qflag text(1), sflag text(1)>[31]";
    check(
        "ghcn_daily",
        (file, answer) -> read("lines", "layout", layout, "maxPartitionBytes", 9999).load(file));
    check(
        "ghcn_daily",
        (file, answer) -> read("fixedlength", "layout", layout, "recordLength", 270).load(file));
  }

  @Test
  void paymentFilesInSevenFramings() throws IOException {
    String entry =
        "transaction_code number(2), rdfi number(8), check_digit text(1), account text(17), amount_cents number(10), id_number text(15), name text(22), _ text(2), addenda_indicator number(1), trace text(15)";
    check(
        "ach_nacha",
        (file, answer) -> {
          DataFrameReader reader =
              file.contains("fixedLength") ? read("fixedlength", "footerBytes", 1) : read("lines");
          reader.option(
              "layout",
              "record_type text(1), body text(93), entry struct<"
                  + entry
                  + "> at 1 when record_type = '6'");
          Answers.check(
              file,
              reader.load(file).where("entry IS NOT NULL").select("entry.*"),
              answer.get("entries"));
          return reader.option("trim", "right").load(file).drop("entry");
        });
  }

  @Test
  void sequenceFiles() throws IOException {
    check("seq_bytes_codecs", (file, answer) -> read("sequencefile").load(file));
    check(
        "seq_hive_kv1",
        (file, answer) -> read("sequencefile", "maxPartitionBytes", 1500).load(file));
  }
}
