package io.github.inputformats.internal.layout.decode;

import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.layout.Nesting;
import io.github.inputformats.internal.layout.RecordKind;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.RecordSchema.Reading;
import io.github.inputformats.internal.layout.RecordTree;
import io.github.inputformats.internal.layout.RecordTree.RecordType;
import io.github.inputformats.internal.layout.decode.locate.RecordKinds;
import io.github.inputformats.internal.layout.decode.slot.PreparedRecords;
import io.github.inputformats.internal.layout.field.Field;
import io.github.inputformats.internal.scan.RecordBlock;
import io.github.inputformats.internal.scan.TreeFinder;
import io.github.inputformats.internal.scan.TreeFinder.Standing;
import java.util.Arrays;
import java.util.List;

/** Finds where records stand, by the conditions of a layout's record types. */
final class LayoutTreeFinder implements TreeFinder {
  /** A tree is copied as it grows, decoded, and copied into a row of Spark's. */
  private static final int MEMORY_PER_BYTE = 6;

  private static final int MEMORY_PER_RECORD = 96;
  private static final int MEMORY_PER_VALUE = 32;

  private final RecordKinds kinds;
  private final PreparedRecords records;
  private final Demands demands;

  /** Whether a record of no type in the tree may have a parent. */
  private final boolean adoptsOthers;

  /** What a record costs whatever its length: any record, and by its type's index. */
  private final long memoryOfShared;

  private final long[] memoryOfType;
  private final int memoryPerByte;
  private Standing[] standings = {};
  private RecordKind[] kindOfRecord = {};

  LayoutTreeFinder(RecordSchema schema, RecordTree tree, Reading reading, PreparedRecords records) {
    this.records = records;
    Layout layout = schema.layout();
    kinds = new RecordKinds(layout, tree, reading);
    adoptsOthers = tree.types().stream().anyMatch(RecordType::adoptsOthers);
    memoryOfShared =
        MEMORY_PER_RECORD
            + (records.isPadded() ? layout.root().leastWidth() : 0)
            + new Nesting(layout.root(), tree)
                .shared().stream().mapToLong(LayoutTreeFinder::memoryOfValues).sum();
    memoryOfType =
        tree.types().stream().mapToLong(type -> memoryOfValues(type.path().field())).toArray();
    memoryPerByte = MEMORY_PER_BYTE + (layout.root().varies() ? MEMORY_PER_VALUE : 0);
    demands =
        new Demands(
            tree.first().map(RecordType::name).orElse(null),
            tree.last().map(RecordType::name).orElse(null),
            layout.prefixBytes(),
            schema.mostTreeBytes());
  }

  private static long memoryOfValues(Field field) {
    return MEMORY_PER_VALUE * Layout.leastValuesIn(field.type());
  }

  @Override
  public long memoryOf(int record, int bytes) {
    int type =
        standings[record] == Standing.BLANK ? RecordKind.NO_TYPE : kindOfRecord[record].uppermost();
    return (long) memoryPerByte * bytes
        + memoryOfShared
        + (type == RecordKind.NO_TYPE ? 0 : memoryOfType[type]);
  }

  @Override
  public Demands demands() {
    return demands;
  }

  @Override
  public Standing[] standings(RecordBlock block) {
    records.load(block);
    if (standings.length < block.count()) {
      standings = new Standing[block.count()];
      kindOfRecord = new RecordKind[block.count()];
    }
    if (records.count() < block.count()) {
      Arrays.fill(standings, Standing.BLANK);
    }
    for (int row = 0; row < records.count(); row++) {
      int record = records.recordOf(row);
      kindOfRecord[record] = kinds.of(records, row);
      standings[record] = standingOf(kindOfRecord[record]);
    }
    return standings;
  }

  private Standing standingOf(RecordKind kind) {
    if (kind.isLeaf()) {
      return Standing.INSIDE;
    }
    if (kind.isFirst() || kind.isLast()) {
      return kind.isFirst() ? Standing.FIRST : Standing.LAST;
    }
    if (kind.isUnknown()) {
      // It ends every parent. Under nest it also makes their tree bad, and so stays with it.
      return demands.mostTreeBytes() > 0 ? Standing.INSIDE : Standing.START;
    }
    boolean starts = kind.types().isEmpty() ? !adoptsOthers : startsTree(kind.types());
    return starts ? Standing.START : Standing.INSIDE;
  }

  /**
   * A record of several types starts a flat tree if its uppermost does. Under nest none may be a
   * child.
   */
  private boolean startsTree(List<RecordType> types) {
    return types.get(demands.mostTreeBytes() > 0 ? types.size() - 1 : 0).parent()
        == RecordTree.NO_PARENT;
  }
}
