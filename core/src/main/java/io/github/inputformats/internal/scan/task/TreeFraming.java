package io.github.inputformats.internal.scan.task;

import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.io.read.Storage;
import io.github.inputformats.internal.scan.BlockReader;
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
 * @param skipsDamage whether a file is cut short at its damage, in place of an error
 * @param peeking the same framing with small blocks, to read a file's first record
 */
record TreeFraming(Framing inner, Framing peeking, TreeFinder finder, boolean skipsDamage)
    implements Framing {
  @Override
  public BlockReader open(FileSlice slice, Storage storage) throws IOException {
    TreeFinder.Demands demands = finder.demands();
    RecordBlock first =
        demands.first() != null && !slice.startsFile() ? firstRecord(slice.file(), storage) : null;
    AlignedReader aligned = new AlignedReader(inner, finder, slice, storage, first);
    return demands.mostTreeBytes() > 0 ? new WholeTreesReader(aligned, demands) : aligned;
  }

  /** Null if the file has no record. */
  private @Nullable RecordBlock firstRecord(SourceFile file, Storage storage) throws IOException {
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
    return own(inner.outline(file));
  }

  @Override
  public FileOutline inspect(SourceFile file, Storage storage) {
    return own(inner.inspect(file, storage));
  }

  /**
   * A later task cannot see that a second file was joined on, and would give its rows the first
   * one's header.
   */
  private FileOutline own(FileOutline ofRecords) {
    return skipsDamage && finder.demands().first() != null
        ? FileOutline.WHOLE
        : ofRecords.uncounted(Reach.ALL);
  }
}
