package io.github.inputformats.spark.scan;

import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.scan.FileSlice;
import io.github.inputformats.internal.scan.RecordGrid;
import io.github.inputformats.spark.table.Comparison;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;
import org.apache.spark.sql.sources.And;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.sources.Or;

/**
 * Turns filters on {@code row_index} and {@code record_offset} into seeks. Spark still applies
 * them.
 */
final class RecordRanges {
  /** The records from {@code from} up to {@code to}. */
  private record Range(long from, long to) {}

  private RecordRanges() {}

  /** Whether the filter rules out some records by their place alone. */
  static boolean narrows(Filter filter, FileInput input) {
    if (filter instanceof And and) {
      return narrows(and.left(), input) || narrows(and.right(), input);
    }
    if (filter instanceof Or or) {
      return narrows(or.left(), input) && narrows(or.right(), input);
    }
    return Comparison.of(filter)
        .filter(
            comparison ->
                input.origin(comparison.path()) instanceof Origin.Position
                    && !comparison.values().isEmpty())
        .isPresent();
  }

  /** The parts of a file that hold every record that can pass all the filters. */
  static List<FileSlice> slices(
      SourceFile file, RecordGrid grid, List<Filter> filters, FileInput input) {
    List<Range> ranges = List.of(new Range(0, grid.records()));
    for (Filter filter : filters) {
      ranges = intersection(ranges, ranges(filter, grid, input));
    }
    return ranges.stream()
        .map(
            range ->
                FileSlice.of(
                    file,
                    range.from() == 0 ? 0 : grid.offsetOf(range.from()),
                    range.to() == grid.records() ? file.length() : grid.offsetOf(range.to())))
        .toList();
  }

  /** In order, apart, and none empty. */
  private static List<Range> ranges(Filter filter, RecordGrid grid, FileInput input) {
    if (!narrows(filter, input)) {
      return List.of(new Range(0, grid.records()));
    }
    if (filter instanceof And and) {
      return intersection(ranges(and.left(), grid, input), ranges(and.right(), grid, input));
    }
    if (filter instanceof Or or) {
      return union(
          Stream.concat(
              ranges(or.left(), grid, input).stream(), ranges(or.right(), grid, input).stream()));
    }
    Comparison comparison = Comparison.of(filter).orElseThrow();
    boolean byOffset = ((Origin.Position) input.origin(comparison.path())).offset();
    LongUnaryOperator firstAtLeast =
        value -> byOffset ? grid.indexAt(value) : Math.max(0, Math.min(value, grid.records()));
    return union(
        comparison.values().stream()
            .filter(Objects::nonNull)
            .map(
                literal -> {
                  long value = ((Number) literal).longValue();
                  long atLeast = firstAtLeast.applyAsLong(value);
                  long above =
                      value == Long.MAX_VALUE
                          ? grid.records()
                          : firstAtLeast.applyAsLong(value + 1);
                  return switch (comparison.operator()) {
                    case LESS -> new Range(0, atLeast);
                    case AT_MOST -> new Range(0, above);
                    case GREATER -> new Range(above, grid.records());
                    case AT_LEAST -> new Range(atLeast, grid.records());
                    default -> new Range(atLeast, above);
                  };
                }));
  }

  private static List<Range> union(Stream<Range> ranges) {
    Deque<Range> merged = new ArrayDeque<>();
    ranges
        .filter(range -> range.from() < range.to())
        .sorted(Comparator.comparingLong(Range::from))
        .forEachOrdered(
            range -> {
              Range before =
                  !merged.isEmpty() && merged.getLast().to() >= range.from()
                      ? merged.removeLast()
                      : range;
              merged.add(new Range(before.from(), Math.max(before.to(), range.to())));
            });
    return List.copyOf(merged);
  }

  private static List<Range> intersection(List<Range> left, List<Range> right) {
    List<Range> shared = new ArrayList<>();
    for (int i = 0, j = 0; i < left.size() && j < right.size(); ) {
      shared.add(
          new Range(
              Math.max(left.get(i).from(), right.get(j).from()),
              Math.min(left.get(i).to(), right.get(j).to())));
      if (left.get(i).to() < right.get(j).to()) {
        i++;
      } else {
        j++;
      }
    }
    return union(shared.stream());
  }
}
