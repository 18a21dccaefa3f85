package io.github.inputformats.internal.scan.task;

import io.github.inputformats.internal.message.Heap;
import io.github.inputformats.internal.message.Messages;
import io.github.inputformats.internal.scan.BlockReader;
import io.github.inputformats.internal.scan.RecordBlock;
import io.github.inputformats.internal.scan.RecordCopies;
import io.github.inputformats.internal.scan.TreeFinder;
import java.io.IOException;

/** Gives blocks that hold only whole trees, each a parent with all the records under it. */
final class WholeTreesReader implements BlockReader {
  private final AlignedReader reader;
  private final TreeFinder.Demands demands;
  private final RecordBlock found = new RecordBlock();
  private final RecordCopies held;

  /** Where the next tree starts in {@link #found}, if it has yet to be copied; else -1. */
  private int unfinished = -1;

  private boolean done;

  /** The latest tree's offset, and its size so far. */
  private long treeOffset;

  private long treeBytes;
  private long treeMemory;

  WholeTreesReader(AlignedReader reader, TreeFinder.Demands demands) {
    this.reader = reader;
    this.demands = demands;
    held = new RecordCopies(demands.prefixBytes());
  }

  @Override
  public boolean next(RecordBlock block) throws IOException {
    held.clear();
    if (unfinished >= 0) {
      held.add(found, unfinished, found.count());
      unfinished = -1;
    }
    while (!done && unfinished < 0) {
      done = !reader.next(found);
      if (done) {
        requireMemory();
      } else {
        take();
      }
    }
    if (held.count() == 0) {
      return false;
    }
    block.view(found, 0, 0);
    block.startFileWith(found.firstOfFile());
    held.showIn(block);
    return true;
  }

  /** Copies a new block's records. If a tree ends in it, the last tree waits for the next call. */
  private void take() {
    int lastStart = -1;
    int spans = found.spans();
    for (int record = 0; record < found.count(); record++) {
      if (reader.standingOf(record).starts() || treeMemory == 0) {
        requireMemory();
        lastStart = record;
        treeOffset = found.offset(record);
        treeBytes = 0;
        treeMemory = 0;
      }
      int bytes = found.ends()[(record + 1) * spans - 1] - found.starts()[record * spans];
      treeBytes += bytes;
      treeMemory += reader.memoryOf(record, bytes);
      if (treeBytes > demands.mostTreeBytes()) {
        throw Messages.overRecordLimit(
            found.path(),
            "under nest, the tree of records at offset " + treeOffset,
            demands.mostTreeBytes());
      }
    }
    if (lastStart >= 0 && held.count() + lastStart > 0) {
      held.add(found, 0, lastStart);
      unfinished = lastStart;
    } else if (Heap.allows(treeMemory)) {
      // A tree too large for the heap is only measured, and is refused when it ends or passes the
      // limit.
      held.add(found, 0, found.count());
    }
  }

  private void requireMemory() {
    if (!Heap.allows(treeMemory)) {
      Heap.require(
          treeMemory,
          () ->
              "%s: the tree of records at offset %s is within maxRecordBytes, but nesting it"
                  .formatted(found.path(), treeOffset),
          "read the file without nest");
    }
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
