package io.github.inputformats.internal.format.sequencefile;

import io.github.inputformats.internal.io.ReadBuffer;
import io.github.inputformats.internal.io.compress.Compression;
import io.github.inputformats.internal.message.Messages;
import io.github.inputformats.internal.redact.StoredValues;
import io.github.inputformats.internal.scan.ScanNeeds;
import io.github.inputformats.internal.scan.slice.FileSlice;
import java.io.IOException;

/**
 * Reads a file that is not block-compressed. Each record is a length, the key's length, the key,
 * and a value that may be compressed.
 */
final class SinglePairsReader extends PairsReader {
  private static final int SYNC_ESCAPE = -1;
  private static final int LENGTHS = 2 * Integer.BYTES;

  private final boolean compressed;
  private final int blockBytes;

  SinglePairsReader(SequenceInput in, Header header, FileSlice slice, int limit, ScanNeeds needs) {
    super(in, header, slice, limit, needs);
    compressed = header.codec() != Compression.NONE;
    blockBytes = needs.blockBytes();
  }

  @Override
  byte[] bytes() {
    return compressed ? pairs.bytes : in.buffer.bytes;
  }

  @Override
  void readPairs() throws IOException {
    ReadBuffer buffer = in.buffer;
    pairs.length = 0;
    while (count() < blockRecords && pairs.length < blockBytes) {
      if (atEndOfFile()) {
        if (count() == 0) {
          finish();
        }
        return;
      }
      if (!ready(LENGTHS, "a record")) {
        return;
      }
      long lengths = VarInts.bigEndian(buffer.bytes, buffer.start, LENGTHS);
      int length = (int) (lengths >> Integer.SIZE);
      int keyLength = (int) lengths;
      if (length == SYNC_ESCAPE) {
        if (!ready(Header.SYNC_BYTES, "a sync mark")) {
          return;
        }
        if (!passSync()) {
          finish();
          return;
        }
        continue;
      }
      checkLengths(length, keyLength);
      if (!ready((long) LENGTHS + length, "a record")) {
        return;
      }
      addRecord(buffer.start + LENGTHS, keyLength, length);
      buffer.start += LENGTHS + length;
    }
  }

  /** Buffers the bytes, or returns false if that would move pairs not yet handed out. */
  private boolean ready(long bytes, String what) throws IOException {
    if (in.buffer.available() >= bytes) {
      return true;
    }
    if (count() == 0) {
      in.require(bytes, what);
    }
    return count() == 0;
  }

  private void addRecord(int key, int keyLength, int length) {
    long offset = in.buffer.offset();
    if (compressed) {
      int start = pairs.length;
      pairs.append(in.buffer.bytes, key, keyLength);
      pairs.decompress(
          in.buffer.bytes,
          key + keyLength,
          length - keyLength,
          start,
          "the record at offset " + offset);
      add(offset, start, start + keyLength, start + keyLength, pairs.length);
    } else {
      add(offset, key, key + keyLength, key + keyLength, key + length);
    }
  }

  private void checkLengths(int length, int keyLength) throws IOException {
    if (keyLength < 0 || keyLength > length) {
      throw in.corrupt(
          "a record claims "
              + StoredValues.mark(length)
              + " bytes, "
              + StoredValues.mark(keyLength)
              + " of them its key");
    }
    long offset = in.buffer.offset();
    if (length > limit && length <= in.file.length() - offset) {
      throw Messages.overRecordLimit(
          in.file.path(),
          "the record of " + StoredValues.mark(length) + " bytes at offset " + offset,
          limit);
    }
  }
}
