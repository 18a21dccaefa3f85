package io.github.inputformats.internal.layout.decode.locate;

import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.layout.RecordKind;
import io.github.inputformats.internal.layout.RecordSchema.Reading;
import io.github.inputformats.internal.layout.RecordTree;
import io.github.inputformats.internal.layout.RecordTree.RecordType;
import io.github.inputformats.internal.layout.decode.slot.PreparedRecords;
import io.github.inputformats.internal.layout.decode.slot.Slots;
import io.github.inputformats.internal.layout.field.Field;
import io.github.inputformats.internal.layout.field.FieldPath;
import io.github.inputformats.internal.layout.field.Reference;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells which types of a tree a record is. It serves readers and writers. */
public final class RecordKinds {
  private final RecordTree tree;
  private final FieldLocator locator;
  private final RecordCursor cursor;

  /** For each type, the structs around it from the record on, and then the type itself. */
  private final PlannedField[][] steps;

  /** Null if what the conditions test may move. */
  private final @Nullable SubjectCache<RecordKind> known;

  public RecordKinds(Layout layout, RecordTree tree, Reading reading) {
    this.tree = tree;
    locator = new FieldLocator(layout, reading);
    cursor = locator.cursor;
    steps = new PlannedField[tree.types().size()][];
    List<Reference> subjects = new ArrayList<>();
    for (RecordType type : tree.types()) {
      List<PlannedField> own = new ArrayList<>(List.of(locator.root));
      type.path().steps().forEach(step -> own.add(own.get(own.size() - 1).member(step.name())));
      steps[type.index()] = own.toArray(PlannedField[]::new);
      SubjectCache.subjectsOf(type.path().field())
          .forEach(subject -> subjects.add(fromRecord(subject, type.path())));
    }
    known =
        SubjectCache.canKeep(subjects)
            ? new SubjectCache<>(subjects, at -> tested((int) at.startOfStruct(0)))
            : null;
  }

  /**
   * A tested field with its offset counted in the record. Its anchor only says whether it may move.
   */
  private static Reference fromRecord(Reference subject, FieldPath type) {
    Field field = subject.field();
    List<Field> around = type.steps().subList(0, subject.depth());
    return new Reference(
        0,
        new Field(
            field.name(),
            field.offset() + around.stream().mapToInt(Field::offset).sum(),
            field.type(),
            field.anchor() + around.stream().mapToInt(Field::anchor).sum(),
            0));
  }

  /** The kind of a prepared row. If a condition tests a bad value, the row gets that fault. */
  public RecordKind of(PreparedRecords records, int row) {
    int start = records.starts()[row];
    if (start == Slots.ABSENT) {
      return RecordKind.UNKNOWN;
    }
    cursor.lay(records, records.limit(row));
    RecordKind kind = at(start);
    if (cursor.hasBadSubject()) {
      cursor.reportBadSubject(records.faults, row);
    }
    return kind;
  }

  /** The kind of a record that starts these bytes. */
  public RecordKind of(byte[] record, int size) {
    cursor.lay(record, size);
    return at(0);
  }

  private RecordKind at(int start) {
    cursor.takeBadSubject();
    cursor.enter(0, 1, start);
    RecordKind kind = known == null ? null : known.get(cursor);
    return kind == null ? tested(start) : kind;
  }

  private RecordKind tested(int start) {
    cursor.ranOut = false;
    List<RecordType> held = new ArrayList<>();
    PlannedField entered = null;
    for (int type = 0; type < steps.length; type++) {
      PlannedField[] own = steps[type];
      PlannedField struct = own[own.length - 2];
      if (struct != entered) {
        enter(own, start);
        entered = struct;
      }
      if (cursor.holds(own[own.length - 1])) {
        held.add(tree.types().get(type));
      }
    }
    if (held.isEmpty()) {
      return cursor.hasBadSubject() || cursor.ranOut ? RecordKind.UNKNOWN : RecordKind.NONE;
    }
    held.sort(Comparator.comparingInt(type -> tree.depthOf(type.index())));
    return RecordKind.of(List.copyOf(held), tree);
  }

  /**
   * Moves the cursor into the structs around a type. They are measured only if a subject may move.
   */
  private void enter(PlannedField[] own, int start) {
    long at = start;
    for (int depth = 0; depth < own.length - 1; depth++) {
      PlannedField struct = own[depth];
      if (known == null) {
        locator.measure(struct, at);
      } else {
        cursor.enter(struct, at);
      }
      long[] anchors = cursor.anchorsOf(struct);
      PlannedField next = own[depth + 1];
      at =
          anchors[next.field.anchor()] == FieldLocator.UNKNOWN
              ? FieldLocator.FAR
              : next.start(anchors);
    }
  }
}
