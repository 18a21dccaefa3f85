package io.github.inputformats.spark.stream;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.io.list.FileLister;
import io.github.inputformats.internal.io.list.HiddenNames;
import io.github.inputformats.internal.io.read.Storage;
import io.github.inputformats.internal.option.Option;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.spark.listing.ListingOptions;
import io.github.inputformats.spark.table.Request;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The options of a stream, beside those of its format. Spark's file source takes them as they are.
 */
public final class StreamOptions {
  private static final Option<String> MAX_AGE =
      Option.text(
          "maxFileAge", "passes over a file that is this much older than the newest, such as 7d");
  private static final Option<String> CLEAN =
      Option.text("cleanSource", "what becomes of a file once it is read: off, delete or archive")
          .orElse("off");

  public static final List<Option<String>> ALL =
      List.of(
          Option.text("maxFilesPerTrigger", "the most files in a batch"),
          Option.text("maxBytesPerTrigger", "the most bytes in a batch, from Spark 4 on"),
          Option.text("latestFirst", "true reads the newest files first").orElse("false"),
          MAX_AGE,
          Option.text("fileNameOnly", "true tells files apart by their name alone").orElse("false"),
          CLEAN,
          Option.text("sourceArchiveDir", "where cleanSource=archive moves files to"));

  /**
   * Stands for no age limit. Under Spark's default, a file that arrives with a time a week older
   * than the newest is silently skipped.
   */
  private static final String ANY_AGE = "365000d";

  private StreamOptions() {}

  public static Map<String, String> forSpark(Request request) {
    Options options = request.options();
    if (!options.get(CLEAN).equalsIgnoreCase("off")) {
      String reason = "beside cleanSource, which would also remove the files that it leaves out";
      ListingOptions.TIME_LIMITS.forEach(limit -> options.refuse(reason, limit));
      if (!options.find(FileLister.RECURSIVE).orElse(true)) {
        options.refuse("as false " + reason, FileLister.RECURSIVE);
      }
    }
    Map<String, String> passed = new HashMap<>();
    passed.put(MAX_AGE.key(), ANY_AGE);
    Stream.concat(ALL.stream(), Stream.of(Option.text(FileLister.NAME_FILTER.key(), "")))
        .forEach(option -> options.find(option).ifPresent(text -> passed.put(option.key(), text)));
    // Spark reports the files of every subfolder, and our own rules then apply to them.
    passed.put(FileLister.RECURSIVE.key(), "true");
    request
        .withSessionDefaults()
        .find(HiddenNames.OPTION)
        .ifPresent(regex -> passHiddenNames(request, regex, passed));
    return passed;
  }

  /**
   * Before Spark 4.3, its file source never reports a name that starts with a dot or an underscore.
   */
  private static void passHiddenNames(Request request, String regex, Map<String, String> passed) {
    if (request.spark().conf().isModifiable(Request.HIDDEN_NAMES_SETTING)) {
      passed.put(HiddenNames.OPTION.key(), regex);
    } else if (!Stream.of("_a.dat", ".a.dat")
        .allMatch(HiddenNames.of(request.withSessionDefaults())::hides)) {
      throw new InputException(
          "Option ignoredPathSegmentRegex lets through names that start with . or _, which a stream cannot see before Spark 4.3. Start it with ^[._]| and rename such files, or read them in a batch.");
    }
  }

  /**
   * Escapes the glob characters in a path that exists. We take such a path literally, but Spark's
   * file source would expand it.
   */
  public static String glob(String path, Storage storage) {
    return FileLister.exists(storage, path)
        ? storage.qualify(path).replaceAll("[\\\\*?\\[\\]{}]", "\\\\$0")
        : path;
  }
}
