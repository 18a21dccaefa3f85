package io.github.inputformats.internal.format.lines;

import io.github.inputformats.internal.column.charset.ByteOrderMarks;
import io.github.inputformats.internal.column.charset.Encodings;
import io.github.inputformats.internal.io.ReadBuffer;
import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.io.compress.Bzip2Stream;
import io.github.inputformats.internal.io.compress.Compression;
import io.github.inputformats.internal.io.compress.Content;
import io.github.inputformats.internal.io.compress.DecompressedStream;
import io.github.inputformats.internal.io.read.Storage;
import io.github.inputformats.internal.scan.BlockReader;
import io.github.inputformats.internal.scan.Framing;
import io.github.inputformats.internal.scan.RecordBlock;
import io.github.inputformats.internal.scan.ScanNeeds;
import io.github.inputformats.internal.scan.slice.FileOutline;
import io.github.inputformats.internal.scan.slice.FileSlice;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.apache.hadoop.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Finds lines in files, and opens each slice where its first line starts. */
public final class LineFraming implements Framing {
  private static final int HEADER_READ_BYTES = 4096;

  final LineEnds ends;
  final int footerLines;
  final int linesPerRecord;
  final int recordLimit;
  final int blockRecords;
  final boolean skipsBlankLines;

  private final int[] characters;
  private final Compression compression;
  private final int headerLines;
  private final int blockBytes;

  private final LineSettings settings;
  private @Nullable CutLineCheck cutLineCheck;

  public LineFraming(LineSettings settings, ScanNeeds needs) {
    this.settings = settings;

    characters = Encodings.characters(settings.blockCharset());
    compression = settings.compression();
    ends = new LineEnds(Optional.ofNullable(settings.separator()), settings.blockCharset());
    headerLines = settings.headerLines();
    footerLines = settings.footerLines();
    linesPerRecord = settings.linesPerRecord();
    recordLimit = settings.recordLimit();
    blockBytes = needs.blockBytes();
    blockRecords = needs.blockRecords();
    skipsBlankLines = settings.fixedWidth() != null;
  }

  /** Whether a reader can start in the middle of the file, and know its offset there. */
  public boolean canSeek(SourceFile file) {
    return canResume() && compression.canSeek(file);
  }

  boolean isBlank(byte value) {
    return characters[value & 0xFF] >= 0 && characters[value & 0xFF] <= ' ';
  }

  boolean isEndOfFileMark(byte value) {
    return isEndOfFileMark(value, characters);
  }

  /** DOS ends a text file with 0x1A, which a transfer may also leave on an EBCDIC one. */
  static boolean isEndOfFileMark(byte value, int[] characters) {
    return value == 0x1A || characters[value & 0xFF] == 0x1A;
  }

  /** Checks a block that holds just a file's last line, which has no line end. */
  synchronized void checkUnendedLine(RecordBlock line) {
    if (cutLineCheck == null) {
      cutLineCheck = new CutLineCheck(settings);
    }
    CutLineCheck check = cutLineCheck;
    if (line.ends()[0] - line.starts()[0] > blockBytes) {
      // After a very long line the checker is dropped. Its buffers are as large as the line, and
      // the line's decoder needs that memory next.
      cutLineCheck = null;
    }
    check.check(line);
  }

  private boolean canResume() {
    return settings.isReadAsStored() && !ends.overlapsItself();
  }

  @Override
  public FileOutline outline(SourceFile file) {
    if (canSeek(file)) {
      return FileOutline.splitInto(1);
    }
    boolean splits =
        canResume()
            && headerLines + footerLines == 0
            && compression.of(file.path()) == Compression.BZIP2;
    return splits ? FileOutline.splitInto(1).losingOffsets() : FileOutline.WHOLE;
  }

  @Override
  public FileOutline inspect(SourceFile file, Storage storage) {
    return outline(file);
  }

  /**
   * Opens a slice, which owns the lines that start in it. The reader looks for the line end just
   * before the slice's start, and its last line runs on past the slice's end.
   */
  @Override
  public BlockReader open(FileSlice slice, Storage storage) throws IOException {
    return open(slice, content(slice.file(), storage), storage);
  }

  /** Opens a slice only to inspect a few lines, which are not read as rows. */
  BlockReader look(FileSlice slice, Storage storage) throws IOException {
    return open(slice, content(slice.file(), storage).forLooks(), storage);
  }

  private Content content(SourceFile file, Storage storage) {
    return new Content(
        file, storage, compression, ByteOrderMarks.check(file.path(), settings.encoding()));
  }

  private BlockReader open(FileSlice slice, Content content, Storage storage) throws IOException {
    SourceFile file = slice.file();
    if (!canSeek(file)) {
      return slice.isWhole()
          ? fromStart(slice, streamed(content), () -> Long.MAX_VALUE, null)
          : bzip2(slice, content, storage);
    }
    if (slice.start() == 0) {
      return fromStart(
          slice,
          new ReadBuffer(content.open(0, slice.end()), 0, slice.end(), blockBytes),
          slice::openEnd,
          null);
    }
    if (headerLines > 0) {
      content.checkStart();
      InputStream start = storage.look(file, 0, HEADER_READ_BYTES);
      long headerEnd;
      try (LineReader header =
          fromStart(
              slice,
              new ReadBuffer(start, 0, HEADER_READ_BYTES, blockBytes),
              slice::openEnd,
              null)) {
        headerEnd = header.offset();
      }
      if (headerEnd >= slice.start()) {
        return seek(slice, content, headerEnd, 0);
      }
    }
    return seek(slice, content, Math.max(0, slice.start() - ends.lookBehind()), 1);
  }

  private LineReader seek(FileSlice slice, Content content, long position, int partialLines)
      throws IOException {
    ReadBuffer buffer =
        new ReadBuffer(content.open(position, slice.end()), position, slice.end(), blockBytes);
    return prepared(
        new LineReader(this, slice, buffer, slice::openEnd, null),
        reader -> reader.skipPartialLines(partialLines));
  }

  private LineReader fromStart(
      FileSlice slice, ReadBuffer buffer, LongSupplier end, @Nullable LongSupplier storedPosition)
      throws IOException {
    return prepared(
        new LineReader(this, slice, buffer, end, storedPosition),
        reader -> reader.skipHeader(headerLines));
  }

  private ReadBuffer streamed(Content content) {
    SourceFile file = content.file();
    InputStream in = content.openAll();
    return new ReadBuffer(
        settings.isReadAsStored()
            ? in
            : new TranscodingStream(
                in, file.path(), settings.encoding().charset(), settings.keepsInvalidLines()),
        0,
        Long.MAX_VALUE,
        (int) Math.min(blockBytes, 64 * file.length() + 64));
  }

  /**
   * A bzip2 slice cannot read the bytes before its first block, so it cannot tell whether it starts
   * a line. It therefore always skips its first line, which the slice before it reads. A line
   * belongs to the slice in whose blocks the preceding line end begins.
   */
  private LineReader bzip2(FileSlice slice, Content content, Storage storage) throws IOException {
    if (slice.start() == 0) {
      content.checkStart();
    }
    InputStream stored = storage.open(slice.file(), slice.start(), slice.end());
    Bzip2Stream blocks = new Bzip2Stream(stored, slice.start(), slice.openEnd(), 16 * 1024);
    ReadBuffer buffer =
        new ReadBuffer(
            new DecompressedStream(slice.file().path(), Compression.BZIP2, stored, () -> blocks),
            0,
            Long.MAX_VALUE,
            blockBytes);
    LongSupplier end =
        () ->
            Math.min(blocks.ownedLength(), Long.MAX_VALUE - ends.lookBehind()) + ends.lookBehind();
    return slice.start() == 0
        ? fromStart(slice, buffer, end, blocks::blockPosition)
        : prepared(
            new LineReader(this, slice, buffer, end, blocks::blockPosition),
            reader -> reader.skipPartialLines(1));
  }

  private interface Preparation {
    void run(LineReader reader) throws IOException;
  }

  private static LineReader prepared(LineReader reader, Preparation preparation)
      throws IOException {
    try {
      preparation.run(reader);
      return reader;
    } catch (IOException | RuntimeException e) {
      IOUtils.closeStream(reader);
      throw e;
    }
  }
}
