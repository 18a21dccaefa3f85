package io.github.inputformats.internal.scan;

import static java.util.Objects.requireNonNull;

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

  private @Nullable FileSlice slice;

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
