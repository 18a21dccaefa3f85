package io.github.inputformats.internal.layout.decode;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.layout.Nesting;
import io.github.inputformats.internal.layout.OpenParent;
import io.github.inputformats.internal.layout.RecordKind;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.RecordSchema.Mode;
import io.github.inputformats.internal.layout.RecordSchema.Reading;
import io.github.inputformats.internal.layout.RecordTree;
import io.github.inputformats.internal.layout.RecordTree.RecordType;
import io.github.inputformats.internal.layout.decode.ErrorsColumn.ErrorItem;
import io.github.inputformats.internal.layout.decode.slot.BadValue;
import io.github.inputformats.internal.layout.decode.slot.Faults;
import io.github.inputformats.internal.layout.decode.slot.PreparedRecords;
import io.github.inputformats.internal.layout.decode.struct.Carry;
import io.github.inputformats.internal.scan.BlockDecoder;
import io.github.inputformats.internal.scan.RecordBlock;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Decodes blocks of whole trees under {@code nest}. A tree is one row, and the mode takes it as one
 * record.
 */
final class NestedDecoder implements BlockDecoder {
  /** The slot of a record that has no place in its row, for lack of a parent. */
  private static final int UNPLACED = -1;

  private final Mode mode;
  private final CheckedRecords checked;
  private final PreparedRecords records;
  private final RecordTree tree;
  private final Carry carry;
  private final FaultReports reports;
  private final Branch trees;
  private final List<Branch> branches;

  /** By the index of a child type; null if nothing of it is decoded. */
  private final @Nullable Branch[] branchOfType;

  private final List<Column> columns;
  private final @Nullable Column corrupt;
  private final @Nullable ErrorsColumn errors;

  /** The faults of each prepared row. */
  private final Faults faults = new Faults();

  /** The rows of the trees that are left out. */
  private final BitSet dropped = new BitSet();

  /** For each prepared row, its slot in its branch. */
  private int[] slots = {};

  /** Whether the latest row is a parent, or a run of records that have no place. */
  private boolean takesStrays;

  private int badTrees;

  NestedDecoder(RecordSchema schema, StructOf selected, Reading reading, PreparedRecords records) {
    this.records = records;
    mode = schema.mode();
    tree = schema.tree();
    checked = new CheckedRecords(schema, tree, reading, records, true);
    carry = requireNonNull(checked.carry);
    reports = new FaultReports(schema, reading, checked);
    AddedColumns added = new AddedColumns(schema, selected);
    corrupt = added.corrupt;
    errors = added.errors;
    trees =
        new Branch(
            new Branch.Setting(
                new Nesting(schema.layout().root(), tree),
                checked,
                added.checksAll,
                schema.layout().root().isAlwaysChecked()),
            added.own);
    branches = trees.all().toList();
    branchOfType = new Branch[tree.types().size()];
    branches.stream()
        .skip(1)
        .forEach(branch -> branchOfType[requireNonNull(branch.type).index()] = branch);
    columns = added.among(trees.columns);
    records.listsFaults = errors != null;
  }

  @Override
  public List<Column> columns() {
    return columns;
  }

  @Override
  public int decode(RecordBlock given) {
    RecordBlock block = checked.lay(given);
    dropped.clear();
    decodeTrees();
    badTrees =
        faults.isEmpty() ? 0 : (int) IntStream.range(0, trees.count).filter(this::isBad).count();
    if (badTrees > 0 && mode == Mode.FAILFAST) {
      throw reports.error(block, faults.next(0), faults, faults.next(0));
    }
    if (badTrees > 0 && mode == Mode.DROPMALFORMED) {
      IntStream.range(0, trees.count)
          .filter(this::isBad)
          .forEach(tree -> dropped.set(trees.rows[tree], endOf(tree)));
      decodeTrees();
    }
    if (corrupt != null) {
      showCorrupt(corrupt, block);
    }
    if (errors != null) {
      errors.fill(trees.count, tree -> isBad(tree) ? errorsOf(tree, block) : List.of());
    }
    return trees.count;
  }

  private void decodeTrees() {
    branches.forEach(branch -> branch.count = 0);
    takesStrays = false;
    slots = Words.scratch(slots, records.count());
    for (int row = dropped.nextClearBit(0);
        row < records.count();
        row = dropped.nextClearBit(row + 1)) {
      slots[row] = place(row);
    }
    faults.reset(records.listsFaults);
    faults.addAll(records.faults);
    trees.decode(checked, faults);
  }

  /** Adds a record to its branch, and returns its slot there. */
  private int place(int row) {
    RecordKind kind = carry.kindOf(row);
    if (kind.isLeaf()) {
      return placeAsChild(row, kind.uppermost(), kind.leafUnder());
    }
    List<RecordType> types = kind.types();
    RecordType type = types.isEmpty() ? null : types.get(types.size() - 1);
    if (type == null || type.parent() == RecordTree.NO_PARENT) {
      return kind.isUnknown() ? placeStray(row) : placeAsRow(row, types);
    }
    if (types.size() > 1) {
      records.reject(
          row,
          records.starts()[row],
          0,
          "are a record of both %s and %s. Under nest, each top-level field with a when is a record type, and a child has only one. Put one inside the other's struct"
              .formatted(types.get(0).name(), type.name()));
      return placeStray(row);
    }
    return placeAsChild(row, type.index(), type.parent());
  }

  private int placeAsChild(int row, int type, int parentType) {
    OpenParent parent = OpenParent.find(carry.openAt(row), parentType);
    if (parent == null || slots[parent.record()] == UNPLACED) {
      return placeStray(row);
    }
    Branch branch = branchOfType[type];
    return branch == null ? 0 : branch.add(row, slots[parent.record()]);
  }

  private int placeAsRow(int row, List<RecordType> types) {
    takesStrays = false;
    for (int i = 0; i < types.size(); i++) {
      takesStrays |= tree.isParent(types.get(i).index());
    }
    return trees.add(row, 0);
  }

  /**
   * A record with no type or no parent may belong to the tree before it, and so makes that tree
   * bad.
   */
  private int placeStray(int row) {
    if (carry.kindOf(row).isUnknown() && !records.faults.has(row)) {
      records.reject(row, records.starts()[row], 0, "are a record that ends before its type");
    }
    if (!takesStrays) {
      trees.add(row, 0);
      takesStrays = true;
    }
    return UNPLACED;
  }

  /** The prepared row after a tree's last. */
  private int endOf(int tree) {
    return tree + 1 < trees.count ? trees.rows[tree + 1] : records.count();
  }

  private boolean isBad(int tree) {
    return badRowsOf(tree).findAny().isPresent();
  }

  private IntStream badRowsOf(int tree) {
    int end = endOf(tree);
    return faults.isEmpty()
        ? IntStream.empty()
        : IntStream.range(trees.rows[tree], end).filter(faults::has);
  }

  /** Shows the records of each bad tree, one after the other. */
  private void showCorrupt(Column column, RecordBlock block) {
    column.reset(trees.count);
    int used = 0;
    for (int tree = 0; tree < trees.count; tree++) {
      column.starts[tree] = used;
      boolean isBad = badTrees > 0 && isBad(tree);
      for (int row = trees.rows[tree]; isBad && row < endOf(tree); row++) {
        int start = records.rawStart(block, row);
        int length = block.ends()[(records.recordOf(row) + 1) * block.spans() - 1] - start;
        System.arraycopy(block.bytes(), start, column.buffer((long) used + length), used, length);
        used += length;
      }
      column.ends[tree] = used;
      if (!isBad) {
        column.setNull(tree);
      }
    }
    column.bytes = column.buffer(used);
  }

  private List<ErrorItem> errorsOf(int tree, RecordBlock block) {
    return badRowsOf(tree)
        .limit(BadValue.MOST)
        .boxed()
        .flatMap(
            row ->
                reports.list(block, row, faults.list(row)).stream().map(item -> nested(item, row)))
        .limit(BadValue.MOST)
        .toList();
  }

  /** An item whose field is named as in the nested row, such as {@code ACCOUNT.PAY[2].AMOUNT}. */
  private ErrorItem nested(ErrorItem item, int row) {
    String field = item.field();
    List<RecordType> types = carry.kindOf(row).types();
    if (field == null || types.size() != 1 || slots[row] == UNPLACED) {
      return item;
    }
    RecordType type = types.get(0);
    boolean isOwn =
        (field + ".").startsWith(type.name() + ".") || field.startsWith(type.name() + "[");
    if (type.parent() == RecordTree.NO_PARENT && !(isOwn && tree.isParent(type.index()))) {
      return item;
    }
    String member =
        isOwn && Nesting.isSpread(type) ? field.substring(type.name().length()) : "." + field;
    return new ErrorItem(pathOf(type, row) + member, item.offset(), item.bytes(), item.problem());
  }

  private String pathOf(RecordType type, int row) {
    OpenParent parent = OpenParent.find(carry.openAt(row), type.parent());
    return parent == null
        ? type.name()
        : "%s.%s[%s]"
            .formatted(
                pathOf(parent.type(), parent.record()),
                type.name(),
                requireNonNull(branchOfType[type.index()]).indexOf(slots[row]));
  }

  @Override
  public int recordOf(int row) {
    return records.recordOf(trees.rows[row]);
  }

  @Override
  public int badRecords() {
    return badTrees;
  }
}
