package io.github.inputformats.it;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Real public files of variable-length records, against answers that separate readers computed. */
@EnabledIfSystemProperty(named = "corpus.next", matches = ".+")
class VariableCorpusIT extends SparkTest {
  private static final Path CORPUS = ROOT.resolve(System.getProperty("corpus.next", ""));
  private static final String LITTLE_ENDIAN_WORD = "_ bytes(2), n uint16 little";

  private static JsonNode facts(String name) {
    return Assertions.assertDoesNotThrow(
        () -> Answers.JSON.readTree(CORPUS.resolve(name + "/answer.json").toFile()));
  }

  private static String file(String name) {
    return CORPUS.resolve(name).resolve(facts(name).get("file").asText()).toString();
  }

  private static Path copybook(String name) {
    return CORPUS.resolve(name).resolve(facts(name).at("/copybook/file").asText());
  }

  /** Checks a query's one row against the answers at these JSON pointers. */
  private static void assertAnswers(String name, Dataset<Row> query, String... pointers) {
    assertThat(rows(query))
        .containsExactly(
            Stream.of(pointers)
                .map(pointer -> facts(name).at("/answer/" + pointer).asText())
                .collect(joining("|")));
  }

  private Dataset<Row> readAndWriteBack(String name, Object... options) {
    Dataset<Row> original = read("variablelength", options).load(file(name));
    original.write().format("variablelength").options(options(options)).save(dir + "/out");
    assertSameRows(read("variablelength", options).load(dir + "/out"), original);
    return original;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "bdw_rdw_z390 | framing;bdw",
        "vbs_smf_mq | framing;rdw",
        "rdw_odo_aws | framing;rdw",
        "fortran_mt3d | framing;fortran;byteOrder;little",
        "fortran_scipy_mixed | framing;fortran;byteOrder;little",
        "tfrecord_nucleus | framing;tfrecord",
        "varint_jelly | framing;varint",
        "rdw_little_endian_cobrix | prefix;" + LITTLE_ENDIAN_WORD + ";recordLength;n",
        "pcap_http | header;magic uint32 expect 0xA1B2C3D4;headerBytes;24;byteOrder;little;recordLength;captured;prefix;seconds uint32, micros uint32, captured uint32, original uint32"
      })
  void payloads(String name, String options) {
    for (int split : new int[] {1000, 1 << 20}) {
      assertAnswers(
          name,
          read("variablelength", (Object[]) options.split(";"))
              .options(options("maxPartitionBytes", split, "maxRecordBytes", 10_000))
              .load(file(name))
              .selectExpr("count(*)", "sum(length(value))", "sum(crc32(value))"),
          "rows",
          "payload_bytes",
          "payload_crc32_sum");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "rdw_odo_aws | framing;rdw",
        "fortran_mt3d | framing;fortran;byteOrder;little",
        "tfrecord_nucleus | framing;tfrecord",
        "varint_jelly | framing;varint"
      })
  void writtenBackByteForByte(String name, String options) {
    readAndWriteBack(name, (Object[]) options.split(";"));
    assertSameRows(
        read("binaryFile").load(dir + "/out").select("content"),
        read("binaryFile").load(file(name)).select("content"));
  }

  @Test
  void aWrongFramingIsRefusedWithTheRightOne() {
    assertRefused(
        () -> read("variablelength", "framing", "rdw").load(file("bdw_rdw_z390")).count(),
        "framing=bdw");
    assertRefused(
        () -> read("variablelength", "framing", "bdw").load(file("vbs_smf_mq")).count(),
        "framing=rdw");
    assertRefused(
        () ->
            read("variablelength", "framing", "rdw").load(file("rdw_little_endian_cobrix")).count(),
        LITTLE_ENDIAN_WORD);
    assertRefused(
        () ->
            read("fixedlength", "copybook", copybook("rdw_odo_aws"), "encoding", "cp037")
                .load(file("rdw_odo_aws"))
                .collect(),
        "format variablelength",
        "framing=rdw");
    assertRefused(
        () ->
            read("variablelength", "prefix", "n uint16 big", "recordLength", "n")
                .load(file("itch_ritch_zero_prefix"))
                .count(),
        "offset");
  }

  @Test
  void copybooks() {
    String aws = "rdw_odo_aws";
    assertAnswers(
        aws,
        readAndWriteBack(aws, "framing", "rdw", "copybook", copybook(aws), "encoding", "cp037")
            .selectExpr("explode(OUT_REC) r")
            .selectExpr("count(*)", "sum(r.OUT_REC_NO)", "sum(crc32(r.OUT_NAME))"),
        "sums/OUT_REC_CNT",
        "sums/OUT_REC[].OUT_REC_NO",
        "crc32_sums/OUT_REC[].OUT_NAME");
    String cobrix = "rdw_little_endian_cobrix";
    assertAnswers(
        cobrix,
        read(
                "variablelength",
                "prefix",
                LITTLE_ENDIAN_WORD,
                "recordLength",
                "n",
                "copybook",
                copybook(cobrix),
                "encoding",
                "cp037")
            .load(file(cobrix))
            .selectExpr("count_if(SEGMENT_ID = 'P')", "sum(crc32(COMPANY_ID))", "count(CONTACTS)"),
        "by_segment/P",
        "crc32_sums/COMPANY_ID",
        "rows");
  }

  @Test
  void nestedCountsWithNoPrefix() throws IOException {
    String name = "odo_nested_no_prefix";
    List<String> expected = new ArrayList<>();
    facts(name).at("/answer/all_rows").forEach(row -> expected.add(row.toString()));
    Answers.checkRows(
        readAndWriteBack(
            name, "framing", "layout", "copybook", copybook(name), "encoding", "US-ASCII"),
        expected);
  }

  @Test
  void theFirstFieldsOfSmfRecords() {
    String name = "vbs_smf_mq";
    assertAnswers(
        name,
        read(
                "variablelength",
                "framing",
                "rdw",
                "layout",
                facts(name).at("/answer/layout").asText(),
                "encoding",
                "cp037",
                "byteOrder",
                "big",
                "extraBytes",
                "ignore")
            .load(file(name))
            .selectExpr("sum(type)", "sum(time)", "sum(date)"),
        "sums/type",
        "sums/time",
        "sums/date");
  }

  @Test
  void marketMessagesWhoseTypeGivesTheirSize() {
    String name = "itch_ritch_zero_prefix";
    StringBuilder layout =
        new StringBuilder(
            "_ bytes(2), type text(1), add struct<shares uint32 at 20, price uint32 at 32> at 2 when type = 'A'");
    facts(name)
        .at("/framing/sizes_by_type")
        .fields()
        .forEachRemaining(
            size ->
                layout.append(
                    ", _ bytes(%s) at 2 when type = '%s'"
                        .formatted(size.getValue(), size.getKey())));
    assertAnswers(
        name,
        read("variablelength", "framing", "layout", "layout", layout, "byteOrder", "big")
            .load(file(name))
            .selectExpr("count(*)", "count(add)", "sum(add.price)"),
        "rows",
        "by_type/A",
        "type_A_sums/price (uint32 at 32)");
  }

  /** The layout or the options of one of the manual's recipes. */
  private static String recipe(String name) throws IOException {
    Matcher text =
        Pattern.compile("(?s)" + name + " = \"\"\"(.*?)\"\"\"")
            .matcher(Files.readString(ROOT.resolve("docs/guides/recipes.md")));
    assertThat(text.find()).isTrue();
    return text.group(1);
  }

  @Test
  void loginRecordsOfACStruct() throws IOException {
    for (String file : List.of("wtmp-a.LE", "wtmp-ipv6.LE")) {
      JsonNode answer = facts("c_wtmp").at("/files/" + file + "/answer");
      DataFrameReader reader = read("fixedlength", "layout", recipe("utmp"), "byteOrder", "little");
      String path = CORPUS.resolve("c_wtmp").resolve(file).toString();
      assertRefused(() -> reader.load(path).count(), "align=c");
      assertThat(
              rows(
                  reader
                      .option("align", "c")
                      .load(path)
                      .selectExpr("count(*)", "sum(pid)", "sum(unix_seconds(time))")))
          .containsExactly(
              answer.get("rows") + "|" + answer.get("sum_pid") + "|" + answer.get("sum_tv_sec"));
    }
  }

  @Test
  void capturesDownToTheirUdpPorts() throws IOException {
    for (String file : List.of("dns_icmp.pcap", "nb6-http.pcap")) {
      JsonNode answer = facts("pcap_udp").at("/files/" + file + "/answer");
      Dataset<Row> packets =
          read(
                  "variablelength",
                  "header",
                  recipe("capture"),
                  "prefix",
                  recipe("packet"),
                  "layout",
                  recipe("ethernet"),
                  "recordLength",
                  "captured",
                  "byteOrder",
                  "big",
                  "partialRecord",
                  "drop")
              .load(CORPUS.resolve("pcap_udp").resolve(file).toString());
      assertThat(
              rows(
                  packets.selectExpr(
                      "count(*)", "count(ip.udp)", "coalesce(sum(ip.udp.destination), 0)")))
          .containsExactly(
              answer.get("rows")
                  + "|"
                  + answer.get("ipv4_udp")
                  + "|"
                  + answer.get("sum_udp_dport"));
    }
  }
}
