package io.github.inputformats.internal.format.variablelength;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.format.frame.BlockDescriptors;
import io.github.inputformats.internal.format.frame.FrameParser;
import io.github.inputformats.internal.format.frame.RecordDescriptors;
import io.github.inputformats.internal.format.frame.TensorFlowRecords;
import io.github.inputformats.internal.format.variablelength.VariableLengthFormat.NamedFraming;
import io.github.inputformats.internal.layout.field.Endian;
import io.github.inputformats.internal.option.Option;
import io.github.inputformats.internal.redact.StoredValues;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;

/** Writes records with their framing. */
public final class FrameWriter implements Closeable {
  /** The largest size in a non-extended descriptor word, and so the largest segment. */
  static final int LARGEST_PLAIN = 32_760;

  public static final Option<Long> BLOCK_BYTES =
      Option.size(
              "blockBytes",
              "the largest block of framing=bdw, as BLKSIZE says it",
              12,
              BlockDescriptors.LARGEST_BLOCK)
          .orElse(String.valueOf(LARGEST_PLAIN));

  private static final int WORD = RecordDescriptors.WORD;

  private final VariableLengthSettings settings;
  private final OutputStream out;
  private final FrameParser frames;
  private final ByteBuffer block;
  private final byte[] word = new byte[Long.BYTES];

  public FrameWriter(VariableLengthSettings settings, int blockBytes, OutputStream out) {
    this.settings = settings;
    this.out = out;
    frames = settings.frameParser();
    block = ByteBuffer.allocate(blockBytes).position(WORD);
  }

  /** Writes a record. Under {@code recordLength}, the bytes must include the record's prefix. */
  public void write(byte[] record) throws IOException {
    NamedFraming kind = settings.kind();
    if (kind == null || kind == NamedFraming.LAYOUT) {
      writeSelfFramed(record);
      return;
    }
    switch (kind) {
      case RDW, BDW -> writeSegments(record);
      case FORTRAN -> {
        int marker =
            settings.order() == Endian.BIG ? Integer.reverseBytes(record.length) : record.length;
        writeLittleEndian(marker);
        out.write(record);
        writeLittleEndian(marker);
      }
      case TFRECORD -> writeChecksummed(record, (TensorFlowRecords) frames);
      default -> writeVarint(record);
    }
  }

  private void writeSelfFramed(byte[] record) throws IOException {
    long size = frames.measure(record, 0, record.length);
    if (size == FrameParser.BROKEN && settings.kind() == NamedFraming.LAYOUT) {
      throw new InputException("Cannot write a row, since its bytes would " + frames.problem + ".");
    }
    if (size != record.length) {
      throw new InputException(
          "Cannot write a record of "
              + (record.length - frames.prefix)
              + " bytes, since its fields "
              + (size == FrameParser.BROKEN
                  ? "give it no length"
                  : "say that it has " + StoredValues.mark(size - frames.prefix))
              + ". Correct the field that holds its length, or drop its column to have it filled in.");
    }
    out.write(record);
  }

  /**
   * A record is split into segments only if it does not fit one. So a file of short records is
   * plain RECFM V or VB, with no spanned records.
   */
  private void writeSegments(byte[] record) throws IOException {
    boolean blocked = settings.kind() == NamedFraming.BDW;
    int most = Math.min(LARGEST_PLAIN, blocked ? block.capacity() - WORD : LARGEST_PLAIN) - WORD;
    int at = 0;
    do {
      int length = Math.min(most, record.length - at);
      int code =
          (at > 0 ? FrameParser.CONTINUED : FrameParser.WHOLE)
              | (at + length < record.length ? FrameParser.CONTINUES : FrameParser.WHOLE);
      int descriptor = (length + WORD) << Short.SIZE | code << Byte.SIZE;
      if (blocked) {
        addToBlock(descriptor, record, at, length);
      } else {
        writeLittleEndian(Integer.reverseBytes(descriptor));
        out.write(record, at, length);
      }
      at += length;
    } while (at < record.length);
  }

  private void addToBlock(int descriptor, byte[] record, int at, int length) throws IOException {
    if (block.remaining() < WORD + length) {
      endBlock();
    }
    block.putInt(descriptor).put(record, at, length);
  }

  @SuppressWarnings("ByteBufferBackingArray") // The buffer is our own, on the heap.
  private void endBlock() throws IOException {
    int size = block.position();
    if (size > WORD) {
      block
          .putInt(0, size > LARGEST_PLAIN ? size | Integer.MIN_VALUE : size << Short.SIZE)
          .position(WORD);
      out.write(block.array(), 0, size);
    }
  }

  private void writeChecksummed(byte[] record, TensorFlowRecords checksums) throws IOException {
    Words.put(word, 0, record.length);
    int lengthChecksum = checksums.checksum(word, 0, Long.BYTES);
    out.write(word);
    writeLittleEndian(lengthChecksum);
    out.write(record);
    writeLittleEndian(checksums.checksum(record, 0, record.length));
  }

  private void writeVarint(byte[] record) throws IOException {
    int count = 0;
    int left = record.length;
    for (; left > 0x7F; left >>>= 7) {
      word[count++] = (byte) (left | 0x80);
    }
    word[count++] = (byte) left;
    out.write(word, 0, count);
    out.write(record);
  }

  private void writeLittleEndian(int value) throws IOException {
    Words.put(word, 0, value);
    out.write(word, 0, Integer.BYTES);
  }

  @Override
  public void close() throws IOException {
    try (out) {
      endBlock();
    }
  }
}
