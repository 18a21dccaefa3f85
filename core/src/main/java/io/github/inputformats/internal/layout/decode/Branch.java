package io.github.inputformats.internal.layout.decode;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.ColumnType.ArrayOf;
import io.github.inputformats.internal.column.ColumnType.StructMember;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.layout.Nesting;
import io.github.inputformats.internal.layout.RecordTree;
import io.github.inputformats.internal.layout.RecordTree.RecordType;
import io.github.inputformats.internal.layout.decode.slot.Faults;
import io.github.inputformats.internal.layout.decode.slot.FieldDecoder;
import io.github.inputformats.internal.layout.decode.slot.Slots;
import io.github.inputformats.internal.layout.decode.struct.Carry;
import io.github.inputformats.internal.layout.field.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Under {@code nest}, the records of a block that are decoded together: those of one child type, or
 * in the top branch those that are rows. Their columns are arranged with the arrays of the branches
 * below.
 */
final class Branch {
  /** Null in the top branch. */
  final @Nullable RecordType type;

  /** For each record, its row among the prepared records, and the slot of its parent. */
  int[] rows = {};

  int[] parentSlots = {};
  int count;

  /** The selected columns of a row, or members of an element. */
  final List<Column> columns = new ArrayList<>();

  /** The branches below that have anything to decode. */
  final List<Branch> children = new ArrayList<>();

  private final FieldDecoder decoder;

  /** The structs of a row that have children, with their types. */
  private final Map<Column, RecordType> parents = new LinkedHashMap<>();

  /** Null for the rows, and for a child that is not selected. */
  private final @Nullable Column array;

  /** Whether nothing of this branch or of those below it is selected, or must be checked. */
  private final boolean isIdle;

  private int[] starts = {};

  /** What all the branches of a decoder share. With {@code checksAll}, every field is decoded. */
  record Setting(
      Nesting nesting, CheckedRecords checked, boolean checksAll, boolean isAlwaysChecked) {
    FieldDecoder decoder(List<Field> fields, List<StructMember> selected) {
      return checked.factory.record(
          nesting.root().showing(fields),
          new StructOf(selected),
          checksAll,
          checked.records.mayBeShort());
    }
  }

  /** The branch of the rows, with these columns. */
  Branch(Setting setting, StructOf selected) {
    type = null;
    array = null;
    isIdle = false;
    Nesting nesting = setting.nesting();
    List<StructMember> flat = new ArrayList<>();
    for (StructMember column : selected.members()) {
      nesting
          .parentNamed(column.name())
          .ifPresentOrElse(
              parent -> ownPart(parent, ((StructOf) column.type()).members()).ifPresent(flat::add),
              () -> flat.add(column));
    }
    decoder = setting.decoder(nesting.ofRow(), flat);
    Map<String, StructOf> selectedParents = new HashMap<>();
    selected.members().stream()
        .filter(column -> nesting.parentNamed(column.name()).isPresent())
        .forEach(column -> selectedParents.put(column.name(), (StructOf) column.type()));
    Map<String, Column> structs = new HashMap<>();
    for (RecordType parent : nesting.tree().types()) {
      if (parent.parent() == RecordTree.NO_PARENT && nesting.tree().isParent(parent.index())) {
        StructOf members = selectedParents.getOrDefault(parent.name(), StructOf.of());
        structs.put(parent.name(), new Column(members, arrange(setting, parent, members)));
        parents.put(structs.get(parent.name()), parent);
      }
    }
    selected
        .members()
        .forEach(
            column ->
                columns.add(
                    Objects.requireNonNullElseGet(
                        structs.get(column.name()), () -> member(decoder.column, column.name()))));
  }

  /**
   * The branch of a child type. {@code selected} is its element; null if its array is not selected.
   */
  private Branch(Setting setting, RecordType type, @Nullable StructOf selected) {
    this.type = type;
    StructOf members = Objects.requireNonNullElse(selected, StructOf.of());
    List<Field> fields = new ArrayList<>(setting.nesting().shared());
    List<StructMember> flat =
        new ArrayList<>(
            members.members().stream()
                .filter(
                    member -> fields.stream().anyMatch(field -> field.name().equals(member.name())))
                .toList());
    ownPart(type, members.members()).ifPresent(flat::add);
    // Every record here is of this type, so its condition need not be tested again.
    fields.add(type.path().field().with(null, null));
    decoder = setting.decoder(fields, flat);
    columns.addAll(arrange(setting, type, members));
    array =
        selected == null
            ? null
            : new Column(new ArrayOf(selected), List.of(new Column(selected, columns)));
    isIdle =
        selected == null
            && !setting.checksAll()
            && !setting.isAlwaysChecked()
            && children.isEmpty();
  }

  /** What the selected members of a struct or an element ask of the type's own field. */
  private static Optional<StructMember> ownPart(RecordType type, List<StructMember> selected) {
    if (!Nesting.isSpread(type)) {
      return selected.stream().filter(member -> member.name().equals(type.name())).findFirst();
    }
    StructOf own = (StructOf) type.path().field().type().columnType();
    List<StructMember> members =
        selected.stream().filter(member -> own.has(member.name())).toList();
    return members.isEmpty()
        ? Optional.empty()
        : Optional.of(new StructMember(type.name(), new StructOf(members)));
  }

  /** Makes the branches below a type, and returns the columns of its selected members. */
  private List<Column> arrange(Setting setting, RecordType owner, StructOf selected) {
    Map<String, Column> byName = new HashMap<>();
    for (RecordType child : setting.nesting().tree().childrenOf(owner)) {
      StructOf element =
          selected.members().stream()
              .filter(member -> member.name().equals(child.name()))
              .map(member -> (StructOf) ((ArrayOf) member.type()).element())
              .findFirst()
              .orElse(null);
      Branch branch = new Branch(setting, child, element);
      if (!branch.isIdle) {
        children.add(branch);
      }
      if (branch.array != null) {
        byName.put(child.name(), branch.array);
      }
    }
    ColumnType own = owner.path().field().type().columnType();
    for (StructMember member : selected.members()) {
      boolean isOwn = Nesting.isSpread(owner) && ((StructOf) own).has(member.name());
      byName.computeIfAbsent(
          member.name(),
          name -> member(isOwn ? member(decoder.column, owner.name()) : decoder.column, name));
    }
    return selected.members().stream()
        .map(member -> requireNonNull(byName.get(member.name())))
        .toList();
  }

  private static Column member(Column struct, String name) {
    List<String> names =
        ((StructOf) struct.type()).members().stream().map(StructMember::name).toList();
    return struct.children().get(names.indexOf(name));
  }

  /** This branch and all those below it. */
  Stream<Branch> all() {
    return Stream.concat(Stream.of(this), children.stream().flatMap(Branch::all));
  }

  /** Adds a record, and returns its slot. */
  int add(int row, int parentSlot) {
    if (count == rows.length) {
      rows = Arrays.copyOf(rows, 16 + count + count / 2);
      parentSlots = Arrays.copyOf(parentSlots, rows.length);
    }
    rows[count] = row;
    parentSlots[count] = parentSlot;
    return count++;
  }

  /** Decodes this branch and those below it. Their faults are added to those of their rows. */
  void decode(CheckedRecords checked, Faults ofRows) {
    starts = Words.scratch(starts, count);
    for (int slot = 0; slot < count; slot++) {
      starts[slot] = checked.records.starts()[rows[slot]];
    }
    decoder.decode(Slots.of(checked.records).elements(starts, count, rows), 0);
    for (int slot = decoder.faults.next(0); slot >= 0; slot = decoder.faults.next(slot + 1)) {
      ofRows.add(rows[slot], decoder.faults, slot);
    }
    parents.forEach((struct, parent) -> markOthers(struct, parent, requireNonNull(checked.carry)));
    for (Branch child : children) {
      child.decode(checked, ofRows);
      child.fillArray(count);
    }
  }

  /** Makes a parent's struct null in the rows of other types. */
  private void markOthers(Column struct, RecordType parent, Carry carry) {
    struct.reset(count);
    for (int slot = 0; slot < count; slot++) {
      if (!carry.kindOf(rows[slot]).holds(parent.index())) {
        struct.setNull(slot);
      }
    }
  }

  private void fillArray(int parentCount) {
    if (array == null) {
      return;
    }
    array.reset(parentCount);
    array.children().get(0).reset(count);
    int element = 0;
    for (int parent = 0; parent < parentCount; parent++) {
      array.starts[parent] = element;
      while (element < count && parentSlots[element] == parent) {
        element++;
      }
      array.ends[parent] = element;
    }
  }

  /** Where a record stands in its parent's array. */
  int indexOf(int slot) {
    int first = slot;
    while (first > 0 && parentSlots[first - 1] == parentSlots[slot]) {
      first--;
    }
    return slot - first;
  }
}
