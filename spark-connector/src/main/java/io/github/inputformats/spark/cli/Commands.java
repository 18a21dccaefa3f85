package io.github.inputformats.spark.cli;

import static java.util.stream.Collectors.joining;

import io.github.inputformats.error.InputException;
import io.github.inputformats.fixedlength.Description;
import io.github.inputformats.internal.inspect.Describer;
import io.github.inputformats.internal.inspect.guess.Guess;
import io.github.inputformats.internal.inspect.guess.Guesser;
import io.github.inputformats.internal.io.list.FileLister;
import io.github.inputformats.internal.io.read.Storage;
import io.github.inputformats.internal.message.Messages;
import io.github.inputformats.internal.option.Option;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.spark.catalog.OverwriteGuard;
import io.github.inputformats.spark.compat.DataFrames;
import io.github.inputformats.spark.compat.Sessions;
import io.github.inputformats.spark.write.NamedFile;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** What the command line can do. */
final class Commands {
  private static final List<String> NAMES = List.of("show", "sql", "convert", "describe", "guess");
  private static final String PARQUET = "parquet";
  private static final String WRITE_PREFIX = "to-";
  private static final int DEFAULT_ROWS = 20;

  private static final int WIDEST_CELL = 60;

  private final Arguments arguments;
  private final PrintStream out;
  private final Supplier<SparkSession> spark;

  /** The session is requested only after the arguments are checked, since it is slow to start. */
  Commands(Arguments arguments, PrintStream out, Supplier<SparkSession> spark) {
    this.arguments = arguments;
    this.out = out;
    this.spark = spark;
  }

  void run() {
    String command = arguments.words().get(0);
    switch (command) {
      case "show" -> show();
      case "sql" -> sql();
      case "convert" -> convert();
      case "describe" -> describe();
      case "guess" -> guess();
      default ->
          throw new InputException(
              "Unknown command %s. The commands are %s; see --help."
                  .formatted(Messages.quote(command), String.join(", ", NAMES)));
    }
  }

  private void show() {
    int count = arguments.takeRows(DEFAULT_ROWS);
    Dataset<Row> rows = read();
    out.println(
        rows.schema().treeString()
            + DataFrames.showString(rows, count, WIDEST_CELL).stripTrailing());
  }

  private void sql() {
    String query = arguments.takeRequired("sql", "and a query on the view named input");
    int count = arguments.takeRows(DEFAULT_ROWS);
    Dataset<Row> rows = read();
    rows.createOrReplaceTempView("input");
    out.println(DataFrames.showString(rows.sparkSession().sql(query), count, 0).stripTrailing());
  }

  private void convert() {
    String target = arguments.takeRequired("output", "and a directory to write to");
    String to = arguments.take("to").orElse(PARQUET);
    boolean overwrite = arguments.flags().contains("overwrite");
    Map<String, String> writeOptions = writeOptions(to);
    Dataset<Row> rows = read();
    String replaced =
        target
            + Optional.ofNullable(
                    new CaseInsensitiveStringMap(writeOptions).get(NamedFile.OPTION.key()))
                .map(name -> "/" + name)
                .orElse("");
    try (Storage storage = new Storage(Sessions.hadoopConf(rows.sparkSession()))) {
      if (overwrite) {
        OverwriteGuard.check(storage.qualify(replaced), () -> true, rows);
      } else if (FileLister.exists(storage, replaced)) {
        throw new InputException(
            replaced + " already exists. Name another directory, or add --overwrite.");
      }
    }
    // Spark's own formats have no type for a NullWritable's column, which holds nothing.
    String[] empty =
        Arrays.stream(rows.schema().fields())
            .filter(field -> field.dataType() instanceof NullType && Help.isSparks(to))
            .map(StructField::name)
            .toArray(String[]::new);

    rows.drop(empty)
        .write()
        .format(to)
        .options(writeOptions)
        .mode(overwrite ? SaveMode.Overwrite : SaveMode.ErrorIfExists)
        .save(target);
    out.println("Wrote " + countWritten(rows, to, writeOptions, target) + " rows to " + replaced);
  }

  /**
   * Takes the write's options from the arguments: those that start with {@code to-}. When Parquet
   * or ORC is converted to one of our formats, the read needs no options, so the prefix is
   * optional.
   */
  private Map<String, String> writeOptions(String to) {
    boolean takesAll =
        !Help.isSparks(to)
            && arguments.words().stream()
                .skip(1)
                .limit(1)
                .anyMatch(List.of(PARQUET, "orc")::contains);
    Map<String, String> options = new LinkedHashMap<>();
    for (String key : List.copyOf(arguments.options().keySet())) {
      if (key.startsWith(WRITE_PREFIX)) {
        options.put(key.substring(WRITE_PREFIX.length()), arguments.take(key).orElseThrow());
      } else if (key.contains(".")) {
        options.putIfAbsent(key, arguments.options().get(key));
      } else if (takesAll && !key.equals("schema")) {
        options.put(key, arguments.take(key).orElseThrow());
      }
    }
    if (!Help.isSparks(to)) {
      Options.parse(
          options, Option.all(Help.source(to).options(), Help.source(to).writer().options()));
    }
    return options;
  }

  /**
   * Counts the rows written. Parquet output is counted cheaply from its footers. For any other
   * format the input is counted, since reading the output would need read options.
   */
  private static long countWritten(
      Dataset<Row> rows, String format, Map<String, String> options, String target) {
    return format.equals(PARQUET)
        ? rows.sparkSession().read().options(options).parquet(target).count()
        : rows.count();
  }

  /** The Hadoop settings for a command that does not start Spark. */
  private Configuration hadoopConf() {
    Configuration conf = new Configuration();
    // What spark-submit was given with --conf arrives as system properties.
    System.getProperties().stringPropertyNames().stream()
        .filter(key -> key.startsWith("spark.hadoop."))
        .forEach(key -> conf.set(key.substring("spark.hadoop.".length()), System.getProperty(key)));
    arguments.options().entrySet().stream()
        .filter(option -> option.getKey().contains("."))
        .forEach(option -> conf.set(option.getKey(), option.getValue()));
    return conf;
  }

  private void describe() {
    int count = Options.parse(arguments.options(), Describer.OPTIONS).get(Describer.ROWS);
    List<String> words = arguments.words();
    boolean namesFormat = words.size() > 1 && Describer.DescribedFormat.hasName(words.get(1));
    List<String> files = words.subList(namesFormat ? 2 : 1, words.size());
    Configuration conf = hadoopConf();
    Description description =
        namesFormat
            ? Description.of(words.get(1), arguments.options(), conf)
            : Description.of(arguments.options(), conf);
    out.print(description.fields());
    try {
      description.asLayout().ifPresent(layout -> out.print("\nas a layout:\n" + layout + "\n"));
    } catch (InputException unprintable) {
      out.println("\n" + unprintable.getMessage());
    }
    files.forEach(file -> out.print("\n" + description.records(file, count, conf)));
  }

  /** Prints each guess's options as a command line takes them. */
  private void guess() {
    if (arguments.words().size() != 2) {
      throw new InputException("guess needs one path, as in: guess data.bin");
    }
    List<Guess> guesses =
        Guesser.guess(
            arguments.words().get(1),
            Options.parse(arguments.options(), Guesser.OPTIONS),
            hadoopConf());
    for (Guess guess : guesses) {
      out.println(
          guess.format()
              + guess.options().entrySet().stream()
                  .map(option -> " --" + option.getKey() + " " + forShell(option.getValue()))
                  .collect(joining()));
      out.println("  " + guess.reason());
    }
    if (guesses.isEmpty()) {
      out.println("Nothing in the file stands out.");
    }
  }

  /** Quotes a value for pasting into a shell, since a guess may hold names from the file. */
  private static String forShell(String value) {
    return value.matches("[\\w.-]+") ? value : "'" + value.replace("'", "'\\''") + "'";
  }

  private Dataset<Row> read() {
    List<String> words = arguments.words();
    if (words.size() < 2) {
      throw new InputException(
          words.get(0) + " needs a format and a path, as in: " + words.get(0) + " lines notes.txt");
    }
    Optional<String> schema = arguments.take("schema");
    if (!Help.isSparks(words.get(1))) {
      Options.parse(arguments.options(), Help.source(words.get(1)).options());
    }
    DataFrameReader reader = spark.get().read().format(words.get(1)).options(arguments.options());
    schema.ifPresent(reader::schema);
    return reader.load(words.subList(2, words.size()).toArray(String[]::new));
  }
}
