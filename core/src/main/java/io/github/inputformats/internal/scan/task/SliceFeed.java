package io.github.inputformats.internal.scan.task;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.io.Cancellation;
import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.io.archive.Entries;
import io.github.inputformats.internal.io.read.Storage;
import io.github.inputformats.internal.scan.BlockDecoder;
import io.github.inputformats.internal.scan.BlockReader;
import io.github.inputformats.internal.scan.Framing;
import io.github.inputformats.internal.scan.ReadSettings;
import io.github.inputformats.internal.scan.RecordBlock;
import io.github.inputformats.internal.scan.ResolvedFormat;
import io.github.inputformats.internal.scan.slice.FileSlice;
import io.github.inputformats.internal.scan.slice.Share;
import java.io.IOException;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The blocks of several slices in turn. The ignore options apply here, to one file at a time. */
public final class SliceFeed implements Feed<DecodedBlock> {
  private static final Logger LOG = LoggerFactory.getLogger(SliceFeed.class);

  private final Framing framing;
  private final BlockDecoder decoder;
  private final ReadSettings settings;
  private final List<FileSlice> slices;
  private final Storage storage;
  private BiConsumer<InputException, RecordBlock> explainer = (failure, in) -> {};
  private final RecordBlock block = new RecordBlock();
  private @Nullable BlockReader reader;
  private int begun;

  /** How many files were opened, and how many skipped, since the last block. */
  private int openedFiles;

  private int skippedFiles;

  /** Set while an archive is being read. */
  private @Nullable Entries entries;

  /**
   * Whether the last file was skipped. This keeps an archive's damage from being counted twice:
   * once in the entry, and again on moving to the next entry.
   */
  private boolean justSkipped;

  public SliceFeed(
      Framing framing,
      BlockDecoder decoder,
      ReadSettings settings,
      List<FileSlice> slices,
      Configuration conf) {
    this.framing = framing;
    this.decoder = decoder;
    this.settings = settings;
    this.slices = slices;
    storage = Storage.ofTask(conf, settings.fetchAheadBytes());
    try {
      storage.fetchAhead(
          slices.stream()
              .flatMap(slice -> slice.spans(settings.outline(framing, slice.file()).reach()))
              .toList());
    } catch (RuntimeException e) {
      storage.close();
      throw e;
    }
  }

  /** Has a format add the likely cause to each error. */
  SliceFeed explainedBy(ResolvedFormat format) {
    explainer = (failure, in) -> format.explain(failure, in.slice().file(), storage.conf());
    return this;
  }

  /** The next block. A block with no records only carries the progress of files that gave none. */
  @Override
  public @Nullable DecodedBlock next() {
    try {
      return nextBlock();
    } catch (InputException e) {
      if (begun > 0) {
        explainer.accept(e, block);
      }
      throw settings.redact().from(e);
    }
  }

  private @Nullable DecodedBlock nextBlock() {
    skippedFiles = 0;
    openedFiles = 0;
    boolean found = false;
    while (!found && (reader != null || entries != null || begun < slices.size())) {

      found = step();
      if (!found) {
        block.keepFirst(0);
        closeReader();
      }
    }
    DecodedBlock.Progress progress =
        new DecodedBlock.Progress(openedFiles, storage.takeBytesRead(), skippedFiles);
    int rows = found ? decoder.decode(block) : 0;
    return found || !progress.equals(DecodedBlock.Progress.NONE)
        ? new DecodedBlock(block, decoder, rows, progress)
        : null;
  }

  /** Fills the block from the current or next file. Returns false if it ends or is skipped. */
  private boolean step() {
    Cancellation.check();
    boolean isRepeat = justSkipped && entries != null;
    justSkipped = false;
    try {
      FileSlice slice = reader == null ? nextSlice() : null;
      isRepeat = false;
      if (slice != null) {
        open(slice);
      }
      return reader != null && read(reader);
    } catch (IOException e) {
      throw new InputException("Could not read " + block.path() + ": " + e, e);
    } catch (InputException e) {
      if (!settings.ignores(e)) {
        throw e;
      }
      storage.refuseIfChanged(slices.get(begun - 1).file());
      LOG.warn("Skipping the rest of a file. {}", settings.redact().from(e).getMessage());
      skippedFiles += isRepeat ? 0 : 1;
      justSkipped = true;
      return false;
    }
  }

  private boolean read(BlockReader from) throws IOException {
    if (from.next(block)) {
      return true;
    }
    FileSlice slice = slices.get(begun - 1);
    if (!slice.isWhole() || !slice.share().isAll()) {
      storage.refuseIfRewritten(slice.file());
    }
    return false;
  }

  /**
   * The next slice or entry; null at the end of an archive. If no records of an archive are wanted,
   * it is only checked.
   */
  private @Nullable FileSlice nextSlice() throws IOException {
    if (entries == null) {
      FileSlice slice = slices.get(begun++);

      if (!settings.archives().isArchive(slice.file())) {
        return slice;
      }
      block.startSlice(slice);
      entries = settings.archives().entries(slice.file(), storage);
    }
    boolean goesOn = false;
    try {
      SourceFile entry = entries.next();
      while (entry != null && slices.get(begun - 1).share().equals(Share.NONE)) {
        entry = entries.next();
      }
      goesOn = entry != null;
      return entry == null ? null : FileSlice.whole(entry);
    } finally {
      if (!goesOn) {
        entries.close();
        entries = null;
      }
    }
  }

  private void open(FileSlice slice) throws IOException {
    block.startSlice(slice);
    openedFiles += slice.startsFile() ? 1 : 0;
    if (slice.file().wasMissing()) {
      // This reports the missing file now, since a reader that needs no bytes would never open it.
      storage.checkLength(slice.file());
    }
    reader = framing.open(slice, storage);
  }

  @Override
  public float progress() {
    if (reader == null) {
      return slices.isEmpty() ? 1 : (float) begun / slices.size();
    }
    FileSlice slice = block.slice();
    float within =
        block.starts().length == 0
            ? 0
            : (float) (block.offset(0) - slice.start()) / Math.max(1, slice.length());
    return (begun - 1 + Math.max(0, Math.min(1, within))) / slices.size();
  }

  private void closeReader() {
    IOUtils.cleanupWithLogger(LOG, reader);
    reader = null;
  }

  @Override
  public void close() {
    closeReader();
    storage.close();
  }
}
