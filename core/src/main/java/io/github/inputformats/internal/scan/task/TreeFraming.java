package io.github.inputformats.internal.scan.task;

import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.io.read.Storage;
import io.github.inputformats.internal.scan.BlockReader;
import io.github.inputformats.internal.scan.Decoding;
import io.github.inputformats.internal.scan.Framing;
import io.github.inputformats.internal.scan.RecordBlock;
import io.github.inputformats.internal.scan.RecordCopies;
import io.github.inputformats.internal.scan.TreeFinder;
import io.github.inputformats.internal.scan.TreeFinder.Standing;
import io.github.inputformats.internal.scan.slice.FileOutline;
import io.github.inputformats.internal.scan.slice.FileSlice;
import io.github.inputformats.internal.scan.slice.Reach;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Wraps a framing for a tree of record types, so that each task has all that its rows need.
 *
 * @param peeking the same framing with small blocks, to read a file's first record
 */
record TreeFraming(Framing inner, Framing peeking, Decoding decoding) implements Framing {
  @Override
  public BlockReader open(FileSlice slice, Storage storage) throws IOException {
    TreeFinder finder = decoding.treeFinder().orElseThrow();
    TreeFinder.Demands demands = finder.demands();
    RecordBlock first =
        demands.first() != null && slice.start() > 0
            ? firstRecord(slice.file(), storage, finder)
            : null;
    AlignedReader aligned = new AlignedReader(inner, finder, slice, storage, first);
    return demands.mostTreeBytes() > 0 ? new WholeTreesReader(aligned, demands) : aligned;
  }

  /** Null if the file has no record. */
  private @Nullable RecordBlock firstRecord(SourceFile file, Storage storage, TreeFinder finder)
      throws IOException {
    RecordBlock block = new RecordBlock();
    block.startSlice(FileSlice.whole(file));
    try (BlockReader reader = peeking.open(block.slice(), storage)) {
      while (reader.next(block)) {
        Standing[] standings = finder.standings(block);
        for (int record = 0; record < block.count(); record++) {
          if (standings[record] == Standing.FIRST) {
            RecordCopies copy = new RecordCopies(finder.demands().prefixBytes());
            copy.add(block, record, record + 1);
            return copy.showIn(block);
          }
          if (standings[record] != Standing.BLANK) {
            throw FileEnds.lacksFirst(block, record, finder.demands());
          }
        }
      }
    }
    return null;
  }

  @Override
  public FileOutline outline(SourceFile file) {
    return inner.outline(file).uncounted(Reach.ALL);
  }

  @Override
  public FileOutline inspect(SourceFile file, Storage storage) {
    return inner.inspect(file, storage).uncounted(Reach.ALL);
  }
}
