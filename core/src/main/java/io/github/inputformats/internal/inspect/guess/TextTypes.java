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

  /** How many more digits than in the sample a column of numbers gets room for. */
  private static final int SPARE_DIGITS = 6;

  private TextTypes() {}

  /**
   * Moves the start of a column of numbers back over the blanks before it. A longer number in a
   * later record would otherwise lose its first digits to the column on its left, unnoticed. Text
   * that runs into those blanks is a bad number, and is noticed.
   */
  static int startWithRoom(int start, int end, IntPredicate isAlwaysBlank) {
    int earliest = Math.max(start - SPARE_DIGITS, end - ColumnType.LONG_DIGITS);
    int moved = start;
    while (moved > earliest && isAlwaysBlank.test(moved - 1)) {
      moved--;
    }
    return moved;
  }

  /** Empty unless some cells are numbers, and the others are blank. */
  static Optional<String> numberType(List<String> cells, int width) {
    List<String> values =
        cells.stream().map(String::strip).filter(cell -> !cell.isEmpty()).toList();
    if (values.isEmpty() || !values.stream().allMatch(REAL.asMatchPredicate())) {
      return Optional.empty();
    }
    if (!values.stream().allMatch(DECIMAL.asMatchPredicate())) {
      return Optional.of("real(" + width + ")");
    }
    int places =
        values.stream()
            .mapToInt(value -> value.contains(".") ? value.length() - value.indexOf('.') - 1 : 0)
            .max()
            .orElseThrow();
    if (width + places > ColumnType.LONG_DIGITS) {
      return Optional.of("real(" + width + ")").filter(any -> places > 0);
    }
    return Optional.of(
        places == 0 ? "number(" + width + ")" : "number(" + width + "," + places + ")");
  }
}
