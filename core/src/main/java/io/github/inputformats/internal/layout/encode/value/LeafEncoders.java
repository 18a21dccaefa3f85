package io.github.inputformats.internal.layout.encode.value;

import io.github.inputformats.internal.column.charset.Encodings;
import io.github.inputformats.internal.layout.AsDouble;
import io.github.inputformats.internal.layout.BinaryFloat;
import io.github.inputformats.internal.layout.BinaryInteger;
import io.github.inputformats.internal.layout.Bits;
import io.github.inputformats.internal.layout.Bytes;
import io.github.inputformats.internal.layout.Characters;
import io.github.inputformats.internal.layout.Constrained;
import io.github.inputformats.internal.layout.Counted;
import io.github.inputformats.internal.layout.Display;
import io.github.inputformats.internal.layout.FieldType;
import io.github.inputformats.internal.layout.Flag;
import io.github.inputformats.internal.layout.Group;
import io.github.inputformats.internal.layout.Packed;
import io.github.inputformats.internal.layout.Real;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.Repeated;
import io.github.inputformats.internal.layout.Timed;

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
    return (value, out, at) -> CountedEncoder.putBytes(value, out, at, type.width());
  }

  @Override
  public LeafEncoder visit(Display type) {
    return new DisplayEncoder(
        type, reading.charset(), plainSigns && !Encodings.isEbcdic(reading.charset()));
  }

  @Override
  public LeafEncoder visit(Packed type) {
    return new PackedEncoder(type, Encodings.isEbcdic(reading.charset()));
  }

  @Override
  public LeafEncoder visit(Counted type) {
    return new CountedEncoder(
        type.text() ? new TextEncoder(0, type.charset(reading.charset())) : null);
  }

  @Override
  public LeafEncoder visit(Real type) {
    return new RealEncoder(type, reading.charset());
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
