package io.github.inputformats.internal.format.fixedlength;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.io.ReadBuffer;
import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.io.compress.Content;
import io.github.inputformats.internal.scan.BlockReader;
import io.github.inputformats.internal.scan.RecordBlock;
import io.github.inputformats.internal.scan.slice.FileSlice;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads the records of one slice. With no buffer, it only counts them. */
final class FixedLengthReader implements BlockReader {
  /**
   * Up to this many bytes after the last record are read, to check that the file has not grown. If
   * there are more, the file system is asked for the length.
   */
  private static final int LARGEST_REST = 1 << 20;

  private final FixedLengthFraming framing;
  private final FileShape shape;
  private final FileSlice slice;
  private final Content content;
  private final @Nullable ReadBuffer buffer;
  private final int blockRecords;

  /** Whether the file is compressed, so that only its end shows where the footer starts. */
  private final boolean streaming;

  private boolean started;
  private boolean recordsEndLines;
  private long index;
  private long left;
  private int[] starts = {};
  private int[] ends = {};

  FixedLengthReader(
      FixedLengthFraming framing,
      FileSlice slice,
      Content content,
      @Nullable ReadBuffer buffer,
      long firstIndex,
      long count) {
    this.framing = framing;
    this.shape = framing.shape;
    this.slice = slice;
    this.content = content;
    this.buffer = buffer;
    index = firstIndex;
    left = count;
    streaming = !content.canSeek();
    blockRecords = framing.needs.blockRecords();
  }

  @Override
  public boolean next(RecordBlock block) throws IOException {
    if (!started) {
      started = true;
      checkStart();
    }
    int count = 0;
    if (left > 0) {
      count = (int) Math.min(left, buffer == null ? blockRecords : read(buffer, block));
    }
    if (count == 0) {
      checkEnd();
      return false;
    }
    if (buffer == null) {
      block.holdCount(count);
    } else {
      block.keepFirst(count);
    }
    block.numberFrom(index);
    index += count;
    left -= count;
    if (recordsEndLines && buffer != null) {
      framing.framingCheck.requireLineEnds(block);
    }
    return true;
  }

  /** Checks the file's first records. Every slice does so, since a query may read only one. */
  private void checkStart() throws IOException {
    if (buffer == null) {

      content.checkStart();
    }
    // With recordCount, other data may follow the records. So the file's size is not checked here,
    // and the sample stops at the last record.
    long size = streaming || shape.isCounted() ? FramingCheck.UNKNOWN_SIZE : slice.file().length();
    int asked = framing.framingCheck.sampleBytes(size);
    asked = (int) Math.min(asked, Math.min(asked, shape.records()) * shape.length());
    if (asked > 0) {
      byte[] first =
          buffer != null && index == 0
              ? buffer.peekAt(shape.header(), asked)
              : content.peek(shape.header(), asked);
      recordsEndLines =
          framing.framingCheck.check(slice.file().path(), Sample.of(first, asked), size);
    }
  }

  private void checkEnd() throws IOException {
    SourceFile file = slice.file();
    if (streaming) {
      ReadBuffer ended = requireNonNull(buffer);
      ended.skip(Long.MAX_VALUE);
      framing.checkSize(content, ended.offsetOf(ended.end));
    } else if (slice.isLast()) {
      if (buffer != null && file.length() - buffer.offset() > LARGEST_REST) {
        content.checkLength();
      } else if (buffer != null
          && buffer.skip(file.length() - buffer.offset())
          && buffer.require(1)) {
        throw file.grew();
      }
      framing.checkSize(content, file.length());
    }
  }

  private int read(ReadBuffer in, RecordBlock block) throws IOException {
    int length = shape.length();
    int heldBack = streaming ? (int) shape.footer() : 0;
    if (!in.skip(Math.max(0, shape.header() - in.offset()))
        || !in.require((int) Math.min(Words.LARGEST_ARRAY, (long) length + heldBack))) {
      return 0;
    }

    int count = Math.min(blockRecords, (in.available() - heldBack) / length);
    // Successive blocks usually have the same record offsets, so the arrays of offsets are reused.
    if (starts.length < count || starts[0] != in.start) {
      int first = in.start;
      starts = Words.scratch(starts, count);
      ends = Words.scratch(ends, count);
      Arrays.setAll(starts, record -> first + record * length);
      Arrays.setAll(ends, record -> first + (record + 1) * length);
    }
    block.hold(in.bytes, starts, ends, count, 1);
    block.locate(in.offsetOf(0), null);
    in.start += count * length;
    return count;
  }

  @Override
  public void close() throws IOException {
    if (buffer != null) {
      buffer.close();
    }
  }
}
