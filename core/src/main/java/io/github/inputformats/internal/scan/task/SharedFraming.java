package io.github.inputformats.internal.scan.task;

import io.github.inputformats.error.CorruptFileException;
import io.github.inputformats.internal.io.Cancellation;
import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.io.read.Storage;
import io.github.inputformats.internal.scan.BlockReader;
import io.github.inputformats.internal.scan.Framing;
import io.github.inputformats.internal.scan.RecordBlock;
import io.github.inputformats.internal.scan.slice.FileOutline;
import io.github.inputformats.internal.scan.slice.FileSlice;
import io.github.inputformats.internal.scan.slice.LineNumbers;
import io.github.inputformats.internal.scan.slice.Share;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Wraps a framing so that it gives only a slice's {@link Share}. Finding records costs far less
 * than decoding and using them, so several tasks can gain by each reading from the file's start.
 *
 * @param skipsDamage whether a file is cut short at its damage, in place of an error
 */
record SharedFraming(Framing inner, boolean skipsDamage) implements Framing {
  @Override
  public BlockReader open(FileSlice slice, Storage storage) throws IOException {
    return slice.share().isAll() ? inner.open(slice, storage) : new ShareReader(slice, storage);
  }

  /** The index of a block's first record past a share; the block's count if it has none. */
  static int endOf(Share share, RecordBlock block) {
    return firstFrom(block, share, share.to());
  }

  private static int firstFrom(RecordBlock block, Share share, long bound) {
    return share.isCounted()
        ? (int) Math.max(0, Math.min(block.count(), bound - block.firstIndex()))
        : firstFromOffset(block, bound);
  }

  private static int firstFromOffset(RecordBlock block, long offset) {
    int record = block.count() > 0 && block.offset(block.count() - 1) < offset ? block.count() : 0;
    while (record < block.count() && block.offset(record) < offset) {
      record++;
    }
    return record;
  }

  @Override
  public FileOutline outline(SourceFile file) {
    return inner.outline(file);
  }

  @Override
  public FileOutline inspect(SourceFile file, Storage storage) {
    return inner.inspect(file, storage);
  }

  private final class ShareReader implements BlockReader {
    private final FileSlice slice;
    private final Share share;
    private final Storage storage;
    private final RecordBlock found = new RecordBlock();
    private @Nullable BlockReader reader;
    private boolean hasReachedShare;
    private boolean done;

    ShareReader(FileSlice slice, Storage storage) {
      this.slice = slice;
      this.storage = storage;
      share = slice.share();
      hasReachedShare = share.from() == 0;
      found.startSlice(slice);
    }

    @Override
    public boolean next(RecordBlock block) throws IOException {
      while (!done && find()) {
        int from = hasReachedShare ? 0 : firstFrom(found, share, share.from());
        int to = endOf(share, found);
        hasReachedShare |= from < found.count();
        done = share.isCounted() ? found.firstIndex() + to >= share.to() : to < found.count();
        if (from < to) {
          block.view(found, from, to);
          return true;
        }
      }
      if (!done && share.isCounted() && share.hasEnd()) {
        throw LineNumbers.outdated(slice.file());
      }
      return false;
    }

    private boolean find() throws IOException {
      Cancellation.check();
      try {
        reader = reader == null ? inner.open(slice, storage) : reader;
        return reader.next(found);
      } catch (CorruptFileException e) {
        // Skipped damage is logged and counted once, by the task in whose share it lies. The plan
        // makes no counted share past the damage, so there no later task would report it.
        if (skipsDamage && !hasReachedShare && !share.isCounted()) {
          storage.refuseIfChanged(slice.file());
          return false;
        }
        throw e;
      }
    }

    @Override
    public void close() throws IOException {
      if (reader != null) {
        reader.close();
      }
    }
  }
}
