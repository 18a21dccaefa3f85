package io.github.inputformats.internal.layout.decode;

import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.layout.RecordKind;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.RecordSchema.Reading;
import io.github.inputformats.internal.layout.RecordTree;
import io.github.inputformats.internal.layout.RecordTree.RecordType;
import io.github.inputformats.internal.layout.decode.locate.RecordKinds;
import io.github.inputformats.internal.layout.decode.slot.PreparedRecords;
import io.github.inputformats.internal.scan.RecordBlock;
import io.github.inputformats.internal.scan.TreeFinder;
import java.util.Arrays;

/** Finds where records stand, by the conditions of a layout's record types. */
final class LayoutTreeFinder implements TreeFinder {
  private final RecordKinds kinds;
  private final PreparedRecords records;
  private final Demands demands;

  /** Whether a record of no type in the tree may have a parent. */
  private final boolean carries;

  private Standing[] standings = {};

  LayoutTreeFinder(RecordSchema schema, RecordTree tree, Reading reading, PreparedRecords records) {
    this.records = records;
    Layout layout = schema.layout();
    kinds = new RecordKinds(layout, tree, reading);
    carries = tree.types().stream().anyMatch(RecordType::adoptsOthers);
    demands =
        new Demands(
            tree.first().map(RecordType::name).orElse(null),
            tree.last().map(RecordType::name).orElse(null),
            layout.prefixBytes(),
            schema.mostTreeBytes(),
            layout.mostValuesHeld());
  }

  @Override
  public Demands demands() {
    return demands;
  }

  @Override
  public Standing[] standings(RecordBlock block) {
    records.load(block);
    standings = standings.length < block.count() ? new Standing[block.count()] : standings;
    if (records.count() < block.count()) {
      Arrays.fill(standings, Standing.BLANK);
    }
    for (int row = 0; row < records.count(); row++) {
      standings[records.recordOf(row)] = standingOf(kinds.of(records, row));
    }
    return standings;
  }

  private Standing standingOf(RecordKind kind) {
    if (kind.isFirst() || kind.isLast()) {
      return kind.isFirst() ? Standing.FIRST : Standing.LAST;
    }
    boolean starts =
        kind.types().isEmpty()
            ? kind.isUnknown() || !carries
            : kind.types().get(0).parent() == RecordTree.NO_PARENT;
    return starts ? Standing.START : Standing.INSIDE;
  }
}
