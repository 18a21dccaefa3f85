package io.github.inputformats.internal.layout.encode;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.ColumnType.Scalar;
import io.github.inputformats.internal.column.charset.Encodings;
import io.github.inputformats.internal.column.match.Literal;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.RecordSchema.Rule;
import io.github.inputformats.internal.layout.encode.value.LeafEncoders;
import io.github.inputformats.internal.layout.encode.value.Misfit;
import io.github.inputformats.internal.layout.encode.value.TextEncoder;
import io.github.inputformats.internal.layout.encode.value.Value;
import io.github.inputformats.internal.layout.field.Bits;
import io.github.inputformats.internal.layout.field.Bytes;
import io.github.inputformats.internal.layout.field.Characters;
import io.github.inputformats.internal.layout.field.Constrained;
import io.github.inputformats.internal.layout.field.Counted;
import io.github.inputformats.internal.layout.field.Display;
import io.github.inputformats.internal.layout.field.Field;
import io.github.inputformats.internal.layout.field.FieldType;
import io.github.inputformats.internal.layout.field.Group;
import io.github.inputformats.internal.layout.field.Initial;
import io.github.inputformats.internal.layout.field.Packed;
import io.github.inputformats.internal.message.Messages;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/** Works out what a struct's skipped fields are written as. */
final class Fillers {
  /**
   * Bytes that are repeated over a field before any value is written.
   *
   * @param yields whether other fields share those bytes, and may write their nulls there
   */
  @SuppressWarnings("ArrayRecordComponent") // Nothing calls its equals or hashCode.
  record Fill(Field field, byte[] unit, boolean yields) {
    /** Fills a range that starts where the field does. */
    void put(byte[] out, int from, int to) {
      if (unit.length == 1) {
        Arrays.fill(out, from, to, unit[0]);
        return;
      }
      for (int at = from; at < to; at += unit.length) {
        System.arraycopy(unit, 0, out, at, Math.min(unit.length, to - at));
      }
    }
  }

  private static final byte[] NOTHING = {};
  private static final byte[] ZERO = {0};

  private final RecordSchema schema;
  private final LeafEncoders leaves;

  Fillers(RecordSchema schema, LeafEncoders leaves) {
    this.schema = schema;
    this.leaves = leaves;
  }

  List<Fill> of(Group struct) {
    List<Fill> fills = new ArrayList<>();
    for (Field field : struct.stored()) {
      if (field.name().isEmpty() && !field.type().holdsAny(FieldType.Trait.EXPECTS)) {
        boolean yields =
            struct.fields().stream().anyMatch(field::overlaps)
                || fills.stream().anyMatch(earlier -> earlier.field().overlaps(field));
        // In a copybook, a skipped field that shares its bytes with another gets no fill. Bytes
        // that the other leaves unused are then spaces.
        fills.add(
            new Fill(
                field, yields && schema.has(Rule.FROM_COPYBOOK) ? NOTHING : unit(field), yields));
      } else if (schema.has(Rule.FROM_COPYBOOK)
          && field.type().innermost().bare() instanceof Bits) {
        // A bits field's bytes are zeroed first. Otherwise its unused bits would keep the bits of
        // the padding spaces.
        fills.add(new Fill(field, ZERO, true));
      }
    }
    return fills.stream().filter(fill -> fill.unit().length > 0).toList();
  }

  /**
   * The bytes to write for a skipped field, or for each of its elements. If the result is empty,
   * the field keeps the record's padding.
   */
  private byte[] unit(Field field) {
    FieldType type = wholeElement(field);
    Initial initial = field.initial();
    if (type instanceof Group group && (initial == null || !initial.ofGroup())) {
      return group.varies() ? NOTHING : members(group);
    }
    try {
      if (initial != null) {
        return value(initial, initial.ofGroup() ? new Bytes(field.type().width()) : type);
      }
      if (type instanceof Characters text && text.hasNuls()) {
        return ZERO;
      }
      if (type.columnType() == ColumnType.Scalar.STRING) {
        return Encodings.space(charsetOf(type));
      }
      return schema.has(Rule.FROM_COPYBOOK) ? initialized(type) : blank(type);
    } catch (Misfit e) {
      throw new InputException(
          "A FILLER or skipped item of the copybook has a VALUE that cannot be written: "
              + e.getMessage()
              + ". Correct or remove that VALUE.");
    }
  }

  /** The stored type of a field or of its elements. Text with a limit is filled to its width. */
  private static FieldType wholeElement(Field field) {
    FieldType type = field.type().innermost().bare();
    if (type instanceof Bytes kept && kept.filler() != null) {
      return wholeElement(field.with(kept.filler().type()));
    }
    return type instanceof Counted text && text.width() > 0 ? text.whole() : type;
  }

  private byte[] members(Group group) {
    byte[] bytes = new byte[group.width()];
    if (schema.padsWithSpaces()) {
      new TextEncoder(0, schema.charset()).pad(bytes, 0, 0, bytes.length);
    }
    of(Group.of(group.stored().stream().map(Field::skipped).toList()))
        .forEach(fill -> fill.put(bytes, fill.field().offset(), fill.field().end()));
    return bytes;
  }

  /**
   * The bytes of a null under {@code writeNulls=initial}: the first value that the field expects,
   * or else spaces or zero. A kept FILLER is written as a skipped one is.
   */
  byte[] initial(Field field, FieldType type) throws Misfit {
    if (type.bare() instanceof Bytes kept && kept.filler() != null) {
      byte[] bytes = new byte[kept.width()];
      new Fill(field, unit(field), false).put(bytes, 0, bytes.length);
      return bytes;
    }
    Optional<Constrained> constraints =
        type.constraints().filter(found -> !found.expected().isEmpty());
    if (constraints.isPresent()) {
      return leaves.visit(constraints.get()).bytesOf(constraints.get().expected().get(0));
    }
    if (!(type.bare() instanceof Characters || type.bare() instanceof Bytes)) {
      return number(BigDecimal.ZERO, type.bare());
    }
    byte[] bytes = new byte[type.width()];
    leaves
        .visit(type.bare() instanceof Characters text ? text : new Characters(type.width()))
        .put(Value.of(Scalar.STRING, ""), bytes, 0);
    return bytes;
  }

  /** The zero that COBOL's INITIALIZE gives a field that is not text. */
  private byte[] initialized(FieldType type) throws Misfit {
    return type instanceof Display || type instanceof Packed ? number(BigDecimal.ZERO, type) : ZERO;
  }

  private byte[] blank(FieldType type) {
    if (!type.has(FieldType.Trait.MAY_BE_NULL) || type.varies()) {
      return schema.padsWithSpaces() ? NOTHING : ZERO;
    }
    byte[] bytes = new byte[type.width()];
    type.accept(leaves).putNull(bytes, 0);
    return bytes;
  }

  private byte[] number(BigDecimal value, FieldType type) throws Misfit {
    byte[] bytes = new byte[type.width()];
    type.accept(leaves).put(Value.of(type.columnType(), value), bytes, 0);
    return bytes;
  }

  private byte[] value(Initial initial, FieldType type) throws Misfit {
    Literal first = initial.parts().get(0);
    if (first.kind() == Literal.Domain.NUMBER
        && !(type instanceof Characters || type instanceof Bytes)) {
      return number(decimal(first), type);
    }
    Charset charset = charsetOf(type);
    ByteArrayOutputStream joined = new ByteArrayOutputStream();
    for (Literal part : initial.parts()) {
      joined.writeBytes(stored(part, charset));
    }
    byte[] literal = joined.toByteArray();
    byte[] space = Encodings.space(charset);
    // As a compiler does, this pads a short literal with spaces and cuts a long one.
    byte[] bytes = new byte[type.width()];
    for (int i = 0; i < bytes.length; i++) {
      long at = (long) initial.offset() + i;
      boolean inLiteral = at < literal.length || (initial.repeats() && literal.length > 0);
      bytes[i] =
          inLiteral ? literal[(int) (at % literal.length)] : space[(int) (at % space.length)];
    }
    return bytes;
  }

  private static byte[] stored(Literal part, Charset charset) throws Misfit {
    if (part.kind() == Literal.Domain.HEX) {
      return HexFormat.of().parseHex(part.text());
    }
    if (part.kind() == Literal.Domain.NUMBER) {
      decimal(part);
    }
    return part.text().equals(" ")
        ? Encodings.space(charset)
        : Encodings.encode(part.text().getBytes(UTF_8), charset)
            .orElseThrow(
                () ->
                    new Misfit(
                        Messages.quote(part.text())
                            + " has a character that is not in "
                            + charset));
  }

  private static BigDecimal decimal(Literal literal) throws Misfit {
    if (!literal.text().matches("[+-]?\\d*\\.?\\d+([eE][+-]?\\d{1,3})?")) {
      throw new Misfit(Messages.quote(literal.text()) + " is no literal");
    }
    return new BigDecimal(literal.text());
  }

  private Charset charsetOf(FieldType type) {
    if (type instanceof Counted counted) {
      return Encodings.unmarked(counted.charset(schema.charset()));
    }
    return Encodings.unmarked(
        type instanceof Characters text ? text.charset(schema.charset()) : schema.charset());
  }
}
