package io.github.inputformats.it;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.inputformats.fixedlength.Description;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.zip.GZIPInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Public files of several record types. */
@EnabledIfSystemProperty(named = "corpus", matches = ".+")
@EnabledIfSystemProperty(named = "corpus.next", matches = ".+")
class RecordTypesIT extends SparkTest {
  private static final Path CARDS =
      ROOT.resolve(System.getProperty("corpus.next", "")).resolve("record_types_carddemo");
  private static final String EXPORT = CARDS.resolve("AWS.M2.CARDDEMO.EXPORT.DATA.PS").toString();
  private static final Map<String, String> ALTERNATIVES =
      new TreeMap<>(
          Map.of(
              "C",
              "EXPORT_CUSTOMER_DATA",
              "A",
              "EXPORT_ACCOUNT_DATA",
              "T",
              "EXPORT_TRANSACTION_DATA",
              "X",
              "EXPORT_CARD_XREF_DATA",
              "D",
              "EXPORT_CARD_DATA"));
  private static final Map<String, String> COPYBOOK =
      options(
          "copybook",
          CARDS.resolve("CVEXPORT.cpy"),
          "encoding",
          "cp037",
          "clauses",
          ALTERNATIVES.entrySet().stream()
              .map(type -> type.getValue() + " when EXPORT_REC_TYPE = '" + type.getKey() + "'")
              .collect(joining(", ")));
  private static final String AMOUNTS = "sum(EXPORT_TRANSACTION_DATA.EXP_TRAN_AMT)";
  private static final String PAYMENTS =
      "kind text(1), body text(93), batch struct<name text(16) at 3, id number(7) at 86> at 1 when kind = '5' carry, "
          + "entry struct<cents number(10) at 28, trace number(15) at 78> at 1 when kind = '6' carry, addenda struct<sequence number(7) at 86> at 1 when kind = '7'";

  @Test
  void eachRowTakesOneAlternativeAndADamagedAmountIsAnError() throws IOException {
    Dataset<Row> rows = read("fixedlength").options(COPYBOOK).load(EXPORT);
    assertThat(
            rows(
                rows.selectExpr(
                    ALTERNATIVES.values().stream()
                        .map(name -> "count(" + name + ")")
                        .toArray(String[]::new))))
        .containsExactly("50|50|50|300|50");
    assertThat(rows(rows.selectExpr(AMOUNTS))).containsExactly("104801.54");
    byte[] damaged = Files.readAllBytes(Path.of(EXPORT));
    damaged[75177] = 0x70;
    assertRefused(
        () ->
            read("fixedlength")
                .options(COPYBOOK)
                .load(write("damaged", damaged))
                .selectExpr(AMOUNTS)
                .collect(),
        "EXP_TRAN_AMT",
        "offset 75172");
    assertRefused(
        () ->
            read("fixedlength")
                .options(COPYBOOK)
                .option("clauses", "EXPORT_RECORD_DATA skip")
                .load(EXPORT)
                .selectExpr(AMOUNTS)
                .collect(),
        "EXPORT_TRANSACTION_DATA when EXPORT_REC_TYPE =");
  }

  @ParameterizedTest
  @ValueSource(strings = {"both", "right", "none"})
  void writtenBack(String trim) {
    Dataset<Row> rows = read("fixedlength", "trim", trim).options(COPYBOOK).load(EXPORT);
    rows.write().format("fixedlength").options(COPYBOOK).option("trim", trim).save(dir + "/out");
    assertSameRows(read("fixedlength", "trim", trim).options(COPYBOOK).load(dir + "/out"), rows);
    if (trim.equals("none")) {
      assertSameRows(
          read("binaryFile").load(dir + "/out").select("content"),
          read("binaryFile").load(EXPORT).select("content"));
    }
  }

  @Test
  void describeGivesAnEqualLayoutAndEachRecordsAlternative() {
    Description description = Description.of(COPYBOOK, new Configuration());
    assertThat(
            rows(
                read(
                        "fixedlength",
                        "layout",
                        description.asLayout().orElseThrow(),
                        "encoding",
                        "cp037")
                    .load(EXPORT)))
        .isEqualTo(rows(read("fixedlength").options(COPYBOOK).load(EXPORT)));
    assertThat(description.records(EXPORT, 51, new Configuration()))
        .containsPattern("\n49 +EXPORT_CUSTOMER_DATA")
        .containsPattern("\n50 +EXPORT_ACCOUNT_DATA")
        .doesNotContainPattern("\n50 +EXPORT_CUSTOMER_DATA");
  }

  @Test
  void addendaComeWithTheirEntriesAndBatchesAsAWindowWouldGiveThem() throws IOException {
    Path packed =
        ROOT.resolve(System.getProperty("corpus"))
            .resolve("ach_nacha/data/CCD+addenda05-200-batches-100000-entries.ach.gz");
    String file;
    try (InputStream in = new GZIPInputStream(Files.newInputStream(packed))) {
      file = write("payments", in.readAllBytes());
    }
    String last = "last(%s, true) OVER (ORDER BY _metadata.record_offset) %<s";
    Dataset<Row> windowed =
        read("lines", "layout", PAYMENTS.replace(" carry", ""))
            .load(file)
            .selectExpr("kind", last.formatted("batch"), last.formatted("entry"), "addenda");
    Function<Dataset<Row>, Dataset<Row>> addenda =
        rows -> rows.where("kind = '7'").selectExpr("batch.id", "entry.trace", "addenda.sequence");
    List<String> expected = rows(addenda.apply(windowed));
    Dataset<Row> carried = read("lines", "layout", PAYMENTS, "maxPartitionBytes", "1m").load(file);
    assertThat(rows(addenda.apply(carried))).hasSize(100_000).isEqualTo(expected);
    assertThat(rows(addenda.apply(carried).limit(3))).isEqualTo(expected.subList(0, 3));
    assertThat(carried.selectExpr("spark_partition_id()").distinct().count()).isGreaterThan(10);
    Dataset<Row> fixed =
        read(
                "fixedlength",
                "layout",
                PAYMENTS,
                "recordLength",
                95,
                "partialRecord",
                "drop",
                "maxPartitionBytes",
                "1m")
            .load(file);
    assertThat(rows(addenda.apply(fixed.where("_metadata.row_index IN (2007, 2009)"))))
        .hasSize(2)
        .isSubsetOf(expected);
  }
}
