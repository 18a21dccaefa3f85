package io.github.inputformats.internal.layout.decode.value;

import static java.util.stream.Collectors.joining;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.column.match.Literal;
import io.github.inputformats.internal.column.match.LiteralMatcher;
import io.github.inputformats.internal.column.match.Operator;
import io.github.inputformats.internal.layout.decode.slot.FieldDecoder;
import io.github.inputformats.internal.layout.decode.slot.Slots;
import io.github.inputformats.internal.layout.field.Constrained;
import io.github.inputformats.internal.message.Messages;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decodes a field that has a {@code null} or {@code expect} clause. Text and hex literals are
 * compared with the stored bytes, so a null marker need not be a valid value of the field's type.
 */
final class ConstrainedDecoder extends FieldDecoder {
  private final FieldDecoder value;
  private final Constrained type;

  /**
   * Decoders that read the field as bytes or as trimmed text, for comparing it with hex or text
   * literals. Each exists only if a literal needs it.
   */
  private final Map<Literal.Domain, FieldDecoder> views = new EnumMap<>(Literal.Domain.class);

  /** The matchers of the clauses' literals. Each is null if its clause has no such literal. */
  private final @Nullable IntPredicate nullBytes;

  private final @Nullable IntPredicate nullNumbers;
  private final @Nullable IntPredicate expected;
  private final String unexpected;
  private int[] starts = {};
  private final BitSet nullNumberSlots = new BitSet();

  ConstrainedDecoder(
      Constrained type, FieldDecoder value, Function<Literal.Domain, FieldDecoder> viewOf) {
    super(value.column, value.site);
    this.type = type;
    this.value = value;
    Stream.concat(type.nulls().stream(), type.expected().stream())
        .map(Literal::kind)
        .filter(kind -> kind != Literal.Domain.NUMBER)
        .forEach(kind -> views.computeIfAbsent(kind, viewOf));
    nullBytes =
        matchers(type.nulls().stream().filter(literal -> literal.kind() != Literal.Domain.NUMBER));
    nullNumbers =
        matchers(type.nulls().stream().filter(literal -> literal.kind() == Literal.Domain.NUMBER));
    expected = matchers(type.expected().stream());
    unexpected =
        type.expected().stream()
            .map(literal -> Messages.quote(literal.text()))
            .collect(joining(" or ", "are not the expected ", ""));
  }

  private @Nullable IntPredicate matchers(Stream<Literal> literals) {
    return literals.collect(Collectors.groupingBy(Literal::kind)).values().stream()
        .map(this::matcher)
        .reduce(IntPredicate::or)
        .orElse(null);
  }

  /** Tests a slot against literals that are all of one kind, in one search. */
  private IntPredicate matcher(List<Literal> literals) {
    Column seen = views.getOrDefault(literals.get(0).kind(), value).column;
    IntPredicate equal =
        LiteralMatcher.of(seen, Operator.IN, literals.stream().map(type::asDecoded).toList());
    return slot -> !seen.isNull(slot) && equal.test(slot);
  }

  @Override
  public int leastHeld() {
    return value.leastHeld();
  }

  @Override
  public boolean readsCutValues() {
    return true;
  }

  @Override
  public void fill(Slots slots, int offset) {
    views.values().forEach(view -> view.decode(slots, offset));
    Slots present = nullBytes == null ? slots : withoutNulls(slots, nullBytes);
    value.decode(present, offset);
    faults.addAll(value.faults);
    nullNumberSlots.clear();
    for (int slot = 0; slot < slots.count; slot++) {
      if (nullNumbers != null && nullNumbers.test(slot)) {
        nullNumberSlots.set(slot);
        column.setNull(slot);
      } else if (expected != null && present.starts[slot] != Slots.ABSENT && !expected.test(slot)) {
        int start = slots.starts[slot] + offset;
        column.setNull(slot);
        faults.add(
            slot,
            slots.mayBeCut() ? site.within(slots.end(slot) - start) : site,
            start,
            unexpected);
      }
    }
  }

  @Override
  public boolean isNullByClause(int slot) {
    return nullNumberSlots.get(slot) || (nullBytes != null && nullBytes.test(slot));
  }

  private Slots withoutNulls(Slots slots, IntPredicate isNull) {
    starts = Words.scratch(starts, slots.count);
    for (int slot = 0; slot < slots.count; slot++) {
      starts[slot] = isNull.test(slot) ? Slots.ABSENT : slots.starts[slot];
    }
    return slots.masked(starts);
  }
}
