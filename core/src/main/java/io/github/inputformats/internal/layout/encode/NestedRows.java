package io.github.inputformats.internal.layout.encode;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.ColumnType.ArrayOf;
import io.github.inputformats.internal.column.ColumnType.StructMember;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.layout.Nesting;
import io.github.inputformats.internal.layout.RecordKind;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.RecordTree;
import io.github.inputformats.internal.layout.RecordTree.RecordType;
import io.github.inputformats.internal.layout.encode.value.Value;
import io.github.inputformats.internal.layout.encode.value.Values;
import io.github.inputformats.internal.layout.field.Field;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Takes a row of {@code nest=true} apart, into one flat row for each record of its tree. */
final class NestedRows {
  /** Writes a flat row, and returns the kind of its record. */
  interface FlatSink {
    RecordKind write(Values flat) throws IOException;
  }

  private static final int ABSENT = -1;

  private final Nesting nesting;
  private final StructOf columns;

  /** The row's columns, with only its own fields in a parent, and then one for each child type. */
  private final List<StructMember> flat;

  /** By the position of a row's column; null unless it is a parent's struct. */
  private final @Nullable Holder[] parents;

  NestedRows(RecordSchema schema, StructOf columns) {
    nesting = new Nesting(schema.layout().root(), schema.tree());
    this.columns = columns;
    flat = new ArrayList<>(columns.members());
    parents = new Holder[flat.size()];
    for (RecordType type : nesting.tree().types()) {
      int position = columns.positionOf(type.name());
      if (position == ABSENT) {
        continue;
      }
      if (type.parent() != RecordTree.NO_PARENT) {
        throw new InputException(
            "Under nest, %s is an array inside %s, and not a column. Put it there, or write without nest."
                .formatted(type.name(), nesting.tree().types().get(type.parent()).name()));
      }
      ColumnType given = columns.members().get(position).type();
      if (nesting.tree().isParent(type.index()) && given != ColumnType.Scalar.VOID) {
        parents[position] = new Holder(type, type.name(), position, given);
      }
    }
  }

  StructOf flatColumns() {
    return new StructOf(List.copyOf(flat));
  }

  /** Writes a row's own record, and then those in its arrays. */
  void write(Values row, FlatSink sink) throws IOException {
    RecordKind kind = sink.write(new OwnRecord(row));
    for (RecordType type : kind.types()) {
      if (type.parent() != RecordTree.NO_PARENT) {
        throw new InputException(
            "Cannot write a row of the type %s: under nest it is an element of an array in its parent."
                .formatted(type.name()));
      }
    }
    for (Holder parent : parents) {
      if (parent != null && !row.isNull(parent.position)) {
        row.read(parent.position, parent.value);
        parent.writeChildren(parent.value.parts(), kind, sink);
      }
    }
  }

  /** The struct of a parent in a row, or the element of a child's array. */
  private final class Holder {
    final RecordType type;
    final String name;

    /** Of its struct in the row, or of its array in the parent. */
    final int position;

    /** Holds that struct or array. */
    final Value value;

    private final Value element;
    private final int flatPosition;

    /** The positions of the type's own fields, or of its one value. */
    private final int[] own;

    /** For each column of the row, the position of that shared field in an element. */
    private final int[] shared;

    private final List<Holder> children = new ArrayList<>();

    Holder(RecordType type, String name, int position, ColumnType given) {
      this.type = type;
      this.name = name;
      this.position = position;
      boolean isChild = type.parent() != RecordTree.NO_PARENT;
      StructOf struct = structIn(given, isChild);
      value = new Value(given);
      element = new Value(struct);
      BitSet taken = new BitSet();
      shared = isChild ? sharedIn(struct) : new int[0];
      Arrays.stream(shared).filter(at -> at != ABSENT).forEach(taken::set);
      for (RecordType child : nesting.tree().childrenOf(type)) {
        int at = struct.positionOf(child.name());
        if (at != ABSENT) {
          taken.set(at);
          addChild(child, at, struct.members().get(at).type());
        }
      }
      own = IntStream.range(0, struct.members().size()).filter(at -> !taken.get(at)).toArray();
      flatPosition = isChild ? flat.size() : position;
      StructMember column = new StructMember(type.name(), ownType(struct));
      if (isChild) {
        flat.add(column);
      } else {
        flat.set(position, column);
      }
    }

    private void addChild(RecordType child, int at, ColumnType given) {
      if (given != ColumnType.Scalar.VOID && !given.equals(new ArrayOf(ColumnType.Scalar.VOID))) {
        children.add(new Holder(child, name + "." + child.name(), at, given));
      }
    }

    private StructOf structIn(ColumnType given, boolean isChild) {
      ColumnType inner = given instanceof ArrayOf array ? array.element() : given;
      if (inner instanceof StructOf struct && isChild == given instanceof ArrayOf) {
        return struct;
      }
      throw new InputException(
          "Column %s is %s, but under nest it must be %s."
              .formatted(name, given, isChild ? "an array of structs" : "a struct"));
    }

    /** One encoder writes every record, so a shared field must have one type throughout. */
    private int[] sharedIn(StructOf struct) {
      int[] positions = new int[columns.members().size()];
      Arrays.fill(positions, ABSENT);
      for (Field field : nesting.shared()) {
        String inRow = describe(columns, field.name());
        String inElement = describe(struct, field.name());
        if (!inRow.equals(inElement)) {
          throw new InputException(
              "Every record has the field %s, so the row and the elements of %s must give it the same type. In the row it is %s, and in the elements %s."
                  .formatted(field.name(), name, inRow, inElement));
        }
        if (columns.positionOf(field.name()) != ABSENT) {
          positions[columns.positionOf(field.name())] = struct.positionOf(field.name());
        }
      }
      return positions;
    }

    private static String describe(StructOf struct, String member) {
      int at = struct.positionOf(member);
      return at == ABSENT ? "missing" : struct.members().get(at).type().toString();
    }

    private ColumnType ownType(StructOf struct) {
      List<StructMember> members = Arrays.stream(own).mapToObj(struct.members()::get).toList();
      if (Nesting.isSpread(type)) {
        return new StructOf(members);
      }
      for (int i = 0; i < members.size(); i++) {
        if (i > 0 || !members.get(i).name().equalsIgnoreCase(type.name())) {
          throw new InputException(
              "Column %s.%s has no field in the layout, so it would be lost. Add a field, or drop the column."
                  .formatted(name, members.get(i).name()));
        }
      }
      return members.isEmpty() ? ColumnType.Scalar.VOID : members.get(0).type();
    }

    boolean isOwnNull(Values struct) {
      return !Nesting.isSpread(type) && (own.length == 0 || struct.isNull(own[0]));
    }

    void readOwn(Values struct, Value into) {
      if (isOwnNull(struct)) {
        into.setNull();
      } else if (Nesting.isSpread(type)) {
        into.setParts(struct.only(own));
      } else {
        struct.read(own[0], into);
      }
    }

    /** Writes the arrays of a struct, whose own record has just been written with this kind. */
    void writeChildren(Values struct, RecordKind kind, FlatSink sink) throws IOException {
      if (!kind.holds(type.index())
          || (type.parent() != RecordTree.NO_PARENT && kind.types().size() > 1)) {
        throw new InputException(
            "Cannot write %s: its record must be of the type %s and no other, but its values do not make it so."
                .formatted(name, type.name()));
      }
      for (Holder child : children) {
        struct.read(child.position, child.value);
        if (!child.value.isNull()) {
          child.writeElements(child.value.parts(), sink);
        }
      }
    }

    private void writeElements(Values elements, FlatSink sink) throws IOException {
      for (int i = 0; i < elements.size(); i++) {
        elements.read(i, element);
        if (element.isNull()) {
          throw new InputException(
              "Cannot write a null element of %s, since each element is a record. Filter it out."
                  .formatted(name));
        }
        Values struct = element.parts();
        writeChildren(struct, sink.write(new ChildRecord(this, struct)), sink);
      }
    }
  }

  /** The flat row of a row's own record. */
  private final class OwnRecord implements Values {
    private final Values row;

    OwnRecord(Values row) {
      this.row = row;
    }

    @Override
    public int size() {
      return flat.size();
    }

    @Override
    public boolean isNull(int index) {
      if (index >= parents.length || row.isNull(index)) {
        return true;
      }
      Holder parent = parents[index];
      return parent != null && parent.isOwnNull(structOf(parent));
    }

    @Override
    public void read(int index, Value into) {
      if (isNull(index)) {
        into.setNull();
      } else if (parents[index] == null) {
        row.read(index, into);
      } else {
        Holder parent = requireNonNull(parents[index]);
        parent.readOwn(structOf(parent), into);
      }
    }

    private Values structOf(Holder parent) {
      row.read(parent.position, parent.value);
      return parent.value.parts();
    }
  }

  /** The flat row of an element's record. */
  private final class ChildRecord implements Values {
    private final Holder holder;
    private final Values struct;

    ChildRecord(Holder holder, Values struct) {
      this.holder = holder;
      this.struct = struct;
    }

    @Override
    public int size() {
      return flat.size();
    }

    @Override
    public boolean isNull(int index) {
      return index == holder.flatPosition
          ? holder.isOwnNull(struct)
          : index >= holder.shared.length
              || holder.shared[index] == ABSENT
              || struct.isNull(holder.shared[index]);
    }

    @Override
    public void read(int index, Value into) {
      if (isNull(index)) {
        into.setNull();
      } else if (index == holder.flatPosition) {
        holder.readOwn(struct, into);
      } else {
        struct.read(holder.shared[index], into);
      }
    }
  }
}
