package io.github.inputformats.internal.layout.encode;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.layout.decode.locate.PlannedField;
import io.github.inputformats.internal.layout.encode.value.LeafEncoder;
import io.github.inputformats.internal.layout.encode.value.Misfit;
import io.github.inputformats.internal.layout.encode.value.Value;
import io.github.inputformats.internal.layout.encode.value.Values;
import io.github.inputformats.internal.layout.field.Bits;
import io.github.inputformats.internal.layout.field.Field;
import io.github.inputformats.internal.layout.field.FieldType;
import io.github.inputformats.internal.layout.field.Repeated;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A field matched with the column that it is written from.
 *
 * @param planned where it lies
 * @param index of that column in its row or struct
 * @param leaf null for a struct or an array
 * @param value holds the value at hand
 * @param children a struct's members, or an array's one element
 * @param parts a struct's stored fields, the skipped ones too
 * @param fixedBytes those of them that have a fill, then those that have a constant
 * @param conditionals those of the children that have a {@code when}
 * @param carriedType its index in the tree of record types if it is carried, or -1
 * @param independent whether no condition or count inside it decides what is stored
 * @param isWrittenInTurn whether a struct's members move, or one is a count that is filled in
 */
record Binding(
    String name,
    PlannedField planned,
    int index,
    @Nullable LeafEncoder leaf,
    Value value,
    List<Binding> children,
    List<BoundField> parts,
    List<BoundField> fixedBytes,
    List<Binding> conditionals,
    int carriedType,
    boolean holdsText,
    boolean independent,
    boolean isWrittenInTurn) {
  /** The index of a field with a {@code when} that the rows leave out. */
  static final int NO_COLUMN = -1;

  /** The index of a count that the rows leave out, and that is filled in. */
  static final int FILLED = -2;

  /**
   * One of a struct's stored fields, with all that is written there.
   *
   * @param skippedStruct set if it is skipped, and is a struct of varying size or an array of those
   */
  record BoundField(
      PlannedField planned,
      @Nullable Binding member,
      Fillers.@Nullable Fill fill,
      @Nullable FixedBytes constant,
      List<FilledCount> counts,
      @Nullable Binding skippedStruct) {}

  /** The bytes that a skipped member with {@code expect} is written as. */
  @SuppressWarnings("ArrayRecordComponent") // Nothing calls its equals or hashCode.
  record FixedBytes(byte[] bytes) {}

  FieldType type() {
    return planned.type;
  }

  int width() {
    return planned.width;
  }

  boolean varies() {
    return planned.varies;
  }

  boolean hasColumn() {
    return index >= 0;
  }

  boolean isArray() {
    return type() instanceof Repeated;
  }

  /** Whether the field has {@code not null}, and no {@code null} clause that allows one. */
  boolean refusesNull() {
    return planned.field.has(Field.Mark.NOT_NULL)
        && type().constraints().stream().allMatch(found -> found.nulls().isEmpty());
  }

  boolean conditional() {
    return planned.field.when() != null;
  }

  /** Whether this is a carried field whose index is among {@code types}. */
  boolean isIn(BitSet types) {
    return carriedType >= 0 && types.get(carriedType);
  }

  /** Reads this member's value from its struct. It is valid until the next is read. */
  Value from(Values struct) {
    return hasColumn() ? at(struct, index) : value;
  }

  /** Reads an array's element. The value is valid until the next is read. */
  Value at(Values array, int position) {
    array.read(position, value);
    return value;
  }

  /** Encodes a leaf's value at {@code at}. */
  void put(Value content, byte[] out, int at) {
    try {
      requireNonNull(leaf).put(content, out, at);
    } catch (Misfit e) {
      throw refusal(content, String.valueOf(e.getMessage()));
    }
  }

  InputException refusal(Value content, String reason) {
    return new UnfitValueException(content, name, reason);
  }

  InputException refusalOfNull() {
    return refusal(
        new Value(type().columnType()),
        (refusesNull() ? "the field has not null" : "the field has no way to store a null")
            + "; fill it first, as with coalesce");
  }

  /** Whether all the text in a value of this field is ASCII. */
  boolean isAscii(Value content) {
    if (content.isNull() || leaf != null) {
      return content.isNull() || Words.isAscii(content.bytes, content.start, content.end);
    }
    Values inner = content.parts();
    boolean isArray = isArray();
    for (int i = 0; i < (isArray ? inner.size() : children.size()); i++) {
      Binding child = children.get(isArray ? 0 : i);
      if (child.holdsText && !child.isAscii(isArray ? child.at(inner, i) : child.from(inner))) {
        return false;
      }
    }
    return true;
  }

  int mask(int index) {
    return leaf == null ? 0xFF : leaf.mask(index);
  }

  /** Whether the field uses only some bits of its bytes, so that other fields may use the rest. */
  boolean sharesBits() {
    return type().bare() instanceof Bits;
  }
}
