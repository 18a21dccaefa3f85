package io.github.inputformats.internal.layout.decode.struct;

import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.layout.OpenParent;
import io.github.inputformats.internal.layout.RecordKind;
import io.github.inputformats.internal.layout.RecordSchema.Reading;
import io.github.inputformats.internal.layout.RecordTree;
import io.github.inputformats.internal.layout.RecordTree.RecordType;
import io.github.inputformats.internal.layout.decode.locate.RecordKinds;
import io.github.inputformats.internal.layout.decode.slot.Faults;
import io.github.inputformats.internal.layout.decode.slot.PreparedRecords;
import io.github.inputformats.internal.layout.decode.slot.Slots;
import io.github.inputformats.internal.layout.field.Group;
import io.github.inputformats.internal.scan.RecordBlock;
import io.github.inputformats.internal.scan.RecordCopies;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds each row's parents. One from an earlier block is kept, and is appended to each later block
 * as a hidden row that can be decoded but is not output.
 */
public final class Carry {
  static final int NONE = -1;

  final Group root;
  private final RecordTree tree;
  private final Map<String, RecordType> carried = new HashMap<>();
  private final PreparedRecords records;
  private final RecordKinds kinds;
  private final int prefixBytes;

  /**
   * The block with its hidden records: the file's first, and then the open parents, outermost
   * first.
   */
  private final RecordBlock extended = new RecordBlock();

  private final RecordCopies ofExtended;
  private final RecordBlock keptBlock = new RecordBlock();
  private final RecordCopies kept;

  /** The parents that the last block left open, outermost first. */
  private final List<OpenParent> keptParents = new ArrayList<>();

  private boolean keepsFirst;
  private int slice = -1;
  private RecordBlock block = extended;

  /** The row of the file's first record. */
  private int firstRow;

  private RecordKind[] kindOfRow = {};

  /** For each row, the parents that are open just after it. */
  private @Nullable OpenParent[] openAt = {};

  public Carry(Layout layout, RecordTree tree, Reading reading, PreparedRecords records) {
    this.tree = tree;
    this.records = records;
    root = layout.root();
    tree.carried().forEach(type -> carried.put(type.name(), type));
    prefixBytes = layout.prefixBytes();
    kinds = new RecordKinds(layout, tree, reading);
    ofExtended = new RecordCopies(prefixBytes);
    kept = new RecordCopies(prefixBytes);
  }

  /** The carried type of this dotted name; null if there is none. */
  @Nullable RecordType carried(String name) {
    return carried.get(name);
  }

  /** Returns the block with the kept records appended. Its own records keep their numbers. */
  public RecordBlock extend(RecordBlock given) {
    if (slice != given.sliceNumber()) {
      slice = given.sliceNumber();
      kept.clear();
      keptParents.clear();
      RecordBlock first = given.firstOfFile();
      keepsFirst = first != null;
      if (first != null) {
        kept.add(first, 0, 1);
      }
    }
    block = given;
    if (kept.count() > 0) {
      ofExtended.clear();
      ofExtended.add(given, 0, given.count());
      ofExtended.add(kept.showIn(keptBlock), 0, kept.count());
      extended.view(given, 0, 0);
      block = ofExtended.showIn(extended);
    }
    return block;
  }

  /**
   * Follows the rows of the extended block, once they are laid out, and then hides the kept ones.
   */
  public void follow() {
    int rows = records.count() - kept.count();
    if (rows > openAt.length) {
      openAt = new OpenParent[rows];
      kindOfRow = new RecordKind[rows];
    }
    firstRow = keepsFirst ? rows : NONE;
    OpenParent open = reopen(keepsFirst ? rows + 1 : rows);
    for (int row = 0; row < rows; row++) {
      RecordKind kind = kinds.of(records, row);
      firstRow = kind.isFirst() && firstRow == NONE ? row : firstRow;
      open = OpenParent.after(open, kind, row, tree);
      rejectIfOrphan(row, kind, open);
      kindOfRow[row] = kind;
      openAt[row] = open;
    }
    for (int row = 0; row < rows && !records.faults.isEmpty(); row++) {
      inheritFaults(row);
    }
    records.hideLast(kept.count());
    keepOpen(tree.nests() ? null : open);
  }

  /** The kept parents, as the hidden rows from this one on. */
  private @Nullable OpenParent reopen(int firstHidden) {
    OpenParent open = null;
    int row = firstHidden;
    for (OpenParent parent : keptParents) {
      if (parent.isOrphan()) {
        rejectOrphan(row, parent.type());
      }
      open = new OpenParent(parent.type(), row++, parent.isOrphan(), open);
    }
    return open;
  }

  private void rejectIfOrphan(int row, RecordKind kind, @Nullable OpenParent open) {
    RecordType orphan = OpenParent.orphanIn(open, kind);
    // Under nest, a child of two types is refused for that.
    if (orphan != null && !(tree.nests() && kind.types().size() > 1)) {
      rejectOrphan(row, orphan);
    }
  }

  private void rejectOrphan(int row, RecordType type) {
    records.faults.add(
        row,
        new Faults.Site(type.name(), 0),
        records.starts()[row],
        "are a record with no parent: no record of the type %s is open before it"
            .formatted(tree.types().get(type.parent()).name()),
        "." + type.name(),
        null);
  }

  /** A row is bad if a record whose values it carries is bad as a whole. */
  private void inheritFaults(int row) {
    for (OpenParent open = openAt[row]; open != null; open = open.outer()) {
      if (open.type().isCarried()) {
        inheritFaults(row, open.record());
      }
    }
    inheritFaults(row, firstRow);
  }

  private void inheritFaults(int row, int parent) {
    if (parent != NONE && parent != row && records.faults.has(parent)) {
      records.faults.addInherited(row, parent);
    }
  }

  private void keepOpen(@Nullable OpenParent top) {
    keptParents.clear();
    for (OpenParent open = top; open != null; open = open.outer()) {
      keptParents.add(0, open);
    }
    kept.clear();
    keepsFirst = firstRow != NONE;
    if (keepsFirst) {
      keep(firstRow);
    }
    keptParents.forEach(parent -> keep(parent.record()));
  }

  private void keep(int row) {
    kept.add(block, records.recordOf(row), records.recordOf(row) + 1);
  }

  public RecordKind kindOf(int row) {
    return kindOfRow[row];
  }

  public @Nullable OpenParent openAt(int row) {
    return openAt[row];
  }

  /** The row from which another takes the value of a carried type, or {@link #NONE}. */
  int sourceOf(RecordType type, int row) {
    if (type.isFirst()) {
      return firstRow;
    }
    OpenParent open = OpenParent.find(openAt[row], type.index());
    return open == null ? NONE : open.record();
  }

  /** The row whose bytes hold a position read for {@code row}: that row, or one of its parents. */
  public int rowAt(int position, int row) {
    int[] starts = records.starts();
    if (position < 0) {
      // The record is bad as a whole, and has no start to compare.
      return row;
    }
    IntStream parents =
        Stream.iterate(openAt[row], Objects::nonNull, OpenParent::outer)
            .mapToInt(OpenParent::record);
    return IntStream.concat(IntStream.of(row, firstRow), parents)
        .filter(
            source ->
                source != NONE
                    && starts[source] != Slots.ABSENT
                    && starts[source] <= position + prefixBytes)
        .reduce((one, other) -> starts[other] > starts[one] ? other : one)
        .orElse(row);
  }
}
