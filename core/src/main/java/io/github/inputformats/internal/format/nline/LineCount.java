package io.github.inputformats.internal.format.nline;

import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.format.lines.LineFraming;
import io.github.inputformats.internal.format.lines.LineSettings;
import io.github.inputformats.internal.io.Storage;
import io.github.inputformats.internal.scan.DecodedBlock;
import io.github.inputformats.internal.scan.Demand;
import io.github.inputformats.internal.scan.FileSlice;
import io.github.inputformats.internal.scan.ReadSettings;
import io.github.inputformats.internal.scan.RecordBlock;
import io.github.inputformats.internal.scan.SingleColumn;
import io.github.inputformats.internal.scan.SliceFeed;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;

/**
 * The data lines that start in each chunk of one slice. A task seeks to the chunk that holds its
 * first line and skips the few before it, so the plan needs no offset of any line.
 *
 * @param bytes the decompressed offset that the last line starts at
 * @param damaged whether the count stopped at damage that the options say to ignore
 */
record LineCount(long start, long chunkBytes, List<Long> chunks, long bytes, boolean damaged)
    implements Serializable {
  private static final long SMALLEST_CHUNK = 16 * 1024;
  private static final long MOST_CHUNKS = 1024;

  /** Counts with the reader that the scan will use, so the two cannot disagree. */
  static LineCount of(FileSlice slice, LineSettings lines, ReadSettings settings, Storage storage) {
    LineFraming framing = new LineFraming(lines.oneLineARecord(), Demand.EVERYTHING);
    boolean seekable = framing.canSeek(slice.file());
    long chunkBytes =
        seekable ? Math.max(SMALLEST_CHUNK, slice.length() / MOST_CHUNKS) : Long.MAX_VALUE;
    long[] chunks = new long[(int) (slice.length() / chunkBytes) + 1];

    long bytes = 0;
    boolean damaged = false;
    try (SliceFeed reader =
        new SliceFeed(
            framing,
            SingleColumn.BYTES.decoder(StructOf.of()),
            settings,
            List.of(slice),
            storage.conf())) {
      int chunk = 0;
      long chunkEnd = seekable ? slice.start() + chunkBytes : Long.MAX_VALUE;
      for (DecodedBlock read = reader.next(); read != null; read = reader.next()) {
        RecordBlock block = read.records();
        damaged |= block.skippedFiles > 0;
        for (int line = 0; line < block.count; line++) {
          bytes = block.offset(line);
          // The last chunk also takes what the file has grown by.
          for (; bytes >= chunkEnd && chunkEnd < slice.end(); chunkEnd += chunkBytes) {
            chunk++;
          }
          chunks[chunk]++;
        }
      }
    }
    return new LineCount(
        slice.start(), chunkBytes, Arrays.stream(chunks).boxed().toList(), bytes, damaged);
  }
}
