package io.github.inputformats.fixedlength;

import io.github.inputformats.block.BlockReader;
import io.github.inputformats.block.FileSlice;
import io.github.inputformats.block.Framing;
import io.github.inputformats.block.ReadBuffer;
import io.github.inputformats.block.ReadOptions;
import io.github.inputformats.block.RecordGrid;
import io.github.inputformats.charset.Encodings;
import io.github.inputformats.compress.Compression;
import io.github.inputformats.option.Options;
import io.github.inputformats.storage.SourceFile;
import io.github.inputformats.storage.Storage;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** Finds fixed-length records: by arithmetic in a plain file, by reading in a compressed one. */
final class FixedLengthFraming implements Framing {
  final FileShape shape;
  final Options options;

  private final Compression compression;
  private final boolean dropsPartial;
  private final boolean lengthIsImplied;
  private final boolean textual;

  /**
   * Frames files of this shape.
   *
   * @param lengthIsImplied whether a text layout alone gave the record length
   * @param textual whether the layout is all text and digits
   */
  FixedLengthFraming(FileShape shape, Options options, boolean lengthIsImplied, boolean textual) {
    this.shape = shape;
    this.options = options;
    this.lengthIsImplied = lengthIsImplied;
    this.textual = textual;
    compression = options.get(Compression.OPTION);
    dropsPartial =
        options.get(FixedLengthBlockFormat.PARTIAL_RECORD)
            == FixedLengthBlockFormat.PartialRecord.DROP;
  }

  @Override
  public BlockReader open(FileSlice slice, Storage storage) throws IOException {
    SourceFile file = slice.file();
    Optional<RecordGrid> plain = grid(file);
    int blockBytes = options.get(ReadOptions.BLOCK_BYTES);
    if (plain.isEmpty()) {
      return new FixedLengthReader(
          this,
          slice,
          storage,
          new ReadBuffer(
              compression.open(storage, file),
              0,
              Long.MAX_VALUE,
              (int) Math.min(blockBytes, 64 * file.length() + 64)),
          0,
          FileSlice.ALL);
    }
    RecordGrid grid = plain.get();
    long first = grid.indexAt(slice.start());
    long count = grid.indexAt(slice.end()) - first;

    if (count == 0
        || !(options.get(ReadOptions.NEEDS_BYTES) || options.get(ReadOptions.NEEDS_OFFSETS))) {
      storage.checkStillWhole(file);
      if (first == 0 && count > 0 && checksText()) {
        diagnosis(file, storage).refuseIfFramedAsText(lengthIsImplied);
      }
      return new FixedLengthReader(this, slice, storage, null, first, count);
    }
    long from = grid.offsetOf(first);
    int wholeRecords =
        Math.max(1, Math.min(blockBytes / shape.length(), options.get(ReadOptions.BLOCK_RECORDS)))
            * shape.length();
    return new FixedLengthReader(
        this,
        slice,
        storage,
        new ReadBuffer(storage.open(file, from), from, grid.offsetOf(first + count), wholeRecords),
        first,
        count);
  }

  /** Text that has line ends or a byte-order mark can have a size that fits by chance. */
  private boolean checksText() {
    return textual && (lengthIsImplied || shape.header() == 0);
  }

  /** Looks for those in a buffer that stands on the file's first record. */
  void checkText(ReadBuffer in, SourceFile file, Storage storage) throws IOException {
    if (checksText()) {
      SizeDiagnosis diagnosis = diagnosis(file, storage);
      diagnosis.refuseIfFramedAsText(diagnosis.head(in), lengthIsImplied);
    }
  }

  @Override
  public List<FileSlice> cut(FileSlice slice, long size) {
    return grid(slice.file()).isPresent()
        ? slice.cut(Math.max(size, shape.length()))
        : List.of(slice);
  }

  @Override
  public void check(SourceFile file, Storage storage) {
    if (grid(file).isPresent()) {
      checkSize(file, file.length(), storage);
    }
  }

  void checkSize(SourceFile file, long size, Storage storage) {
    if (!shape.fits(size) && (!dropsPartial || shape.body(size) < 0)) {
      throw diagnosis(file, storage).misfit(size);
    }
  }

  private SizeDiagnosis diagnosis(SourceFile file, Storage storage) {
    return new SizeDiagnosis(
        shape, file, storage, compression.of(file.path()), options.get(Encodings.OPTION));
  }

  @Override
  public OptionalLong recordsIn(FileSlice slice) {
    return grid(slice.file()).stream()
        .mapToLong(grid -> grid.indexAt(slice.end()) - grid.indexAt(slice.start()))
        .findFirst();
  }

  @Override
  public Optional<RecordGrid> grid(SourceFile file) {
    return compression.of(file.path()) == Compression.NONE
        ? Optional.of(shape.grid(file.length()))
        : Optional.empty();
  }

  @Override
  public boolean numbersRecords() {
    return true;
  }
}
