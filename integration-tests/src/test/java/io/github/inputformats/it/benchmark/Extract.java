package io.github.inputformats.it.benchmark;

import java.util.List;
import java.util.Map;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/**
 * A kind of file that users have, of about 200 MB.
 *
 * @param columns the expressions of its rows, from their number {@code id}
 */
record Extract(
    String name, String format, Map<String, String> options, long rows, List<String> columns) {
  private static final String PERSON =
      "id number(9), name text(30), state text(2), born text(8) as date 'yyyyMMdd', amount number(10,2) right, age number(3) right";
  private static final String DAY = "date_add(DATE '1940-01-01', int(rand(3) * 25000))";
  private static final String LETTERS = "abcdefiklmnorstu";

  static final Extract PEOPLE = people("people", Data.word(24, 1), Map.of());
  static final Extract JAPANESE =
      people(
          "japanese",
          "translate(lower(%s), '%s', '山田中村佐藤木井川本子太郎カキク')".formatted(Data.word(12, 1), LETTERS),
          Map.of("encoding", "Shift_JIS", "widths", "bytes"));

  static final Extract UNLOAD =
      new Extract(
          "unload",
          "fixedlength",
          Map.of(
              "encoding",
              "cp037",
              "byteOrder",
              "big",
              "layout",
              "id int64, name text(30), total packed(16) scale 2, amount packed(10) scale 2, opened text(10) as date 'yyyy-MM-dd', changed text(26) as timestamp 'yyyy-MM-dd-HH.mm.ss.SSSSSS'"),
          2_000_000,
          List.of(
              "id",
              Data.word(30, 1) + " name",
              "cast(rand(2) * 1e12 AS decimal(31,2)) total",
              "cast(rand(4) * 2e7 - 1e7 AS decimal(19,2)) amount",
              DAY + " opened",
              "cast(timestamp_micros(bigint(1.5e15 + rand(5) * 2e14)) AS timestamp_ntz) changed"));

  static final Extract ORDERS =
      new Extract(
          "orders",
          "variablelength",
          Map.of(
              "framing",
              "rdw",
              "encoding",
              "cp037",
              "byteOrder",
              "big",
              "layout",
              "id int32, customer text(20), n int16, items struct<sku text(10), quantity int16, price packed(5) scale 2>[n]"),
          2_000_000,
          List.of(
              "int(id) id",
              Data.word(20, 1) + " customer",
              "smallint(id * 7 % 9) n",
              "transform(array_repeat(id, int(id * 7 % 9)), (x, i) -> named_struct('sku', concat('SKU', abs(hash(x, i)) % 5000), 'quantity', smallint(abs(hash(i, x)) % 50), 'price', cast(abs(hash(x, i)) % 5000 * 0.37 AS decimal(9,2)))) items"));

  static final Extract REALS =
      new Extract(
          "reals",
          "lines",
          Map.of("layout", "a real(22), b real(22), c real(22), d real(22)"),
          2_250_000,
          List.of(
              "rand(1) * 1000 + 1 a",
              "rand(2) * 1e6 + 1 b",
              "-rand(3) * 90 - 1 c",
              "rand(4) + 1 d"));

  private static Extract people(String name, String names, Map<String, String> options) {
    return new Extract(
        name,
        "lines",
        Data.with(options, "layout", PERSON),
        3_200_000,
        List.of(
            "int(id) id",
            names + " name",
            "upper(substr(md5(string(int(rand(2) * 50))), 1, 2)) state",
            DAY + " born",
            "cast(rand(4) * 1e6 AS decimal(12,2)) amount",
            "int(rand(5) * 100) age"));
  }

  String parquet(Data data) {
    return data.parquet(name, () -> data.range(rows).selectExpr(columns.toArray(String[]::new)));
  }

  Dataset<Row> fromParquet(Data data) {
    return data.spark().read().parquet(parquet(data));
  }

  /** Two files, as Parquet has. */
  String records(Data data) {
    return data.once(name, path -> writer(fromParquet(data)).save(path));
  }

  Dataset<Row> read(Data data) {
    return data.spark().read().format(format).options(options).load(records(data));
  }

  DataFrameWriter<Row> writer(Dataset<Row> source) {
    return source.write().format(format).options(options);
  }
}
