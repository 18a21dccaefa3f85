package io.github.inputformats.internal.inspect.guess;

import io.github.inputformats.internal.column.ColumnType;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;

/** The type of a column of text that holds only numbers. */
final class TextTypes {
  private static final Pattern DECIMAL = Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)");
  private static final Pattern REAL = Pattern.compile(DECIMAL.pattern() + "([eEdD][+-]?\\d{1,2})?");

  private TextTypes() {}

  /** The cells' numeric type. It is empty unless some are numbers and the rest are blank. */
  static Optional<String> numberType(List<String> cells, int width) {
    List<String> values =
        cells.stream().map(String::strip).filter(cell -> !cell.isEmpty()).toList();
    // Zeros in front may be part of a code, such as a postcode.
    if (values.isEmpty()
        || values.stream().anyMatch(value -> value.matches("0\\d+"))
        || !values.stream().allMatch(REAL.asMatchPredicate())) {
      return Optional.empty();
    }
    if (!values.stream().allMatch(DECIMAL.asMatchPredicate())) {
      return Optional.of("real(" + width + ")");
    }
    int places = places(values);
    if (width + places > ColumnType.LONG_DIGITS) {
      return Optional.of("real(" + width + ")").filter(any -> places > 0);
    }
    return Optional.of(
        places == 0 ? "number(" + width + ")" : "number(" + width + "," + places + ")");
  }

  private static int places(List<String> cells) {
    return cells.stream()
        .map(String::strip)
        .mapToInt(value -> value.contains(".") ? value.length() - value.indexOf('.') - 1 : 0)
        .max()
        .orElseThrow();
  }

  /**
   * How many of the blanks before a column belong to it. Right-aligned numbers take half, so that a
   * longer one in a later record does not lose its first digits to the column on its left. That
   * column may grow too, and keeps the rest.
   *
   * @param isBlankBefore whether every record has a blank so many places before the column
   */
  static int spareDigits(List<String> cells, int width, IntPredicate isBlankBefore) {
    boolean isRightAligned =
        cells.stream().anyMatch(cell -> cell.startsWith(" ") && !cell.isBlank());
    if (!isRightAligned || numberType(cells, 1).isEmpty()) {
      return 0;
    }
    int gap = 0;
    while (isBlankBefore.test(gap + 1)) {
      gap++;
    }
    // A wider column would no longer be an exact number.
    return Math.max(0, Math.min((gap + 1) / 2, ColumnType.LONG_DIGITS - width - places(cells)));
  }
}
