package io.github.inputformats.internal.scan;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.internal.io.SourceFile;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Some records of one file, valid until the next block is read. A record is {@link #spans} ranges
 * of {@link #bytes}: one for a line, two for a key and its value.
 */
public final class RecordBlock {
  public byte[] bytes = {};
  public int[] starts = {};
  public int[] ends = {};
  public int spans = 1;
  public int count;

  /** Each record's offset in its file; null if that is {@link #baseOffset} plus its start. */
  public long @Nullable [] offsets;

  public long baseOffset;

  /** The first record's number in its file, in formats that know it. */
  public long firstIndex;

  /** The files that the ignore options cut short since the last block. */
  public int skippedFiles;

  /** The files begun, and the stored bytes read, since the last block. */
  public int openedFiles;

  public long bytesRead;

  /** Changes with each new slice, so that a decoder can tell when to forget earlier records. */
  public int sliceNumber;

  /** Set in formats that read each file's own header. */
  public @Nullable FilePlan plan;

  private @Nullable FileSlice slice;

  /** A block of one record of a file, which starts at this offset. */
  public static RecordBlock of(SourceFile file, byte[] record, long offset) {
    RecordBlock block = new RecordBlock();
    block.startSlice(FileSlice.whole(file));
    block.bytes = record;
    block.starts = new int[] {0};
    block.ends = new int[] {record.length};
    block.baseOffset = offset;
    block.count = 1;
    return block;
  }

  public FileSlice slice() {
    return requireNonNull(slice);
  }

  public String path() {
    return slice().file().path();
  }

  /** Empties the block, for the records of another slice. */
  public void startSlice(FileSlice next) {
    slice = next;
    sliceNumber++;
    count = 0;
    spans = 1;
    offsets = null;
    baseOffset = 0;
    firstIndex = 0;
  }

  /** Makes this a block of some records of another, in the same bytes. */
  public void view(RecordBlock other, int from, int to) {
    slice = other.slice;
    plan = other.plan;
    bytes = other.bytes;
    spans = other.spans;
    count = to - from;
    starts = from == 0 ? other.starts : Arrays.copyOfRange(other.starts, from * spans, to * spans);
    ends = from == 0 ? other.ends : Arrays.copyOfRange(other.ends, from * spans, to * spans);
    offsets =
        from == 0 || other.offsets == null
            ? other.offsets
            : Arrays.copyOfRange(other.offsets, from, to);
    baseOffset = other.baseOffset;
    firstIndex = other.firstIndex + from;
  }

  public long offset(int record) {
    return offsets == null ? baseOffset + starts[record * spans] : offsets[record];
  }
}
