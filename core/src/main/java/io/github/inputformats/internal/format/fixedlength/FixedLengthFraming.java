package io.github.inputformats.internal.format.fixedlength;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.charset.ByteOrderMarks;
import io.github.inputformats.internal.io.ReadBuffer;
import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.io.compress.Compression;
import io.github.inputformats.internal.io.compress.Content;
import io.github.inputformats.internal.io.read.Storage;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.scan.BlockReader;
import io.github.inputformats.internal.scan.Framing;
import io.github.inputformats.internal.scan.ScanNeeds;
import io.github.inputformats.internal.scan.slice.FileOutline;
import io.github.inputformats.internal.scan.slice.FileSlice;
import io.github.inputformats.internal.scan.slice.Reach;
import io.github.inputformats.internal.scan.slice.RecordGrid;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds fixed-length records: by arithmetic in a plain file, by reading in a compressed one. */
public final class FixedLengthFraming implements Framing {
  /**
   * The settings that all files of a read share.
   *
   * @param schema null if nothing is known of the records' contents
   * @param knowsHeader whether the user has said what comes before the records
   */
  public record Settings(
      @Nullable RecordSchema schema,
      Compression compression,
      boolean dropsPartial,
      boolean knowsHeader)
      implements Serializable {}

  private static final byte[] NUMPY_MAGIC = "\u0093NUMPY".getBytes(ISO_8859_1);

  /** A header up to this size is read through, so that one request serves it and the records. */
  private static final int SMALL_HEADER = 64 * 1024;

  final FileShape shape;
  final ScanNeeds needs;
  final FramingCheck framingCheck;
  private final Optional<RecordSchema> schema;
  private final Settings format;

  public FixedLengthFraming(FileShape shape, Settings format, ScanNeeds needs) {
    this.needs = needs;
    this.shape = shape;
    schema = Optional.ofNullable(format.schema());
    framingCheck = new FramingCheck(shape, schema);
    this.format = format;
  }

  @Override
  public BlockReader open(FileSlice slice, Storage storage) throws IOException {
    SourceFile file = slice.file();
    Content content = content(file, storage);
    int blockBytes = needs.blockBytes();
    if (!content.canSeek()) {
      ReadBuffer all =
          new ReadBuffer(
              content.openAll(),
              0,
              Long.MAX_VALUE,
              (int) Math.min(blockBytes, 64 * file.length() + 64));
      return new FixedLengthReader(this, slice, content, all, 0, shape.records());
    }
    RecordGrid grid = shape.grid(file.length());
    long first = grid.indexAt(slice.start());
    long count = grid.indexAt(slice.end()) - first;
    if (count == 0 || reach() != Reach.ALL) {
      storage.checkLength(file);
      return new FixedLengthReader(this, slice, content, null, first, count);
    }
    long from = first == 0 && shape.header() <= SMALL_HEADER ? 0 : grid.offsetOf(first);
    int wholeRecords =
        Math.max(1, Math.min(blockBytes / shape.length(), needs.blockRecords())) * shape.length();
    return new FixedLengthReader(
        this,
        slice,
        content,
        new ReadBuffer(
            content.open(from, grid.offsetOf(first + count)),
            from,
            grid.offsetOf(first + count),
            wholeRecords),
        first,
        count);
  }

  private Content content(SourceFile file, Storage storage) {
    Consumer<byte[]> check = format.knowsHeader() ? null : head -> refuseNumpy(file, head);
    if (framingCheck.isTextual() && shape.header() == 0) {
      Consumer<byte[]> marks = ByteOrderMarks.check(file.path(), schema.orElseThrow().encoding());
      check = check == null ? marks : check.andThen(marks);
    }
    return new Content(file, storage, format.compression(), check);
  }

  private static void refuseNumpy(SourceFile file, byte[] head) {
    if (Arrays.equals(
        head, 0, Math.min(head.length, NUMPY_MAGIC.length), NUMPY_MAGIC, 0, NUMPY_MAGIC.length)) {
      throw new InputException(
          file.path()
              + " is numpy's .npy file, whose header would be read as records. Use format npy, which needs no layout, or set headerBytes.");
    }
  }

  private Reach reach() {
    return needs.bytes() || needs.offsets() ? Reach.ALL : Reach.START;
  }

  @Override
  public FileOutline outline(SourceFile file) {
    return format.compression().canSeek(file)
        ? FileOutline.ofGrid(shape.grid(file.length()), reach(), shape.fits(file.length()))
        : FileOutline.WHOLE;
  }

  @Override
  public FileOutline inspect(SourceFile file, Storage storage) {
    FileOutline outline = outline(file);
    if (!outline.sizeFits()) {
      checkSize(content(file, storage), file.length());
    }
    return outline;
  }

  void checkSize(Content content, long size) {
    if (shape.fits(size)) {
      return;
    }
    content.checkStart();
    if (shape.isCounted()) {
      // If the file has changed since it was listed, that is reported instead of the wrong count.
      content.checkLength();
      throw shape.miscount(content.file().path(), size);
    }
    Sample sample = Sample.of(content.peek(shape.header(), Sample.LARGEST), Sample.LARGEST);
    framingCheck.check(content.file().path(), sample, size);
    if (!format.dropsPartial() || shape.body(size) < 0) {
      throw shape.misfit(content.file().path(), size, !content.canSeek());
    }
  }
}
