package io.github.inputformats.spark.table;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.message.Messages;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/**
 * A {@code char} or {@code varchar} column. Spark applies their lengths to a query's rows, but to
 * the values of a PARTITION clause only for its own sources.
 *
 * @param padded whether it is a {@code char}
 */
record BoundedText(String column, int length, boolean padded) {
  /** Spark shows such a column as a string, and keeps its type in this entry of its metadata. */
  private static final String RAW_TYPE = "__CHAR_VARCHAR_TYPE_STRING";

  private static final Pattern TYPE = Pattern.compile("(var)?char\\((\\d+)\\).*");

  static Optional<BoundedText> of(StructField field) {
    Matcher type =
        TYPE.matcher(
            field.metadata().contains(RAW_TYPE)
                ? field.metadata().getString(RAW_TYPE)
                : field.dataType().catalogString());
    return type.matches()
        ? Optional.of(
            new BoundedText(field.name(), Integer.parseInt(type.group(2)), type.group(1) == null))
        : Optional.empty();
  }

  /** The value as the column stores it. As in SQL, only final spaces may be cut off. */
  String stored(String value) {
    String unpadded = StringUtils.stripEnd(value, " ");
    int characters = unpadded.codePointCount(0, unpadded.length());
    if (characters > length) {
      throw new InputException(
          "The partition value %s is longer than the %s characters of column %s."
              .formatted(Messages.quote(value), length, column));
    }
    int room = length - characters;
    return unpadded
        + " ".repeat(padded ? room : Math.min(room, value.length() - unpadded.length()));
  }

  /**
   * Whether a folder's value equals this {@code char} value apart from trailing spaces. Another
   * program may have written it unpadded.
   */
  boolean isPaddedTo(@Nullable Object found, @Nullable Object value) {
    return padded
        && found != null
        && value != null
        && StringUtils.stripEnd(found.toString(), " ")
            .equals(StringUtils.stripEnd(value.toString(), " "));
  }
}
