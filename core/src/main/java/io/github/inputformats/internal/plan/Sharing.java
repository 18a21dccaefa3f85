package io.github.inputformats.internal.plan;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.io.archive.ZipMember;
import io.github.inputformats.internal.io.read.Storage;
import io.github.inputformats.internal.scan.BlockReader;
import io.github.inputformats.internal.scan.RecordBlock;
import io.github.inputformats.internal.scan.slice.FileSlice;
import io.github.inputformats.internal.scan.slice.Share;
import io.github.inputformats.internal.scan.task.ScanSpec;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/**
 * Gives a large file that cannot be split to several tasks, if processors would otherwise be idle.
 */
record Sharing(ScanSpec spec, Configuration conf) {
  /** Each further task reads the file again, and gains less. */
  private static final int MOST_SHARES = 8;

  private static final long SMALLEST_SHARE = 16 << 20;
  private static final long SMALLEST_STORED_FILE = 1 << 20;
  private static final long SAMPLE_BYTES = 8 << 20;

  /** The tasks' slices of a whole file, given its share of the processors. */
  List<FileSlice> shares(FileSlice whole, double processors) {
    // A file that has nearly all of two processors gets both.
    long most = Math.min(MOST_SHARES, (long) (processors + 0.1));
    if (most < 2 || whole.length() < SMALLEST_STORED_FILE || !canBeShared(whole.file())) {
      return List.of(whole);
    }
    long size = estimatedSize(whole);
    int count = (int) Math.min(most, size / SMALLEST_SHARE);
    return count < 2 ? List.of(whole) : Share.of(size, count).stream().map(whole::with).toList();
  }

  /**
   * An archive's entries are planned apart. And where damage is skipped among parents and children,
   * a task that passes over records cannot see it.
   */
  private boolean canBeShared(SourceFile file) {
    return !spec.settings().archives().isArchive(file)
        && !(spec.needs().skipsDamage() && spec.format().decoding().treeFinder().isPresent());
  }

  /**
   * The size of the content, from how many stored bytes its first records take; 0 if that does not
   * show.
   */
  private long estimatedSize(FileSlice whole) {
    RecordBlock block = new RecordBlock();
    block.startSlice(whole);
    long stored =
        whole.file().member() instanceof ZipMember entry ? entry.storedBytes() : whole.length();
    try (Storage storage = new Storage(conf);
        BlockReader reader = spec.format().framing(spec.needs()).open(whole, storage)) {
      while (reader.next(block)) {
        long reached = block.offset(block.count() - 1);
        if (reached >= SAMPLE_BYTES) {
          return (long) ((double) reached * stored / Math.max(1, storage.takeBytesRead()));
        }
      }
      return 0;
    } catch (IOException | InputException leftToTheTask) {
      return 0;
    }
  }
}
