package io.github.inputformats.internal.format.dbinput;

import io.github.inputformats.internal.option.Option;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.internal.option.Redact;
import java.net.URL;
import java.util.List;
import java.util.function.Function;
import org.apache.hadoop.mapreduce.lib.db.DBConfiguration;

/** The options of {@code dbinput}. */
public final class DbOptions {
  static final Option<String> URL =
      Option.text("url", "the JDBC URL").alias(DBConfiguration.URL_PROPERTY);
  static final Option<String> TABLE =
      Option.text("dbtable", "the table, or anything else that can follow FROM")
          .alias(DBConfiguration.INPUT_TABLE_NAME_PROPERTY);
  static final Option<String> QUERY = Option.text("query", "a SELECT, in place of dbtable");
  static final Option<String> USER =
      Option.of("user", "the user to log in as", Function.<String>identity())
          .alias(DBConfiguration.USERNAME_PROPERTY);
  static final Option<String> PASSWORD =
      Option.of("password", "that user's password", Function.<String>identity())
          .alias(DBConfiguration.PASSWORD_PROPERTY);
  static final Option<String> DRIVER =
      Option.text("driver", "the JDBC driver's class; by default found from the URL")
          .alias(DBConfiguration.DRIVER_CLASS_PROPERTY);
  static final Option<Integer> FETCH_SIZE =
      Option.count("fetchsize", "the rows fetched in one round trip", 0).orElse("4000");
  public static final Option<Integer> PARTITIONS =
      Option.count(
          "numPartitions",
          "reads this many key ranges at once, each in a transaction of its own",
          1);
  static final Option<String> SPLIT_COLUMN =
      Option.text("splitColumn", "the integer, decimal, date or timestamp column to split by");

  public static final List<Option<?>> ALL =
      List.of(
          URL,
          TABLE,
          QUERY,
          USER,
          PASSWORD,
          DRIVER,
          FETCH_SIZE,
          PARTITIONS,
          SPLIT_COLUMN,
          Redact.OPTION);

  private DbOptions() {}

  /**
   * Each key range is read in its own transaction, and may see a different state of the table. So a
   * table is split only if the user asks.
   */
  static boolean asksForRanges(Options options) {
    return options.find(PARTITIONS).map(count -> count > 1).orElse(options.has(SPLIT_COLUMN));
  }
}
