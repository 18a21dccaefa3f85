package io.github.inputformats.internal.layout.decode;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.column.charset.Trim;
import io.github.inputformats.internal.layout.Condition;
import io.github.inputformats.internal.layout.Reference;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** A field with {@code when}: its own decoder sees the slots that do not match as absent. */
final class ConditionalDecoder extends FieldDecoder {
  private final FieldDecoder field;
  private final List<ReferenceDecoder> subjects;
  private final List<IntPredicate> matchers;
  private int[] starts = {};

  ConditionalDecoder(
      FieldDecoder field,
      Condition when,
      Function<Reference, ReferenceDecoder> decoders,
      Trim trim) {
    super(field.column, field.site);
    this.field = field;
    subjects = when.tests().stream().map(Condition.Test::subject).map(decoders).toList();
    matchers =
        IntStream.range(0, subjects.size())
            .mapToObj(i -> matcher(subjects.get(i).column(), when.tests().get(i), trim))
            .toList();
  }

  /** Tests the values of a column that are not null. */
  static IntPredicate matcher(Column values, Condition.Test test, Trim trim) {
    IntPredicate[] literals =
        test.literals().stream()
            .map(literal -> equalTo(values, literal, trim))
            .toArray(IntPredicate[]::new);
    return slot -> Literals.any(literals, slot) != test.negated();
  }

  private static IntPredicate equalTo(Column values, String literal, Trim trim) {
    if (values.type() == ColumnType.Scalar.STRING || values.type() == ColumnType.Scalar.BINARY) {
      // The literal is trimmed as the field is, so that 'A ' matches a field that holds it.
      String text =
          switch (trim) {
            case NONE -> literal;
            case BOTH -> literal.trim();
            case RIGHT -> literal.stripTrailing();
          };
      byte[] wanted =
          values.type() == ColumnType.Scalar.STRING
              ? text.getBytes(UTF_8)
              : HexFormat.of().parseHex(literal);
      // An untrimmed field may go on in spaces.
      return slot -> {
        int end = values.ends[slot];
        while (end - values.starts[slot] > wanted.length && values.bytes[end - 1] == ' ') {
          end--;
        }
        return Arrays.equals(values.bytes, values.starts[slot], end, wanted, 0, wanted.length);
      };
    }
    return Literals.exact(values, new BigDecimal(literal));
  }

  @Override
  int leastHeld() {
    return field.leastHeld();
  }

  @Override
  boolean readsCutValues() {
    return true;
  }

  @Override
  void fill(Slots slots, int offset) {
    starts = Words.scratch(starts, slots.count);
    System.arraycopy(slots.starts, 0, starts, 0, slots.count);
    for (int test = 0; test < subjects.size(); test++) {
      ReferenceDecoder subject = subjects.get(test);
      IntPredicate matches = matchers.get(test);
      subject.decode(slots);
      for (int slot = 0; slot < slots.count; slot++) {
        int value = starts[slot] == Slots.ABSENT ? -1 : subject.find(slots, slot, faults);
        starts[slot] = value >= 0 && matches.test(value) ? starts[slot] : Slots.ABSENT;
      }
    }
    field.decode(slots.masked(starts), offset);
    faults.addAll(field.faults);
  }
}
