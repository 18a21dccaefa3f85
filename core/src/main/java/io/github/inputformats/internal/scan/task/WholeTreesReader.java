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
  /** A tree is copied as it grows, decoded, and copied into a row of Spark's. */
  private static final int MEMORY_PER_BYTE = 6;

  private static final int MEMORY_PER_RECORD = 96;
  private static final int MEMORY_PER_VALUE = 32;

  private final AlignedReader reader;
  private final TreeFinder.Demands demands;
  private final RecordBlock found = new RecordBlock();
  private final RecordCopies held;

  /**
   * Where the tree that the last block left unfinished starts in {@link #found}; -1 if it is held.
   */
  private int unfinished = -1;

  private boolean done;

  /** The latest tree's offset, and its size so far. */
  private long treeOffset;

  private long treeBytes;
  private long treeRecords;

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

  /** Takes a new block's records, up to its last tree if any other has ended. */
  private void take() {
    int lastStart = -1;
    int spans = found.spans();
    for (int record = 0; record < found.count(); record++) {
      if (reader.standingOf(record).starts() || treeRecords == 0) {
        requireMemory();
        lastStart = record;
        treeOffset = found.offset(record);
        treeBytes = 0;
        treeRecords = 0;
      }
      treeBytes += found.ends()[(record + 1) * spans - 1] - found.starts()[record * spans];
      treeRecords++;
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
    } else if (Heap.allows(memory())) {
      // A tree too large for the heap is only measured, to say which limit it passes.
      held.add(found, 0, found.count());
    }
  }

  private long memory() {
    long values = Math.min(treeBytes, treeRecords * demands.mostValues());
    return MEMORY_PER_BYTE * treeBytes
        + MEMORY_PER_RECORD * treeRecords
        + MEMORY_PER_VALUE * values;
  }

  private void requireMemory() {
    if (!Heap.allows(memory())) {
      Heap.require(
          memory(),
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
