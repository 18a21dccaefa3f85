package io.github.inputformats.internal.io.list;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.option.Option;
import io.github.inputformats.internal.option.Options;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/**
 * Which names a listing passes over.
 *
 * @param given the user's pattern; empty if the default holds
 */
public record HiddenNames(Optional<Pattern> given) {
  public static final Option<String> OPTION =
      Option.of(
          "ignoredPathSegmentRegex",
          "a listing passes over the names in which this is found; by default those that start with . or _",
          text -> {
            try {
              return Pattern.compile(text).pattern();
            } catch (PatternSyntaxException e) {
              throw new IllegalArgumentException("a Java regular expression, such as ^[.]", e);
            }
          });

  /** The folder in which the writes to its parent keep their files until they commit. */
  public static final String WRITES = ".writing";

  public static final HiddenNames DEFAULT = new HiddenNames(Optional.empty());

  /**
   * What macOS, Hadoop's committers and similar tools leave beside the data. Amazon EMR marks a
   * folder with an empty object that ends in _$folder$.
   */
  public static final Pattern MARKER =
      Pattern.compile(
          "__MACOSX|_SUCCESS|_temporary|_spark_metadata|_(started|committed)_\\w+|__magic(_job-.*)?|.*\\._COPYING_|.*_\\$folder\\$");

  /**
   * Checksums, macOS's attributes, Parquet's summaries, and the folders of writes that have not
   * committed.
   */
  private static final Pattern NEVER_DATA =
      Pattern.compile(
          "\\..*\\.crc|_(common_)?metadata|\\.writing.*|\\.spark-staging-.*|\\.hive-staging.*|\\._.*|_temporary.*");

  /**
   * Cameras start a name with an underscore if the photo is in Adobe RGB, as in _MG_0001.CR2 or
   * _1010001.RW2.
   */
  private static final Pattern PHOTO =
      Pattern.compile(
          "_((?=\\d{0,2}[A-Z])[A-Z0-9_]{3}\\d{1,4}|\\d{7})(\\D.*)?\\.(?i:jpe?g|hei[cf]|hif|tiff?|dng|cr[23]|nef|nrw|arw|raf|orf|rw2|pef)");

  /** Stands for the empty option, which in Spark matches no name. */
  private static final Pattern NOTHING = Pattern.compile("(?!)");

  public static HiddenNames of(Options options) {
    return new HiddenNames(
        options.find(OPTION).map(text -> text.isEmpty() ? NOTHING : Pattern.compile(text)));
  }

  public boolean hides(String name) {
    if (name.endsWith("._COPYING_") || name.endsWith("_$folder$")) {
      return true;
    }
    boolean hasMark = name.startsWith(".") || name.startsWith("_");
    if (name.startsWith("_") && name.contains("=")) {
      return false;
    }
    return given
        .map(pattern -> pattern.matcher(name).find() || (hasMark && isMarker(name)))
        .orElse(hasMark);
  }

  private static boolean isMarker(String name) {
    return MARKER.matcher(name).matches() || NEVER_DATA.matcher(name).matches();
  }

  /** Whether only the default hides this name, which may well be that of data, as of a photo. */
  boolean isDoubtful(String name) {
    return given.isEmpty() && name.startsWith("_") && hides(name) && !isMarker(name);
  }

  boolean isDoubtfulPhoto(String name) {
    return isDoubtful(name) && PHOTO.matcher(name).matches();
  }

  /** Those of the names that are a photo's, or have the extension of a file that is read. */
  static Set<String> lookalikes(Set<String> names, List<SourceFile> read) {
    if (names.isEmpty()) {
      return names;
    }
    Set<String> extensions =
        read.stream().map(file -> extension(file.name())).collect(Collectors.toSet());
    return names.stream()
        .filter(
            name ->
                PHOTO.matcher(name).matches()
                    || (!extension(name).isEmpty() && extensions.contains(extension(name))))
        .collect(Collectors.toSet());
  }

  static InputException refusalToPassOver(SourceFile file) {
    return new InputException(
        file.path()
            + " would be passed over, since its name starts with _, though it looks like data. To read such files, set ignoredPathSegmentRegex='^[.]'. To leave them out, set it to '^[._]'.");
  }

  private static String extension(String name) {
    return StringUtils.substringAfterLast(name, ".").toLowerCase(Locale.ROOT);
  }
}
