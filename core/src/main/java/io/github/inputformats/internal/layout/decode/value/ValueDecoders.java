package io.github.inputformats.internal.layout.decode.value;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.column.charset.Trim;
import io.github.inputformats.internal.column.match.Literal;
import io.github.inputformats.internal.layout.RecordSchema.Reading;
import io.github.inputformats.internal.layout.decode.slot.Faults;
import io.github.inputformats.internal.layout.decode.slot.FieldDecoder;
import io.github.inputformats.internal.layout.field.AsDouble;
import io.github.inputformats.internal.layout.field.BinaryFloat;
import io.github.inputformats.internal.layout.field.BinaryInteger;
import io.github.inputformats.internal.layout.field.Bits;
import io.github.inputformats.internal.layout.field.Bytes;
import io.github.inputformats.internal.layout.field.Characters;
import io.github.inputformats.internal.layout.field.Constrained;
import io.github.inputformats.internal.layout.field.Counted;
import io.github.inputformats.internal.layout.field.Display;
import io.github.inputformats.internal.layout.field.FieldType;
import io.github.inputformats.internal.layout.field.Flag;
import io.github.inputformats.internal.layout.field.Group;
import io.github.inputformats.internal.layout.field.Packed;
import io.github.inputformats.internal.layout.field.Real;
import io.github.inputformats.internal.layout.field.Repeated;
import io.github.inputformats.internal.layout.field.TimeForm;
import io.github.inputformats.internal.layout.field.Timed;
import java.nio.charset.Charset;

/** Chooses the decoder of a single value of a fixed width. */
public record ValueDecoders(Faults.Site site, Reading reading, Trim trim)
    implements FieldType.Visitor<FieldDecoder> {
  public static FieldDecoder of(FieldType type, String name, Reading reading) {
    return type.accept(
        new ValueDecoders(new Faults.Site(name, type.width()), reading, reading.trim()));
  }

  /** The text of the ranges that {@code bytes} finds. */
  public static FieldDecoder countedText(FieldDecoder bytes, Charset charset, Reading reading) {
    return new TextDecoder(bytes, charset, reading.trim(), reading.fromCopybook(), true);
  }

  @Override
  public FieldDecoder visit(BinaryInteger type) {
    Column column = new Column(type.columnType());
    return type.isWide()
        ? new WideIntegerDecoder(column, site, type)
        : new WordDecoder(column, site, type.signed(), type.order());
  }

  @Override
  public FieldDecoder visit(BinaryFloat type) {
    Column column = new Column(type.columnType());
    if (type.width() == Short.BYTES) {
      return new HalfFloatDecoder(column, site, type);
    }
    return type.form() == BinaryFloat.Form.IBM
        ? new IbmFloatDecoder(column, site, type.order())
        : new WordDecoder(column, site, true, type.order());
  }

  @Override
  public FieldDecoder visit(Characters type) {
    return characters(type, trim);
  }

  private FieldDecoder characters(Characters type, Trim ends) {
    BytesDecoder bytes = new BytesDecoder(new Column(type.columnType()), site);
    Charset charset = type.charset(reading.charset());
    return new TextDecoder(
        type.hasNuls() ? new NulsDecoder(bytes, type.padding(), charset) : bytes,
        charset,
        ends,
        reading.fromCopybook(),
        false);
  }

  @Override
  public FieldDecoder visit(Real type) {
    return new RealDecoder(
        characters(new Characters(type.width()), Trim.BOTH),
        type.implied(),
        reading.decimalComma());
  }

  @Override
  public FieldDecoder visit(AsDouble type) {
    return new DoubleDecoder(type.stored().accept(this));
  }

  @Override
  public FieldDecoder visit(Bits type) {
    return new BitsDecoder(new Column(type.columnType()), site, type);
  }

  @Override
  public FieldDecoder visit(Flag type) {
    return new FlagDecoder(type.stored().accept(this), type.anyIsTrue());
  }

  @Override
  public FieldDecoder visit(Constrained type) {
    Characters asText =
        type.stored() instanceof Characters own ? own : new Characters(type.width());
    return new ConstrainedDecoder(
        type,
        type.stored().accept(this),
        kind ->
            kind == Literal.Domain.TEXT
                ? characters(asText, Trim.BOTH)
                : visit(new Bytes(type.width())));
  }

  @Override
  public FieldDecoder visit(Timed type) {
    FieldDecoder stored = type.stored().accept(new ValueDecoders(site, reading, Trim.BOTH));
    return type.form() instanceof TimeForm.Written pattern
        ? new PatternDecoder(type.columnType(), pattern, stored)
        : new TicksDecoder(type.columnType(), (TimeForm.Ticks) type.form(), stored);
  }

  @Override
  public FieldDecoder visit(Bytes type) {
    BytesDecoder bytes = new BytesDecoder(new Column(type.columnType()), site);
    return type.ofText() ? new StoredTextDecoder(bytes) : bytes;
  }

  @Override
  public FieldDecoder visit(Display type) {
    return new DisplayDecoder(new Column(type.columnType()), site, type, reading);
  }

  @Override
  public FieldDecoder visit(Packed type) {
    return new PackedDecoder(new Column(type.columnType()), site, type, reading);
  }

  @Override
  public FieldDecoder visit(Counted type) {
    throw new IllegalArgumentException("Its width depends on another field");
  }

  @Override
  public FieldDecoder visit(Group type) {
    throw new IllegalArgumentException("A struct is decoded by its members");
  }

  @Override
  public FieldDecoder visit(Repeated type) {
    throw new IllegalArgumentException("An array is decoded by its elements");
  }
}
