package io.github.inputformats.internal.option;

import static java.util.stream.Collectors.joining;

import io.github.inputformats.internal.message.Messages;
import java.util.List;
import java.util.Locale;

/**
 * Says what to write in place of an unknown option, such as one of numpy, pandas or Spark's CSV.
 */
final class OptionHints {
  /**
   * Advice for some names.
   *
   * @param names in lower case and without underscores, with spaces between
   * @param key the advice holds only where this option is known
   */
  private record Hint(String names, String key, String advice) {}

  private static final String FIRST_BYTES =
      "offset skip skipbytes startoffset headeroffset headersize headerlength";
  private static final String FIRST_ROWS = "skiprows skiplines skipheader headerrows";
  private static final String LAST_ROWS = "skipfooter footerrows";

  /** Every read of files has this option, and no write does. */
  private static final String OF_READS = "recursiveFileLookup";

  private static final List<Hint> HINTS =
      List.of(
          new Hint(
              "endian endianness endianess bigendian littleendian byteswap",
              "byteOrder",
              "Set byteOrder=big or byteOrder=little."),
          new Hint(
              FIRST_BYTES + " " + FIRST_ROWS,
              "headerBytes",
              "To skip the start of each file, give its size in bytes, as in headerBytes=4."),
          new Hint(
              FIRST_BYTES + " " + FIRST_ROWS,
              "headerLines",
              "To skip the first lines of each file, count them, as in headerLines=1."),
          new Hint(
              LAST_ROWS,
              "footerBytes",
              "To skip the end of each file, give its size in bytes, as in footerBytes=4."),
          new Hint(
              LAST_ROWS,
              "footerLines",
              "To skip the last lines of each file, count them, as in footerLines=1."),
          new Hint("count nrows maxrows limit", OF_READS, "Call limit on the DataFrame."),
          new Hint("usecols columns", OF_READS, "Call select on the DataFrame."),
          new Hint(
              "itemsize recordsize reclen lrecl",
              "recordLength",
              "Give a record's bytes, as in recordLength=4."),
          new Hint("shape", "dtype", "Give a row's shape in the dtype, as in dtype=\"(2,)<i2\"."),
          new Hint(
              "names formats colspecs widths dtypes schema inferschema",
              "layout",
              "A layout gives the fields their names, types and widths, as in layout=\"code text(2), n number(2)\"."),
          new Hint(
              "sep delimiter delimwhitespace quote quotechar",
              "layout",
              "A layout's fields have widths, and no separators. For delimited text, use Spark's format csv."),
          new Hint("sep delimiter", "separator", "Set separator."),
          new Hint("lineterminator newline", "lineSep", "Give a line's end, as in lineSep=\";\"."),
          new Hint("charset codepage", "encoding", "Name the charset, as in encoding=cp037."),
          new Hint("codec", "compression", "Name the codec, as in compression=gzip."),
          new Hint(
              "nullvalue navalues missingvalues",
              "layout",
              "Give the field a null clause, as in layout=\"n number(4) null 'NA'\"."),
          new Hint(
              "dateformat timestampformat timestampntzformat parsedates",
              "layout",
              "Give the field as date or as timestamp, as in layout=\"day text(8) as date 'yyyyMMdd'\"."),
          new Hint(
              "ignoreleadingwhitespace ignoretrailingwhitespace skipinitialspace autostrip",
              "trim",
              "Set trim=both, trim=right or trim=none."),
          new Hint(
              "onbadlines errorbadlines invalidraise columnnameofcorruptrecord badrecordspath",
              "layout",
              "Set mode=DROPMALFORMED to drop bad records, or mode=PERMISSIVE to keep them."));

  private OptionHints() {}

  /** The sentences after "Unknown option". They list all {@code keys} only if nothing is nearer. */
  static String of(String name, List<String> keys) {
    String word = name.toLowerCase(Locale.ROOT).replaceAll("[_-]", "");
    List<Hint> familiar =
        HINTS.stream().filter(hint -> List.of(hint.names().split(" ")).contains(word)).toList();
    // A familiar name is no slip of the fingers, so a similar spelling would mislead.
    String advice =
        familiar.isEmpty()
            ? Messages.didYouMean(name, keys)
            : familiar.stream()
                .filter(hint -> keys.contains(hint.key()))
                .map(hint -> " " + hint.advice())
                .collect(joining());
    return advice.isEmpty()
        ? " The options here are %s. A key with a dot is passed on to Hadoop."
            .formatted(String.join(", ", keys))
        : advice;
  }
}
