package io.github.inputformats.internal.format.sequencefile;

import io.github.inputformats.internal.message.Messages;
import io.github.inputformats.internal.redact.StoredValues;
import io.github.inputformats.internal.scan.ScanNeeds;
import io.github.inputformats.internal.scan.slice.FileSlice;
import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.io.WritableUtils;

/**
 * Reads a block-compressed file. After its sync mark and its count, a block has four compressed
 * parts: the keys' lengths, the keys, the values' lengths and the values.
 */
final class BatchedPairsReader extends PairsReader {
  private static final int PARTS = 4;

  private final int[] next = new int[PARTS];
  private final int[] partEnds = new int[PARTS];
  private long blockOffset;
  private long left;

  BatchedPairsReader(SequenceInput in, Header header, FileSlice slice, int limit, ScanNeeds needs) {
    super(in, header, slice, limit, needs);
  }

  @Override
  byte[] bytes() {
    return pairs.bytes;
  }

  @Override
  void readPairs() throws IOException {
    if (left == 0) {
      blockOffset = in.buffer.offset();
      if (atEndOfFile() || !passSync()) {
        finish();
        return;
      }
      readBlock();
    }
    for (; left > 0 && count() < blockRecords; left--) {
      int keyStart = next[1];
      int valueStart = next[3];
      add(blockOffset, keyStart, advance(0), valueStart, advance(2));
    }
    if (left == 0 && !Arrays.equals(next, partEnds)) {
      throw in.corrupt(
          "the block at offset " + blockOffset + " holds more than its count of records");
    }
  }

  private void readBlock() throws IOException {
    String block = "the block at offset " + blockOffset;
    long records = in.variable(block);
    if (records < 0) {
      throw in.corrupt(block + " claims " + StoredValues.mark(records) + " records");
    }
    pairs.length = 0;
    for (int part = 0; part < PARTS; part++) {
      long stored = in.variable(block);
      if (stored > limit && stored <= in.file.length() - in.buffer.offset()) {
        throw Messages.overRecordLimit(in.file.path(), block, limit);
      }
      int at = in.take(stored, block);
      next[part] = pairs.length;
      pairs.decompress(in.buffer.bytes, at, (int) stored, 0, block);
      partEnds[part] = pairs.length;
    }
    left = records;
  }

  /** Reads a length from one part, and returns where that many bytes of the following part end. */
  private int advance(int lengths) {
    int at = next[lengths];
    int size = at < partEnds[lengths] ? WritableUtils.decodeVIntSize(pairs.bytes[at]) : 1;
    long length = at + size <= partEnds[lengths] ? VarInts.read(pairs.bytes, at) : -1;
    if (length < 0 || length > partEnds[lengths + 1] - next[lengths + 1]) {
      throw in.corrupt("the lengths in the block at offset " + blockOffset + " do not fit it");
    }
    next[lengths] += size;
    next[lengths + 1] += (int) length;
    return next[lengths + 1];
  }
}
