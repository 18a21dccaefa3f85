package io.github.inputformats.it.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.zip.GZIPOutputStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;

/**
 * Whole jobs on a mainframe's feed: a header, then accounts with their payments, behind descriptor
 * words. To land it is to write it as Parquet. Cobrix is a peer if its jars are on the class path.
 */
record FeedWorkloads(Data data) {
  private static final int ACCOUNTS = 400_000;
  private static final String COPYBOOK =
      """
             01  FEED.
                 05  KIND               PIC X.
                 05  ACCT.
                     10  NUM            PIC 9(9) COMP.
                     10  OWNER          PIC X(30).
                     10  CITY           PIC X(15).
                     10  BALANCE        PIC S9(9)V99 COMP-3.
                 05  PAY REDEFINES ACCT.
                     10  REF            PIC 9(10).
                     10  AMOUNT         PIC S9(9)V99 COMP-3.
                     10  PAID           PIC 9(8).
                     10  MEMO           PIC X(28).
                 05  HDR REDEFINES ACCT.
                     10  RUN-DATE       PIC 9(8).
                     10  SENDER         PIC X(20).
      """
          .indent(1);
  private static final String TYPES =
      "HDR when KIND = 'H'%s, ACCT when KIND = 'A'%s, PAY when KIND = 'P'%s";
  private static final String PLAIN = TYPES.formatted("", "", "");
  private static final String NESTED = TYPES.formatted("", "", " under ACCT");

  private static final String FLAT_SUMS =
      "count(ACCT), sum(ACCT.BALANCE), count(PAY), sum(PAY.AMOUNT), sum(length(PAY.MEMO))";
  private static final String NESTED_SUMS =
      "count(ACCT), sum(ACCT.BALANCE), sum(aggregate(ACCT.PAY, 0L, (n, p) -> n + p.REF + length(p.MEMO)))";

  Map<String, Supplier<List<Race>>> all() {
    Map<String, Supplier<List<Race>>> all = new LinkedHashMap<>();
    all.put("feed", this::flat);
    all.put("feed-header", () -> List.of(header()));
    all.put("feed-nested", this::nested);
    all.put("feed-gzip", () -> List.of(gzipped()));
    return all;
  }

  private static Map<String, String> options(String clauses) {
    return Map.of(
        "copybookText", COPYBOOK, "encoding", "cp037", "framing", "rdw", "clauses", clauses);
  }

  String file() {
    String payment =
        "struct('P' AS KIND, id * 16 + i AS REF, cast(abs(hash(id, i)) % 500000 / 100 AS decimal(11,2)) AS AMOUNT, 20270101 + abs(hash(i, id)) % 28 AS PAID, concat('Invoice ', abs(hash(id, i, 1)) % 5000) AS MEMO)";
    String account =
        "struct(id AS NUM, %s AS OWNER, %s AS CITY, cast(rand(3) * 1e6 AS decimal(11,2)) AS BALANCE, transform(array_repeat(0, int(rand(4) * 16)), (any, i) -> %s) AS PAY) AS ACCT"
            .formatted(Data.word(30, 1), Data.word(15, 2), payment);
    return data.once(
            "feed",
            path ->
                data.range(ACCOUNTS)
                    .selectExpr("'A' AS KIND", account)
                    .write()
                    .format("variablelength")
                    .options(options(NESTED))
                    .options(
                        Map.of(
                            "nest",
                            "true",
                            "fileName",
                            "feed.dat",
                            "firstRecord",
                            "KIND = 'H', HDR.RUN_DATE = 20270101, HDR.SENDER = 'ACME'"))
                    .save(path))
        + "/feed.dat";
  }

  private Dataset<Row> read(String clauses, boolean nest) {
    return data.spark()
        .read()
        .format("variablelength")
        .options(options(clauses))
        .option("nest", nest)
        .load(file());
  }

  static boolean hasCobrix() {
    return FeedWorkloads.class.getResource(
            "/za/co/absa/cobrix/spark/cobol/source/DefaultSource.class")
        != null;
  }

  /**
   * Cobrix takes no other top-level type beside a nested one, so the header is left unmapped there.
   */
  private Dataset<Row> cobrix(boolean nest) {
    return data.spark()
        .read()
        .format("cobol")
        .option("copybook_contents", COPYBOOK)
        .option("ebcdic_code_page", "cp037")
        .option("record_format", "V")
        .option("is_rdw_big_endian", true)
        .option("is_rdw_part_of_record_length", true)
        .option("input_split_size_mb", 16)
        .option("enable_index_cache", true)
        .option("segment_field", "KIND")
        .option("redefine-segment-id-map:0", "ACCT => A")
        .option("redefine-segment-id-map:1", "PAY => P")
        .options(
            nest
                ? Map.of("segment-children:0", "ACCT => PAY")
                : Map.of("redefine-segment-id-map:2", "HDR => H"))
        .load(file());
  }

  private Supplier<List<Row>> land(Supplier<Dataset<Row>> rows) {
    return Workloads.save(() -> rows.get().write(), data.root() + "/landed");
  }

  /** A landed file has no answer to compare, so these sums are compared once before the race. */
  private Race landing(
      String job,
      String peer,
      String sums,
      Supplier<Dataset<Row>> ours,
      Supplier<Dataset<Row>> theirs) {
    String all = "struct(" + sums + ")";
    assertThat(ours.get().selectExpr(all).first())
        .as(job)
        .isEqualTo(theirs.get().selectExpr(all).first());
    return new Race(job, peer, land(ours), land(theirs));
  }

  Supplier<List<Row>> landingBy(boolean cobrix) {
    return land(() -> cobrix ? cobrix(false) : read(PLAIN, false));
  }

  private List<Race> flat() {
    Supplier<Dataset<Row>> ours = () -> read(PLAIN, false);
    String parquet = data.parquet("feed", ours);
    List<Race> races = new ArrayList<>();
    if (hasCobrix()) {
      races.add(landing("landing the feed", "Cobrix", FLAT_SUMS, ours, () -> cobrix(false)));
      races.add(
          new Race(
              "reading the feed",
              "Cobrix",
              FeatureWorkloads.noop(ours),
              FeatureWorkloads.noop(() -> cobrix(false))));
    }
    races.add(
        landing(
            "landing the feed",
            "uncompressed Parquet",
            FLAT_SUMS,
            ours,
            () -> data.spark().read().parquet(parquet)));
    return races;
  }

  private Race header() {
    return landing(
        "landing it with the header on every row",
        "the same without",
        FLAT_SUMS,
        () -> read(TYPES.formatted(" first", "", ""), false),
        () -> read(PLAIN, false));
  }

  /** The feed as one gzip file. */
  String gzipFile() {
    return data.once(
        "feed.dat.gz",
        path -> {
          try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(Path.of(path)))) {
            Files.copy(Path.of(file()), out);
          }
        });
  }

  private Dataset<Row> readFile(String path, boolean splittable) {
    return data.spark()
        .read()
        .format("variablelength")
        .options(options(PLAIN))
        .option("splittable", splittable)
        .load(path);
  }

  private Race gzipped() {
    return landing(
        "landing it from one gzip file",
        "the uncompressed file",
        FLAT_SUMS,
        () -> readFile(gzipFile(), true),
        () -> read(PLAIN, false));
  }

  /** What it gains that several tasks share a gzip file at this path. */
  Race shared(String job, String path) {
    return landing(
        job, "one task", FLAT_SUMS, () -> readFile(path, true), () -> readFile(path, false));
  }

  private List<Race> nested() {
    String job = "landing the feed, nested";
    Supplier<Dataset<Row>> ours = () -> read(NESTED, true);
    Supplier<Dataset<Row>> grouped =
        () ->
            read(NESTED, false)
                .where("ACCT IS NOT NULL")
                .groupBy("ACCT")
                .agg(functions.collect_list("PAY").as("PAY"))
                .selectExpr("struct(ACCT.*, PAY) AS ACCT");
    List<Race> races = new ArrayList<>();
    if (hasCobrix()) {
      races.add(landing(job, "Cobrix", NESTED_SUMS, ours, () -> cobrix(true)));
    }
    races.add(landing(job, "our flat read and a group-by", NESTED_SUMS, ours, grouped));
    return races;
  }
}
