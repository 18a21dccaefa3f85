package io.github.inputformats.it.benchmark;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/**
 * Jobs on each kind of {@link Extract}. A read goes into {@code noop}, and a write takes its rows
 * from Parquet.
 */
record FeatureWorkloads(Data data) {
  private static final String PARQUET = "uncompressed Parquet";

  Map<String, Supplier<List<Race>>> all() {
    Map<String, Supplier<List<Race>>> all = new LinkedHashMap<>();
    all.put("people", () -> List.of(read("people", Extract.PEOPLE), substrings()));
    all.put("japanese", () -> List.of(read("people in Shift_JIS", Extract.JAPANESE)));
    all.put("unload", () -> List.of(read("Db2 unload", Extract.UNLOAD)));
    all.put("orders", () -> List.of(read("orders", Extract.ORDERS)));
    all.put("types", () -> List.of(types("lines", false), types("fixedlength", true)));
    all.put("reals", () -> List.of(read("reals", Extract.REALS)));
    all.put("write-people", () -> List.of(concatenated()));
    return all;
  }

  static Supplier<List<Row>> noop(Supplier<Dataset<Row>> rows) {
    return Workloads.save(() -> rows.get().write().format("noop"), "none");
  }

  /** A read into {@code noop} has no answer to compare, so the rows are compared once before it. */
  private static void requireSameRows(Dataset<Row> ours, Dataset<Row> theirs) {
    assertThat(ours.drop("_corrupt_record").selectExpr("count(*)", "sum(hash(*))").first())
        .isEqualTo(theirs.selectExpr("count(*)", "sum(hash(*))").first());
  }

  private Race read(String name, Extract extract) {
    requireSameRows(extract.read(data), extract.fromParquet(data));
    return new Race(
        name, PARQUET, noop(() -> extract.read(data)), noop(() -> extract.fromParquet(data)));
  }

  /** Ten million records, of which every tenth is the parent of the others. */
  private Race types(String format, boolean nest) {
    IntFunction<Supplier<List<Row>>> sum =
        types -> {
          String path =
              data.once(
                  "types" + types,
                  to ->
                      data.range(10_000_000)
                          .selectExpr(
                              "format_string('%%03d%%09d', if(id %% 10 < 2, id %% 10, 2 + pmod(hash(id), %d)), id)"
                                  .formatted(types - 2))
                          .write()
                          .text(to));
          String layout =
              IntStream.range(1, types)
                  .mapToObj(type -> "t%d number(9) at 3 when k = %<d under t0".formatted(type))
                  .collect(
                      joining(
                          ", ",
                          "k number(3), t0 number(9) when k = 0, ",
                          format.equals("lines") ? "" : ", _ text(1) at 12"));
          return () ->
              data.spark()
                  .read()
                  .format(format)
                  .option("layout", layout)
                  .option("nest", nest)
                  .load(path)
                  .selectExpr(nest ? "sum(t0.t1[0].t1)" : "sum(t1)")
                  .collectAsList();
        };
    return new Race(
        "one of 500 record types, `%s`%s".formatted(format, nest ? ", nested" : ""),
        "one of 5",
        sum.apply(500),
        sum.apply(5));
  }

  private Race substrings() {
    Supplier<Dataset<Row>> byHand =
        () ->
            data.spark()
                .read()
                .text(Extract.PEOPLE.records(data))
                .selectExpr(
                    "int(substr(value, 1, 9))",
                    "trim(substr(value, 10, 30))",
                    "trim(substr(value, 40, 2))",
                    "to_date(substr(value, 42, 8), 'yyyyMMdd')",
                    "cast(substr(value, 50, 10) AS decimal(12,2))",
                    "int(substr(value, 60, 3))");
    requireSameRows(Extract.PEOPLE.read(data), byHand.get());
    return new Race(
        "fixed-width lines",
        "`text` with `substr` and `cast`",
        noop(() -> Extract.PEOPLE.read(data)),
        noop(byHand));
  }

  private Race concatenated() {
    String line =
        "concat(lpad(id, 9, '0'), rpad(name, 30), rpad(state, 2), date_format(born, 'yyyyMMdd'), lpad(amount, 10), lpad(age, 3))";
    return new Race(
        "writing people",
        "`text` with `rpad` and `concat`",
        Workloads.save(
            () -> Extract.PEOPLE.writer(Extract.PEOPLE.fromParquet(data)),
            data.root() + "/written"),
        Workloads.save(
            () -> Extract.PEOPLE.fromParquet(data).selectExpr(line).write().format("text"),
            data.root() + "/written.text"));
  }
}
