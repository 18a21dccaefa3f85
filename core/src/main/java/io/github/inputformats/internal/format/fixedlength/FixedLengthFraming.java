package io.github.inputformats.internal.format.fixedlength;

import io.github.inputformats.internal.column.charset.ByteOrderMarks;
import io.github.inputformats.internal.io.ReadBuffer;
import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.io.Storage;
import io.github.inputformats.internal.io.compress.Compression;
import io.github.inputformats.internal.io.compress.Content;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.scan.BlockReader;
import io.github.inputformats.internal.scan.Demand;
import io.github.inputformats.internal.scan.FileSlice;
import io.github.inputformats.internal.scan.Framing;
import io.github.inputformats.internal.scan.RecordGrid;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** Finds fixed-length records: by arithmetic in a plain file, by reading in a compressed one. */
final class FixedLengthFraming implements Framing {
  /** A header up to this size is read through, so that one request serves it and the records. */
  private static final int SMALL_HEADER = 64 * 1024;

  final FileShape shape;
  final Demand demand;
  final FramingCheck framingCheck;
  private final Optional<RecordSchema> schema;
  private final FixedLengthFormat.Resolved format;

  FixedLengthFraming(FixedLengthFormat.Resolved format, Demand demand) {
    this.demand = demand;
    shape = format.shape();
    schema = Optional.ofNullable(format.schema());
    framingCheck = new FramingCheck(shape, schema);
    this.format = format;
  }

  @Override
  public BlockReader open(FileSlice slice, Storage storage) throws IOException {
    SourceFile file = slice.file();
    Content content = content(file, storage);
    int blockBytes = demand.blockBytes();
    if (!content.canSeek()) {
      ReadBuffer all =
          new ReadBuffer(
              content.open(0),
              0,
              Long.MAX_VALUE,
              (int) Math.min(blockBytes, 64 * file.length() + 64));
      return new FixedLengthReader(this, slice, content, all, 0, FileSlice.ALL);
    }
    RecordGrid grid = shape.grid(file.length());
    long first = grid.indexAt(slice.start());
    long count = grid.indexAt(slice.end()) - first;
    if (count == 0 || !(demand.bytes() || demand.offsets())) {
      storage.checkLength(file);
      return new FixedLengthReader(this, slice, content, null, first, count);
    }
    long from = first == 0 && shape.header() <= SMALL_HEADER ? 0 : grid.offsetOf(first);
    int wholeRecords =
        Math.max(1, Math.min(blockBytes / shape.length(), demand.blockRecords())) * shape.length();
    return new FixedLengthReader(
        this,
        slice,
        content,
        new ReadBuffer(content.open(from), from, grid.offsetOf(first + count), wholeRecords),
        first,
        count);
  }

  private Content content(SourceFile file, Storage storage) {
    boolean startsWithText = framingCheck.isTextual() && shape.header() == 0;
    return new Content(
        file,
        storage,
        format.compression(),
        startsWithText ? ByteOrderMarks.check(file.path(), schema.orElseThrow().encoding()) : null);
  }

  @Override
  public List<FileSlice> cut(FileSlice slice, long size) {
    return grid(slice.file()).isPresent()
        ? slice.cut(Math.max(size, shape.length()))
        : List.of(slice);
  }

  @Override
  public void check(SourceFile file, Storage storage) {
    if (grid(file).isPresent() && !shape.fits(file.length())) {
      checkSize(content(file, storage), file.length());
    }
  }

  void checkSize(Content content, long size) {
    if (shape.fits(size)) {
      return;
    }
    content.checkStart();
    Sample sample = Sample.of(content.peek(shape.header(), Sample.LARGEST), Sample.LARGEST);
    framingCheck.check(content.file().path(), sample, size);
    if (!format.dropsPartial() || shape.body(size) < 0) {
      throw new SizeDiagnosis(shape, content, framingCheck, schema).misfit(size, sample);
    }
  }

  @Override
  public OptionalLong recordsIn(FileSlice slice) {
    return grid(slice.file()).stream()
        .mapToLong(grid -> grid.indexAt(slice.end()) - grid.indexAt(slice.start()))
        .findFirst();
  }

  @Override
  public Optional<RecordGrid> grid(SourceFile file) {
    return format.compression().of(file.path()) == Compression.NONE
        ? Optional.of(shape.grid(file.length()))
        : Optional.empty();
  }
}
