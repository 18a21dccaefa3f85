package io.github.inputformats.internal.layout.encode;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.ColumnType.ArrayOf;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.layout.Assignment;
import io.github.inputformats.internal.layout.RecordKind;
import io.github.inputformats.internal.layout.RecordTree;
import io.github.inputformats.internal.layout.RecordTree.RecordType;
import io.github.inputformats.internal.layout.encode.value.Misfit;
import io.github.inputformats.internal.layout.encode.value.Value;
import io.github.inputformats.internal.layout.encode.value.Values;
import io.github.inputformats.internal.layout.field.Field;
import io.github.inputformats.internal.layout.field.FieldPath;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Counts and sums the records of one file, exactly and in constant memory. */
final class Totals {
  private final Map<Assignment.Total, TotalCounter> counters = new LinkedHashMap<>();
  private final TotalCounter[] each;

  /** The totals that these assignments need, of rows with these columns. */
  Totals(List<Assignment> assignments, StructOf columns, RecordTree tree) {
    assignments.stream()
        .flatMap(Assignment::totals)
        .forEach(total -> counters.put(total, new TotalCounter(total, columns, tree)));
    each = counters.values().toArray(TotalCounter[]::new);
  }

  /**
   * Adds a row. It must have been written already, so that its values are known to fit their
   * fields.
   */
  void add(Values row, RecordKind kind) {
    for (TotalCounter counter : each) {
      if (counter.carriedType < 0 || kind.holds(counter.carriedType)) {
        counter.add(row);
      }
    }
  }

  BigDecimal valueOf(Assignment.Term term) {
    if (term instanceof Assignment.Given given) {
      return new BigDecimal(given.literal().text());
    }
    TotalCounter counter = requireNonNull(counters.get((Assignment.Total) term));
    return new BigDecimal(counter.large.add(BigInteger.valueOf(counter.small)), counter.scale);
  }

  private static final class TotalCounter {
    /** A member at this position, or with {@link #EVERY_ELEMENT} an array's elements. */
    private record Step(int position, Value value) {}

    private static final int EVERY_ELEMENT = -1;

    /** Two numbers below this cannot overflow when they are added. */
    private static final long SAFE = Long.MAX_VALUE / 2;

    /** The carried type that the field is or lies in, whose copies do not count; else -1. */
    final int carriedType;

    final int scale;
    long small;
    BigInteger large = BigInteger.ZERO;

    private final boolean isSum;
    private final List<Step> steps = new ArrayList<>();

    /** False if the rows have no column for the field, or one of only nulls. */
    private boolean hasColumn = true;

    TotalCounter(Assignment.Total total, StructOf columns, RecordTree tree) {
      isSum = total.isSum();
      FieldPath path = total.path();
      carriedType =
          tree.carried().stream()
              .filter(type -> path != null && (path.name() + ".").startsWith(type.name() + "."))
              .mapToInt(RecordType::index)
              .findFirst()
              .orElse(-1);
      scale =
          path != null
                  && isSum
                  && path.field().type().innermost().bare().columnType()
                      instanceof ColumnType.DecimalOf decimal
              ? decimal.scale()
              : 0;
      ColumnType type = columns;
      for (Field field : path == null ? List.<Field>of() : path.steps()) {
        type = step(type, field.name());
      }
    }

    /**
     * Steps into the member of this name, and returns its type. A count of an array counts the
     * arrays, and a sum adds their elements.
     */
    private ColumnType step(ColumnType outer, String name) {
      if (elementsOf(outer) instanceof StructOf struct && struct.positionOf(name) >= 0) {
        ColumnType member = struct.members().get(struct.positionOf(name)).type();
        steps.add(new Step(struct.positionOf(name), new Value(member)));
        return isSum ? elementsOf(member) : member;
      }
      hasColumn = false;
      return ColumnType.Scalar.VOID;
    }

    private ColumnType elementsOf(ColumnType type) {
      if (type instanceof ArrayOf array) {
        steps.add(new Step(EVERY_ELEMENT, new Value(array.element())));
        return elementsOf(array.element());
      }
      return type;
    }

    void add(Values row) {
      if (steps.isEmpty()) {
        small += hasColumn ? 1 : 0;
      } else if (hasColumn) {
        add(row, 0);
      }
    }

    private void add(Values values, int depth) {
      Step step = steps.get(depth);
      boolean isArray = step.position() == EVERY_ELEMENT;
      for (int i = 0; i < (isArray ? values.size() : 1); i++) {
        values.read(isArray ? i : step.position(), step.value());
        if (step.value().isNull()) {
          continue;
        }
        if (depth + 1 < steps.size()) {
          add(step.value().parts(), depth + 1);
        } else {
          count(step.value());
        }
      }
    }

    private void count(Value value) {
      long digits = isSum ? value.unscaled(scale) : 1;
      if (digits > -SAFE && digits < SAFE && Math.abs(small) < SAFE) {
        small += digits;
        return;
      }
      try {
        large = large.add(value.exactlyUnscaled(scale)).add(BigInteger.valueOf(small));
        small = 0;
      } catch (Misfit e) {
        throw new IllegalStateException("The value has been written at this scale", e);
      }
    }
  }
}
