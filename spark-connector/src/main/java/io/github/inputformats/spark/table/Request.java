package io.github.inputformats.spark.table;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.io.fs.FileSystems;
import io.github.inputformats.internal.io.list.HiddenNames;
import io.github.inputformats.internal.message.Secrets;
import io.github.inputformats.internal.option.Option;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.internal.option.Redact;
import io.github.inputformats.internal.option.Serialized;
import io.github.inputformats.internal.scan.ReadOptions;
import io.github.inputformats.spark.compat.FileSystemLease;
import io.github.inputformats.spark.compat.Sessions;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;

/**
 * What a user asked to read or write, with its options checked.
 *
 * @param hadoopSettings the options with a dot in their key, which apply to this request alone
 */
public record Request(
    SparkSession spark,
    String format,
    List<String> paths,
    Options options,
    Map<String, String> hadoopSettings) {
  public static final String HIDDEN_NAMES_SETTING = "spark.sql.files.ignoredPathSegmentRegex";
  public static final String REDACT_SETTING = "spark.inputformats.redact";
  static final String PARTITION_COLUMNS = "__partition_columns";

  private static final Set<String> ADDED_BY_SPARK = Set.of("path", "paths", PARTITION_COLUMNS);
  private static final Set<String> ADDED_BY_CATALOG =
      Set.of(
          "owner",
          "provider",
          "location",
          "comment",
          "external",
          "collation",
          "is_managed_location",
          "table_type",
          "serialization.format",
          "transient_lastddltime");
  private static final ObjectMapper JSON = new ObjectMapper();

  public static Request parse(
      SparkSession spark,
      String format,
      Map<String, String> given,
      List<Option<?>> known,
      boolean inCatalog) {
    Map<String, String> own = new LinkedHashMap<>();
    Map<String, String> hadoopSettings = new TreeMap<>();
    given.forEach(
        (key, value) -> {
          String folded = key.toLowerCase(Locale.ROOT);
          // A catalog repeats each of a table's options under the prefix "option.".
          boolean catalogs =
              inCatalog && (ADDED_BY_CATALOG.contains(folded) || key.startsWith("option."));
          if (!ADDED_BY_SPARK.contains(folded) && !catalogs) {
            own.put(key, value);
            if (key.contains(".") && Options.named(key, known).isEmpty()) {
              if (value == null) {
                throw new InputException(
                    "Option " + key + " is null. Give it a value or leave it out.");
              }
              hadoopSettings.put(key, value);
            }
          }
        });
    CaseInsensitiveStringMap folded = new CaseInsensitiveStringMap(given);
    List<String> paths = new ArrayList<>(jsonList(folded.get("paths")));
    Optional.ofNullable(folded.get("path")).ifPresent(paths::add);
    return new Request(
        spark, format, List.copyOf(paths), Options.parse(own, known), hadoopSettings);
  }

  /** Parses a list that Spark passes as JSON in an option. Null gives an empty list. */
  static List<String> jsonList(@Nullable String json) {
    try {
      return json == null ? List.of() : List.of(JSON.readValue(json, String[].class));
    } catch (JsonProcessingException e) {
      throw new InputException(
          "Option paths must be a JSON array of strings. Give several paths to load instead.", e);
    }
  }

  /** The options, with the session's settings as they are now wherever the user gave none. */
  public Options withSessionDefaults() {
    return withSessionsHiddenNames()
        .withDefault(Redact.OPTION, spark.conf().get(REDACT_SETTING, "false"))
        .withDefault(
            ReadOptions.IGNORE_CORRUPT, spark.conf().get("spark.sql.files.ignoreCorruptFiles"))
        .withDefault(
            ReadOptions.IGNORE_MISSING, spark.conf().get("spark.sql.files.ignoreMissingFiles"))
        .withDefault(
            ReadOptions.MAX_PARTITION_BYTES, spark.conf().get("spark.sql.files.maxPartitionBytes"));
  }

  /** The options, with the session's pattern of hidden names if it has one and they have none. */
  public Options withSessionsHiddenNames() {
    // Spark 4.3's own default must not count as set, or wholefile would pass over photos in
    // silence.
    String pattern = spark.conf().get(HIDDEN_NAMES_SETTING, null);
    return pattern == null ? options : options.withDefault(HiddenNames.OPTION, pattern);
  }

  public Redact redact() {
    return Redact.of(withSessionDefaults());
  }

  /**
   * The file systems for code that is not ours. With no settings of its own, a request uses
   * Hadoop's shared ones.
   */
  public FileSystemLease lendFileSystems() {
    Configuration conf = hadoopSettings.isEmpty() ? new Configuration(false) : conf();
    String defaultScheme = FileSystem.getDefaultUri(conf).getScheme();
    Set<String> schemes =
        paths.stream()
            .map(
                path ->
                    path.matches("(?s)\\w[\\w+.-]+:/.*")
                        ? path.substring(0, path.indexOf(':'))
                        : defaultScheme)
            // Local files need no lease. Nor do Hadoop archives (har), since each has its own file
            // system, which wraps a shared one.
            .filter(
                scheme ->
                    !hadoopSettings.isEmpty() && !scheme.equals("file") && !scheme.equals("har"))
            .collect(Collectors.toSet());
    return FileSystemLease.open(hadoopSettings, schemes, conf);
  }

  /** A new configuration: the session's, with this request's settings. */
  public Configuration conf() {
    Configuration conf = Sessions.hadoopConf(spark);
    hadoopSettings.forEach(conf::set);
    conf.setBoolean(FileSystems.PRIVATE, !hadoopSettings.isEmpty());
    return conf;
  }

  /** A new configuration like {@link #conf()}, with an object serialized into it for the tasks. */
  public Configuration conf(Serializable forTasks) {
    Configuration conf = conf();
    conf.set(Serialized.KEY, Serialized.encode(forTasks));
    return conf;
  }

  /** The format and the first paths, for plans. No option is shown, since any may be a secret. */
  @Override
  public String toString() {
    int shown = Math.min(paths.size(), 3);
    return (format
            + " "
            + paths.subList(0, shown).stream().map(Secrets::hide).collect(joining(", "))
            + (paths.size() > shown ? " and " + (paths.size() - shown) + " more" : ""))
        .strip();
  }
}
