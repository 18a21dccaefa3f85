package io.github.inputformats.internal.scan;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.scan.slice.FileSlice;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Some records of one file, valid until the next block is read. A record is {@link #spans} ranges
 * of {@link #bytes}: one for a line, two for a key and its value.
 */
public final class RecordBlock {
  private byte[] bytes = {};
  private int[] starts = {};
  private int[] ends = {};
  private int spans = 1;
  private int count;

  /** Each record's offset in its file; null if that is {@link #baseOffset} plus its start. */
  private long @Nullable [] offsets;

  private long @Nullable [] dataOffsets;
  private long baseOffset;
  private long firstIndex;
  private int sliceNumber;
  private @Nullable FilePlan plan;
  private @Nullable FileSlice slice;
  private @Nullable RecordBlock firstOfFile;

  /** A block of one record of a file, which starts at this offset. */
  public static RecordBlock of(SourceFile file, byte[] record, long offset) {
    RecordBlock block = new RecordBlock();
    block.startSlice(FileSlice.whole(file));
    block.hold(record, new int[] {0}, new int[] {record.length}, 1, 1);
    block.locate(offset, null);
    return block;
  }

  /** Empties the block, for the records of another slice. */
  public void startSlice(FileSlice next) {
    slice = next;
    sliceNumber++;
    firstOfFile = null;
    count = 0;
    spans = 1;
    firstIndex = 0;
    locate(0, null);
  }

  /**
   * Takes a reader's records. The arrays stay the reader's own, and may be longer than is needed.
   */
  public void hold(byte[] buffer, int[] spanStarts, int[] spanEnds, int records, int spansEach) {
    Objects.checkFromIndexSize(
        0, records * spansEach, Math.min(spanStarts.length, spanEnds.length));
    bytes = buffer;
    starts = spanStarts;
    ends = spanEnds;
    count = records;
    spans = spansEach;
  }

  /** Holds records that are only counted, and so have no bytes. */
  public void holdCount(int records) {
    count = records;
  }

  /** Leaves out all but the first records. */
  public void keepFirst(int records) {
    count = Objects.checkIndex(records, count + 1);
  }

  /**
   * Says where the records lie in their file.
   *
   * @param ofBuffer the offset of the first of the {@link #bytes}
   * @param ofRecords null if each record starts where its first span does
   */
  public void locate(long ofBuffer, long @Nullable [] ofRecords) {
    baseOffset = ofBuffer;
    offsets = ofRecords;
    dataOffsets = null;
  }

  /** Gives the first record its number in the file. */
  public void numberFrom(long index) {
    firstIndex = index;
  }

  public void readBy(FilePlan filePlan) {
    plan = filePlan;
  }

  /** Gives a slice that starts inside its file the file's first record, as a block of one. */
  public void startFileWith(@Nullable RecordBlock first) {
    firstOfFile = first;
  }

  /** Null unless rows need the file's first record, and the slice does not hold it. */
  public @Nullable RecordBlock firstOfFile() {
    return firstOfFile;
  }

  /** Makes this block a view of a range of another block's records, sharing its bytes. */
  public void view(RecordBlock other, int from, int to) {
    slice = other.slice;
    plan = other.plan;
    hold(
        other.bytes,
        tail(other.starts, from * other.spans),
        tail(other.ends, from * other.spans),
        to - from,
        other.spans);
    locate(
        other.baseOffset,
        from == 0 || other.offsets == null
            ? other.offsets
            : Arrays.copyOfRange(other.offsets, from, to));
    firstIndex = other.firstIndex + from;
  }

  private static int[] tail(int[] bounds, int from) {
    return from == 0 ? bounds : Arrays.copyOfRange(bounds, from, bounds.length);
  }

  public byte[] bytes() {
    return bytes;
  }

  public int[] starts() {
    return starts;
  }

  public int[] ends() {
    return ends;
  }

  public int spans() {
    return spans;
  }

  public int count() {
    return count;
  }

  public long offset(int record) {
    return offsets == null ? baseOffset + starts[record * spans] : offsets[record];
  }

  /**
   * The file offset of a record's data, after any descriptor or prefix. It is right only if the
   * buffer holds the file's bytes unchanged, or {@link #locateData} was called.
   */
  public long dataOffset(int record) {
    return dataOffsets == null ? baseOffset + starts[record * spans] : dataOffsets[record];
  }

  /** Sets the file offset of each record's data, for a buffer that is not a copy of the file. */
  public void locateData(long[] ofRecords) {
    dataOffsets = ofRecords;
  }

  /** The first record's number in its file, in formats that know it. */
  public long firstIndex() {
    return firstIndex;
  }

  /** Changes with each new slice, so that a decoder can tell when to forget earlier records. */
  public int sliceNumber() {
    return sliceNumber;
  }

  public FileSlice slice() {
    return requireNonNull(slice, "no slice has been started");
  }

  public String path() {
    return slice().file().path();
  }

  /** How the file is read, in formats that read each file's own header. */
  public FilePlan plan() {
    return requireNonNull(plan, "the format reads no header");
  }
}
