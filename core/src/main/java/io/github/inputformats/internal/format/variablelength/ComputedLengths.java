package io.github.inputformats.internal.format.variablelength;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.internal.format.frame.FrameParser;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.decode.locate.FieldReader;
import io.github.inputformats.internal.layout.field.Expression;
import io.github.inputformats.internal.layout.field.Field;
import java.util.IdentityHashMap;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Records whose length is an expression of fields of their prefix, or of their own first bytes. */
final class ComputedLengths extends FrameParser {
  private final Expression<Field> expression;
  private final IdentityHashMap<Field, FieldReader> readers = new IdentityHashMap<>();
  private final ToLongFunction<Field> values = this::read;

  /** How many of the record's own first bytes the expression reads. */
  private final int ownBytes;

  private byte[] bytes = {};
  private int start;
  private @Nullable Field unreadable;

  ComputedLengths(Expression<Field> expression, int prefixBytes, RecordSchema schema) {
    this.expression = expression;
    prefix = prefixBytes;
    expression
        .operands()
        .forEach(field -> readers.put(field, new FieldReader(field, schema.reading())));
    ownBytes = Math.max(0, expression.operands().mapToInt(Field::end).max().orElse(0));
  }

  private long read(Field field) {
    FieldReader reader = requireNonNull(readers.get(field));
    if (reader.readNumber(bytes, start + field.offset()) && reader.number() < Long.MAX_VALUE) {
      return reader.number();
    }
    unreadable = field;
    return 0;
  }

  @Override
  public long measure(byte[] source, int at, int available) {
    if (available < (long) prefix + ownBytes) {
      return needs((long) prefix + ownBytes);
    }
    bytes = source;
    start = at + prefix;
    unreadable = null;
    try {
      length = expression.value(values);
      if (unreadable != null) {
        return broken(
            prefix + unreadable.offset(),
            "give no recordLength: field "
                + unreadable.name()
                + " is blank, too large or not a number");
      }
      if (length < 0) {
        return broken(0, "give a negative recordLength");
      }
      long size = Math.addExact(length, prefix);
      return length < ownBytes || size == 0
          ? broken(0, "give a recordLength too short to hold the field that says so")
          : size;
    } catch (ArithmeticException overflow) {
      return broken(0, "give a recordLength that overflows, divides by zero or is not whole");
    }
  }

  @Override
  public long largest(int recordLimit) {
    return prefix
        + (long) Math.min(recordLimit, expression.largest(field -> field.type().largestCount()));
  }
}
