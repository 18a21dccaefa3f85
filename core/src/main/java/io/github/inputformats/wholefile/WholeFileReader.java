package io.github.inputformats.wholefile;

import io.github.inputformats.block.BlockReader;
import io.github.inputformats.block.RecordBlock;
import io.github.inputformats.column.Words;
import io.github.inputformats.compress.Compression;
import io.github.inputformats.error.CorruptFileException;
import io.github.inputformats.error.InputException;
import io.github.inputformats.error.Messages;
import io.github.inputformats.storage.SourceFile;
import io.github.inputformats.storage.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** Gives one block: the file, in an array of its own. */
final class WholeFileReader implements BlockReader {
  private static final int SMALLEST_BUFFER = 4096;

  private final SourceFile file;
  private final Storage storage;
  private final Compression compression;
  private final int limit;
  private final boolean needsBytes;
  private boolean done;

  WholeFileReader(
      SourceFile file, Storage storage, Compression compression, int limit, boolean needsBytes) {
    this.file = file;
    this.storage = storage;
    this.compression = compression;
    this.limit = limit;
    this.needsBytes = needsBytes;
  }

  @Override
  public boolean next(RecordBlock block) throws IOException {
    if (done) {
      return false;
    }
    done = true;
    block.starts = Words.withRoom(block.starts, 1);
    block.ends = Words.withRoom(block.ends, 1);
    block.count = 1;
    if (needsBytes) {
      if (compression.of(file.path()) == Compression.NONE) {
        readStored(block);
      } else {
        readDecompressed(block);
      }
    }
    return true;
  }

  private void readStored(RecordBlock block) throws IOException {
    if (file.length() > limit) {
      throw overLimit("the file, of " + file.length() + " bytes,");
    }
    try (InputStream in = storage.open(file, 0)) {
      block.bytes = new byte[(int) file.length()];
      block.ends[0] = in.readNBytes(block.bytes, 0, block.bytes.length);
      if (in.read() >= 0) {
        throw new CorruptFileException(
            file.path(),
            "the file grew: it had "
                + file.length()
                + " bytes when it was listed. Load the path again.");
      }
    }
  }

  private void readDecompressed(RecordBlock block) throws IOException {
    try (InputStream in = compression.open(storage, file)) {
      byte[] bytes = {};
      int length = 0;
      while (length == bytes.length && length < limit) {
        bytes = Arrays.copyOf(bytes, (int) Math.min(limit, Math.max(SMALLEST_BUFFER, 2L * length)));
        length += in.readNBytes(bytes, length, bytes.length - length);
      }
      if (in.read() >= 0) {
        throw overLimit("the decompressed file");
      }
      block.bytes = bytes;
      block.ends[0] = length;
    }
  }

  private InputException overLimit(String what) {
    return new InputException(
        Messages.overRecordLimit(file.path(), what, limit).getMessage()
            + " Otherwise filter on length, or read it in parts with fixedlength or lines.");
  }

  @Override
  public void close() {}
}
