package io.github.inputformats.internal.layout.encode.value;

import io.github.inputformats.internal.column.charset.Encodings;
import io.github.inputformats.internal.layout.RecordSchema;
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
import io.github.inputformats.internal.layout.field.Timed;

/** Chooses the encoder of a value that is neither a struct nor an array. */
public record LeafEncoders(RecordSchema.Reading reading, boolean plainSigns)
    implements FieldType.Visitor<LeafEncoder> {
  @Override
  public LeafEncoder visit(BinaryInteger type) {
    return new IntegerEncoder(type);
  }

  @Override
  public LeafEncoder visit(BinaryFloat type) {
    return new FloatEncoder(type);
  }

  @Override
  public LeafEncoder visit(Characters type) {
    return new TextEncoder(type, reading.charset());
  }

  @Override
  public LeafEncoder visit(Bytes type) {
    return new LeafEncoder() {
      @Override
      public void put(Value value, byte[] out, int at) throws Misfit {
        CountedEncoder.putBytes(value, out, at, type.width());
      }
    };
  }

  @Override
  public LeafEncoder visit(Display type) {
    return new DisplayEncoder(
        type,
        reading.charset(),
        plainSigns && !Encodings.isEbcdic(reading.charset()),
        reading.decimalComma());
  }

  @Override
  public LeafEncoder visit(Packed type) {
    return new PackedEncoder(type, Encodings.isEbcdic(reading.charset()));
  }

  @Override
  public LeafEncoder visit(Counted type) {
    return new CountedEncoder(
        type.text() ? new TextEncoder(0, type.charset(reading.charset())) : null,
        type.length() != null);
  }

  @Override
  public LeafEncoder visit(Real type) {
    return new RealEncoder(type, reading.charset(), reading.decimalComma());
  }

  @Override
  public LeafEncoder visit(Bits type) {
    return new BitsEncoder(type);
  }

  @Override
  public LeafEncoder visit(Flag type) {
    return type.stored().accept(this);
  }

  @Override
  public LeafEncoder visit(AsDouble type) {
    return type.stored().accept(this);
  }

  @Override
  public ConstrainedEncoder visit(Constrained type) {
    return new ConstrainedEncoder(type, type.stored().accept(this), reading);
  }

  @Override
  public LeafEncoder visit(Timed type) {
    return new TimeEncoder(type, type.stored().accept(this), reading);
  }

  @Override
  public LeafEncoder visit(Group type) {
    throw new IllegalArgumentException("A struct is written by its members");
  }

  @Override
  public LeafEncoder visit(Repeated type) {
    throw new IllegalArgumentException("An array is written by its elements");
  }
}
