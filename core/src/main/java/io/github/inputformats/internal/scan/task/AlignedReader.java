package io.github.inputformats.internal.scan.task;

import io.github.inputformats.error.CorruptFileException;
import io.github.inputformats.internal.io.read.Storage;
import io.github.inputformats.internal.scan.BlockReader;
import io.github.inputformats.internal.scan.Framing;
import io.github.inputformats.internal.scan.RecordBlock;
import io.github.inputformats.internal.scan.TreeFinder;
import io.github.inputformats.internal.scan.TreeFinder.Standing;
import io.github.inputformats.internal.scan.slice.FileSlice;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Reads a slice whose borders are moved forward, each to the next record at which a task can start.
 * So no row needs a parent from an earlier slice.
 */
final class AlignedReader implements BlockReader {
  private final Framing framing;
  private final TreeFinder finder;
  private final Storage storage;
  private final @Nullable RecordBlock firstOfFile;
  private final FileEnds ends;
  private final boolean needsEveryRecord;
  private final RecordBlock found = new RecordBlock();
  private FileSlice slice;
  private BlockReader reader;

  /** Whether the record at which this task starts has been found. */
  private boolean begun;

  private boolean pastOwnSlice;
  private boolean done;

  /** Damage in the last block. It is thrown once the records before it have been given. */
  private @Nullable CorruptFileException damage;

  private Standing[] standings = {};

  /** Where the records that were last given start in {@link #found}. */
  private int from;

  AlignedReader(
      Framing framing,
      TreeFinder finder,
      FileSlice slice,
      Storage storage,
      @Nullable RecordBlock firstOfFile)
      throws IOException {
    this.framing = framing;
    this.finder = finder;
    this.slice = slice;
    this.storage = storage;
    this.firstOfFile = firstOfFile;
    begun = slice.startsFile();
    ends = new FileEnds(finder.demands(), begun);
    needsEveryRecord = finder.demands().needsEveryRecord();
    reader = openSlice();
  }

  private BlockReader openSlice() throws IOException {
    found.startSlice(slice);
    // The last tree may run on past the end of a share.
    return framing.open(slice.with(slice.share().withoutEnd()), storage);
  }

  @Override
  public boolean next(RecordBlock block) throws IOException {
    while (!done) {
      if (!reader.next(found)) {
        readOn();
        continue;
      }
      int to = cut();
      if (from < to) {
        block.view(found, from, to);
        block.startFileWith(firstOfFile);
        return true;
      }
    }
    if (damage != null) {
      throw damage;
    }
    return false;
  }

  /**
   * The standing of a record of the block that was last given. This needs {@link
   * #needsEveryRecord}.
   */
  Standing standingOf(int record) {
    return standings[from + record];
  }

  long memoryOf(int record, int bytes) {
    return finder.memoryOf(from + record, bytes);
  }

  /**
   * Finds the records of the new block that are this task's. It sets {@link #from}, and returns
   * their end.
   */
  private int cut() {
    int ownEnd = pastOwnSlice ? 0 : SharedFraming.endOf(slice.share(), found);
    if (!begun || ownEnd < found.count() || needsEveryRecord) {
      standings = finder.standings(found);
    }
    from = begun ? 0 : firstStart(0);
    begun = from < found.count();
    int to = firstStart(ownEnd);
    done = to < found.count() || (!begun && ownEnd < found.count());
    // The next task's first record is checked too, since only this task knows what stands before
    // it.
    for (int record = from;
        needsEveryRecord && record < Math.min(to + 1, found.count());
        record++) {
      damage = ends.follow(found, record, standings[record]);
      if (damage != null) {
        done = true;
        return record;
      }
    }
    return to;
  }

  private int firstStart(int least) {
    int record = least;
    while (record < found.count() && !standings[record].starts()) {
      record++;
    }
    return record;
  }

  /** Opens the next slice as the plan cut it, so that both tasks agree on its records. */
  private void readOn() throws IOException {
    done = !begun || slice.isLast();
    if (!done) {
      reader.close();
      pastOwnSlice = true;
      slice = slice.following();
      reader = openSlice();
    } else if (begun) {
      ends.finish(slice.file());
    }
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
