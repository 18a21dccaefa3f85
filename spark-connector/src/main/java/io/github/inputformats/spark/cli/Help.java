package io.github.inputformats.spark.cli;

import static java.util.stream.Collectors.joining;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.message.Messages;
import io.github.inputformats.internal.option.Option;
import io.github.inputformats.spark.table.InputSource;
import java.util.List;
import java.util.ServiceLoader;
import org.apache.spark.sql.sources.DataSourceRegister;

/** The text of {@code --help}, and the formats that it lists. */
final class Help {
  private static final String USAGE =
      """
      Reads raw files with Spark.

        inputformats show     FORMAT [PATH...] [--rows N]
        inputformats sql      FORMAT [PATH...] --sql 'SELECT ... FROM input' [--rows N]
        inputformats convert  FORMAT [PATH...] --output DIRECTORY [--to FORMAT] [--overwrite]
        inputformats describe [FORMAT] [FILE] --layout LAYOUT | --copybook PATH [--rows N]
        inputformats guess    FILE

      show prints the schema and the first rows. sql runs a query on the view named input.
      convert writes Parquet, or the format of --to. describe prints each field's offset, width
      and type, and given a file, its first records' bytes beside their values. guess lists
      the formats and options that might read a file.

      Any other --name value is an option of the read, as in --recordLength 80.
      --to-name value is one of the write; after parquet or orc, the to- may be left out.
      --schema DDL gives a schema. --verbose shows Spark's log and stack traces.

      FORMAT is parquet, orc, csv, json or one of: %s
      inputformats --help FORMAT lists its options.
      """;

  private static final List<String> SPARKS = List.of("parquet", "orc", "csv", "json");

  private Help() {}

  /** Whether this names one of Spark's own file formats. */
  static boolean isSparks(String format) {
    return SPARKS.contains(format);
  }

  private static List<InputSource> sources() {
    return ServiceLoader.load(DataSourceRegister.class, Help.class.getClassLoader()).stream()
        .filter(provider -> InputSource.class.isAssignableFrom(provider.type()))
        .map(provider -> (InputSource) provider.get())
        .toList();
  }

  static InputSource source(String format) {
    List<String> names = sources().stream().map(InputSource::shortName).toList();
    return sources().stream()
        .filter(source -> source.shortName().equalsIgnoreCase(format))
        .findFirst()
        .orElseThrow(
            () ->
                new InputException(
                    "Unknown format %s.%s The formats are %s."
                        .formatted(
                            Messages.quote(format),
                            Messages.didYouMean(format, names),
                            String.join(", ", names))));
  }

  /** The options of the first format among the words, or else the usage. */
  static String text(List<String> words) {
    return sources().stream()
        .filter(source -> words.contains(source.shortName()))
        .findFirst()
        .map(source -> source.options().stream().map(Help::line).collect(joining()))
        .orElseGet(
            () ->
                USAGE.formatted(
                    sources().stream().map(InputSource::shortName).collect(joining(", "))));
  }

  private static String line(Option<?> option) {
    return String.format(
        "  --%-22s%s%s%n",
        option.key(),
        option.help(),
        option
            .defaultText()
            .map(text -> " (default " + text.replace("\t", "tab") + ")")
            .orElse(""));
  }
}
