package io.github.inputformats.internal.layout;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.match.Condition;
import io.github.inputformats.internal.column.match.Literal;
import io.github.inputformats.internal.layout.field.Bytes;
import io.github.inputformats.internal.layout.field.Constrained;
import io.github.inputformats.internal.layout.field.Counted;
import io.github.inputformats.internal.layout.field.Field;
import io.github.inputformats.internal.layout.field.FieldPath;
import io.github.inputformats.internal.layout.field.FieldTest;
import io.github.inputformats.internal.layout.field.FieldType;
import io.github.inputformats.internal.layout.field.FieldType.Trait;
import io.github.inputformats.internal.layout.field.Group;
import io.github.inputformats.internal.layout.field.Meaning;
import io.github.inputformats.internal.layout.field.Reference;
import io.github.inputformats.internal.layout.field.Repeated;
import io.github.inputformats.internal.layout.field.TimeForm;
import io.github.inputformats.internal.layout.field.Timed;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A record's fields.
 *
 * @param hasGaps whether an {@code at} skips bytes, so that it describes only part of a record
 */
public record Layout(Group root, boolean hasGaps) implements Serializable {
  public static final int DEEPEST_NESTING = 64;
  public static final int MOST_FIELDS = 20_000;

  /** Each value of a record takes up to 17 bytes while it is decoded. */
  public static final int MOST_VALUES = 1 << 24;

  /** The column that {@code mode=PERMISSIVE} adds. */
  public static final String CORRUPT_RECORD = "_corrupt_record";

  /** The hidden column that {@code mode=PERMISSIVE} adds. */
  public static final String ERRORS = "_errors";

  public static final Layout EMPTY = new Layout(Group.of(List.of()), false);

  public Layout {
    if (valuesIn(root) > MOST_VALUES) {
      throw new InputException(
          "The layout has over "
              + MOST_VALUES
              + " values in a record, which is the limit. Read a large array as bytes(w), or as several shorter records.");
    }
  }

  public int width() {
    return root.width();
  }

  /** Whether a record can be longer than {@link #width}. */
  public boolean isUnbounded() {
    return root.holdsAny(Trait.UNBOUNDED);
  }

  /** The tests of all the layout's conditions, including those of skipped fields. */
  public Stream<FieldTest> tests() {
    return testsIn(root);
  }

  private static Stream<FieldTest> testsIn(FieldType type) {
    return type.innermost() instanceof Group group
        ? group.stored().stream()
            .flatMap(
                field ->
                    Stream.concat(
                        Stream.ofNullable(field.when()).flatMap(Condition::tests),
                        testsIn(field.type())))
        : Stream.empty();
  }

  /** The literals and patterns of all the layout's clauses. */
  public Stream<Literal> comparedLiterals() {
    return literalsIn(root);
  }

  /** The literals of the COBOL VALUE clauses that skipped fields are written as. */
  public Stream<Literal> fillerLiterals() {
    return initialsIn(root);
  }

  private static Stream<Literal> initialsIn(FieldType type) {
    if (type.bare() instanceof Bytes kept && kept.filler() != null) {
      return initialsIn(kept.filler().type());
    }
    return type.innermost() instanceof Group group
        ? group.stored().stream()
            .flatMap(
                field ->
                    Stream.concat(
                        Stream.ofNullable(field.initial()).flatMap(value -> value.parts().stream()),
                        initialsIn(field.type())))
        : Stream.empty();
  }

  private static Stream<Literal> literalsIn(FieldType type) {
    if (type.innermost() instanceof Group group) {
      return group.stored().stream().flatMap(Layout::literalsOf);
    }
    if (type.innermost() instanceof Constrained constrained) {
      return Stream.concat(constrained.nulls().stream(), constrained.expected().stream());
    }
    if (type.innermost() instanceof Timed time && time.form() instanceof TimeForm.Written pattern) {
      return Stream.concat(
          Stream.of(new Literal(Literal.Domain.TEXT, pattern.text())), literalsIn(time.stored()));
    }
    return type.innermost() instanceof Meaning meaning
        ? literalsIn(meaning.stored())
        : Stream.empty();
  }

  private static Stream<Literal> literalsOf(Field field) {
    return Stream.concat(
        Stream.ofNullable(field.when())
            .flatMap(Condition::tests)
            .flatMap(test -> test.literals().stream()),
        literalsIn(field.type()));
  }

  /** Whether any value's place depends on a count. */
  public boolean hasMovingFields() {
    return moves(root, Group::stored);
  }

  /** Whether a table may be stored in part, and the place of some column depends on a count. */
  public boolean hasColumnsBehindTable() {
    return moves(root, Group::fields)
        && holds(root, type -> type instanceof Repeated array && array.compact());
  }

  /** Whether a field has {@code only when}, or text is stored only as far as it is in use. */
  public boolean variesOutsideTables() {
    return holds(
        root,
        type ->
            type instanceof Group struct
                ? struct.stored().stream().anyMatch(field -> field.has(Field.Mark.ONLY_WHEN))
                : type instanceof Counted && type.varies());
  }

  /** Whether any text or bytes have a {@code limit}, and are stored whole. */
  public boolean hasLimitedText() {
    return holds(root, type -> type instanceof Counted && !type.varies());
  }

  /** Whether a record may be bad just because it ends between two fields, or inside text. */
  public boolean checksShortRecords() {
    return root.isAlwaysChecked() || hasLimitedText();
  }

  private static boolean holds(FieldType type, Predicate<FieldType> wanted) {
    return wanted.test(type)
        || (type instanceof Repeated array && holds(array.element(), wanted))
        || (type instanceof Group group
            && group.stored().stream().anyMatch(field -> holds(field.type(), wanted)));
  }

  private static boolean moves(FieldType type, Function<Group, List<Field>> members) {
    if (type instanceof Repeated array) {
      return array.length() > 1 ? array.element().varies() : moves(array.element(), members);
    }
    return type instanceof Group group
        && members.apply(group).stream()
            .anyMatch(field -> field.anchor() > 0 || moves(field.type(), members));
  }

  /** A bound on a record's size, from the types of its counters. It may be infinite. */
  public double largestRecord() {
    return largest(root);
  }

  private static double largest(FieldType type) {
    if (!type.holdsAny(Trait.UNBOUNDED)) {
      return type.width();
    }
    if (type instanceof Repeated array) {
      return largest(array.element())
          * (array.has(Trait.UNBOUNDED) ? largest(array.limit()) : array.length());
    }
    return type instanceof Group group
        ? group.width()
            + group.stored().stream()
                .map(Field::type)
                .filter(FieldType::varies)
                .mapToDouble(Layout::largest)
                .sum()
        : ((Counted) type).unit() * largest(type.counter());
  }

  private static double largest(@Nullable Reference counter) {
    return counter == null ? Double.POSITIVE_INFINITY : counter.field().type().largestCount();
  }

  /** The bytes before a record's start that its fields read: those of a prefix. */
  public int prefixBytes() {
    return -Math.min(
        0,
        Stream.concat(root.stored().stream(), root.fields().stream())
            .mapToInt(Field::offset)
            .min()
            .orElse(0));
  }

  /**
   * The values that any record with such a field has, however short it is. A table that varies
   * counts once.
   */
  public static long leastValuesIn(FieldType type) {
    if (type instanceof Repeated array) {
      return (array.varies() ? 1 : array.length()) * leastValuesIn(array.element());
    }
    return type instanceof Group group
        ? group.fields().stream().mapToLong(field -> leastValuesIn(field.type())).sum()
        : 1;
  }

  public long valuesPerRecord() {
    return valuesIn(root);
  }

  private static long valuesIn(FieldType type) {
    if (type instanceof Repeated array) {
      long slots = array.has(Trait.UNBOUNDED) ? 1 : array.length();
      return Math.min(MOST_VALUES + 1, Math.max(1, slots * valuesIn(array.element())));
    }
    return type instanceof Group group
        ? Math.min(
            MOST_VALUES + 1,
            group.fields().stream().mapToLong(field -> valuesIn(field.type())).sum())
        : 1;
  }

  /** The name of the first field that is neither text nor digits. */
  public Optional<String> firstBinaryField() {
    return FieldPath.all(root)
        .map(FieldPath::field)
        .filter(field -> !(field.type().innermost() instanceof Group))
        .filter(field -> !field.type().innermost().has(Trait.TEXTUAL))
        .map(Field::name)
        .findFirst();
  }
}
