package io.github.inputformats.internal.format.variablelength;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.internal.column.ColumnType.Scalar;
import io.github.inputformats.internal.column.ColumnType.StructMember;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.encode.Counts;
import io.github.inputformats.internal.layout.encode.RecordEncoder;
import io.github.inputformats.internal.layout.encode.value.Values;
import io.github.inputformats.internal.layout.field.Expression;
import io.github.inputformats.internal.layout.field.Field;
import io.github.inputformats.internal.layout.field.FieldType;
import io.github.inputformats.internal.layout.field.Group;
import io.github.inputformats.internal.layout.field.Initial;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * The one field, of the prefix or of the record, that {@code recordLength} names. A write fills it
 * in if no column gives it.
 */
public final class LengthField {
  private final Expression<Field> length;

  /** Its offset counts from the record's start, and so is negative in the prefix. */
  private final Field field;

  private final int prefixBytes;
  private final RecordEncoder encoder;

  private LengthField(Expression<Field> length, Field field, int prefixBytes, RecordSchema schema) {
    this.prefixBytes = prefixBytes;
    this.length = length;
    this.field = field;
    Group alone = Group.of(List.of(field.movedBy(-field.offset())));
    encoder =
        new RecordEncoder(
            schema.beside(new Layout(alone, false)),
            alone.width(),
            StructOf.of(new StructMember(field.name(), Scalar.BIGINT)));
  }

  /** The length field, if there is exactly one and it is not among these columns. */
  public static Optional<LengthField> missing(
      VariableLengthSettings settings, List<String> columns) {
    Expression<Field> length = settings.length();
    if (length == null) {
      return Optional.empty();
    }
    RecordSchema schema = requireNonNull(settings.schema());
    Layout prefix = Objects.requireNonNullElse(settings.prefix(), Layout.EMPTY);
    List<Field> named = length.operands().distinct().toList();
    return named.stream()
        .filter(field -> named.size() == 1)
        .filter(
            field ->
                field.offset() < 0
                    ? isMissingFromPrefix(field.movedBy(prefix.width()), prefix.root(), columns)
                    : isMissingFromRecord(field, schema.layout(), columns))
        .findFirst()
        .map(field -> new LengthField(length, field, prefix.width(), schema));
  }

  private static boolean isMissingFromPrefix(Field field, Group prefix, List<String> columns) {
    return prefix.stored().contains(field.skipped()) || isMissing(field, prefix, columns);
  }

  /** The length is put in last, so nothing else in the record may depend on its bytes. */
  private static boolean isMissingFromRecord(Field field, Layout layout, List<String> columns) {
    return isMissing(field, layout.root(), columns)
        && layout.root().stored().stream().filter(field::overlaps).count() == 1
        && !Counts.names(layout.root()).contains(field.name())
        && layout.tests().noneMatch(test -> test.subject().isAt(List.of(field)));
  }

  private static boolean isMissing(Field field, Group struct, List<String> columns) {
    return struct.fields().contains(field)
        && columns.stream().noneMatch(field.name()::equalsIgnoreCase);
  }

  public String name() {
    return field.name();
  }

  /**
   * The prefix's layout with this field skipped. If the prefix was binary, its other skipped bytes
   * are still written as zeros, even if this was its only binary field.
   */
  public Layout skippedInPrefix(Layout prefix) {
    if (field.offset() >= 0) {
      return prefix;
    }
    boolean isBinary =
        prefix.firstBinaryField().isPresent() || !field.type().has(FieldType.Trait.TEXTUAL);
    return new Layout(
        Group.of(
            prefix.root().stored().stream()
                .map(each -> each.equals(field.movedBy(prefixBytes)) ? unchecked(each) : each)
                .map(
                    each ->
                        isBinary && each.type().innermost().has(FieldType.Trait.NEVER_BAD)
                            ? each.withInitial(Initial.LOW_VALUES)
                            : each)
                .toList()),
        false);
  }

  /** The record's layout, with this field skipped if it lies there. */
  public Layout skippedInRecord(Layout layout) {
    return new Layout(
        Group.of(
            layout.root().stored().stream()
                .map(each -> each.equals(field) ? unchecked(each) : each)
                .toList()),
        layout.hasGaps());
  }

  /** The field as bytes to pass over. Its own encoder checks the value that is put there. */
  private static Field unchecked(Field own) {
    return own.skipped().with(own.type().bare()).with(Field.Mark.NOT_NULL, false);
  }

  /**
   * Puts the length into a record and its prefix. It assumes that the expression is linear, and
   * FrameWriter checks the result.
   */
  public void put(byte[] prefixAndRecord) {
    byte[] stored = encoder.encode(Values.of(List.of(solve(prefixAndRecord.length - prefixBytes))));
    if (prefixBytes + field.end() <= prefixAndRecord.length) {
      System.arraycopy(stored, 0, prefixAndRecord, prefixBytes + field.offset(), stored.length);
    }
  }

  private long solve(int recordLength) {
    try {
      long atZero = length.value(any -> 0);
      return (recordLength - atZero) / (length.value(any -> 1) - atZero);
    } catch (ArithmeticException notLinear) {
      return 0;
    }
  }
}
