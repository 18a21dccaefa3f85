package io.github.inputformats.internal.format.lines;

import io.github.inputformats.error.CorruptFileException;
import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.column.charset.Encodings;
import io.github.inputformats.internal.io.ReadBuffer;
import io.github.inputformats.internal.message.Messages;
import io.github.inputformats.internal.scan.BlockReader;
import io.github.inputformats.internal.scan.ReadOptions;
import io.github.inputformats.internal.scan.RecordBlock;
import io.github.inputformats.internal.scan.slice.FileSlice;
import io.github.inputformats.internal.scan.slice.LineNumbers;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The lines of one slice, a block at a time. */
final class LineReader implements BlockReader {
  /** How many bytes are read ahead to see whether the header is only blank lines. */
  private static final int BLANK_HEADER_BYTES = 1024;

  private final LineFraming framing;
  private final LineEnds lineEnds;
  private final FileSlice slice;
  private final ReadBuffer in;

  /** The offset at which lines start to belong to the next slice. */
  private final LongSupplier end;

  /** In a split bzip2 file, the only position known is that of the compressed block. */
  private final @Nullable LongSupplier storedPosition;

  private int[] starts = new int[64];
  private int[] ends = new int[64];
  private long[] offsets = {};
  private int byteOrderMark;

  /** The number in the file of the next line, if the plan counted or the slice starts the file. */
  private long lineNumber;

  /** Whether the last line that {@link #scan} found has no line end. */
  private boolean lastIsUnended;

  LineReader(
      LineFraming framing,
      FileSlice slice,
      ReadBuffer in,
      LongSupplier end,
      @Nullable LongSupplier storedPosition) {
    this.framing = framing;
    this.lineEnds = framing.ends;
    this.slice = slice;
    this.in = in;
    this.end = end;
    this.storedPosition = storedPosition;
    lineNumber = slice.lines().atStart();
  }

  long offset() {
    return offsetOf(in.start);
  }

  /** A position's file offset. As in Hadoop, the first line's is 0 even after a byte-order mark. */
  private long offsetOf(int position) {
    long offset = in.offsetOf(position);
    return offset == byteOrderMark ? 0 : offset;
  }

  void skipHeader(int lines) throws IOException {
    in.require(Encodings.BYTE_ORDER_MARK_BYTES);
    byteOrderMark = Encodings.byteOrderMarkLength(in.bytes, in.start, in.end);
    in.start += byteOrderMark;
    if (lines + framing.footerLines == 0) {
      return;
    }
    in.require(BLANK_HEADER_BYTES);
    if (framing.skipsBlankLines && lines > 0 && scan(lines + 1L) > lines && areBlank(lines)) {
      throw blankEdge("header", "headerLines");
    }
    long present = skipLines(lines, () -> Long.MAX_VALUE);
    if (slice.start() == 0) {
      int found = scan(framing.footerLines);
      for (; found < framing.footerLines && !in.ended(); found = scan(framing.footerLines)) {
        fill(found);
      }
      if (present < lines || found < framing.footerLines) {
        throw new CorruptFileException(
            slice.file().path(),
            "its %s lines are fewer than headerLines (%s) and footerLines (%s) together. The file is cut, or one of those is too large."
                .formatted(present + found, lines, framing.footerLines));
      }
    }
  }

  /** Skips the partial lines that the slice starts in, but not past the slice's own end. */
  void skipPartialLines(int lines) throws IOException {
    skipLines(lines, end);
  }

  /** Skips up to {@code lines} lines that start before the bound, and returns how many it did. */
  private long skipLines(long lines, LongSupplier bound) throws IOException {
    long skipped = 0;
    while (skipped < lines && in.offset() < bound.getAsLong()) {
      int at = lineEnds.find(in.bytes, in.start, in.end);
      int length =
          at < 0 ? LineEnds.UNDECIDED : lineEnds.lengthAt(in.bytes, at, in.end, in.ended());
      if (length != LineEnds.UNDECIDED) {
        in.start = at + length;
        skipped++;
      } else if (in.ended()) {
        skipped += withoutEndMarks(in.start, in.end) > in.start ? 1 : 0;
        in.start = in.end;
        break;
      } else {
        // Bytes of a skipped line are dropped, except those that could start its line end.
        in.start = Math.max(in.start, in.end - lineEnds.lookBehind());
        in.fill(2 * lineEnds.lookBehind());
      }
    }
    return skipped;
  }

  @Override
  public boolean next(RecordBlock block) throws IOException {
    int perRecord = framing.linesPerRecord;
    // A slice may start among the lines of a record, which then belongs to an earlier slice.
    lineNumber += skipLines(Math.floorMod(-lineNumber, perRecord), () -> Long.MAX_VALUE);
    long wanted = Math.max(1, framing.blockRecords / perRecord) * (long) perRecord;
    while (offset() < end.getAsLong()) {
      // A line is data only once the footer's lines have been seen after it.
      int found = scan(wanted + framing.footerLines);
      int usable = Math.max(0, found - framing.footerLines);
      long ownedEnd = end.getAsLong();
      while (usable > 0 && offsetOf(starts[usable - 1]) >= ownedEnd) {
        usable--;
      }
      if (usable == found && lastIsUnended && framing.skipsBlankLines) {
        // A last line with no line end gets a block of its own, so that the rows before it are kept
        // if it proves to be cut.
        if (usable == 1) {
          emit(block, 1);
          framing.checkUnendedLine(block);
          return true;
        }
        usable--;
      }
      if (usable >= perRecord) {
        emit(block, usable / perRecord);
        return true;
      }
      if (in.ended()) {
        finish(found, usable);
        return false;
      }
      fill(found);
    }
    return false;
  }

  /** If the place that the next slice seeks to lies among these lines, checks its line's number. */
  private void requireCountedLines(int emitted) {
    LineNumbers counted = slice.lines();
    long linesBefore = counted.atNextStart() - lineNumber;
    if (linesBefore > 0
        && linesBefore <= emitted
        && (offsetOf(starts[(int) linesBefore - 1]) >= counted.nextStart()
            || offsetOf(starts[(int) linesBefore]) < counted.nextStart())) {
      throw LineNumbers.outdated(slice.file());
    }
  }

  /**
   * Finds up to {@code most} whole lines, and returns their count. It also sets {@code
   * starts[count]} to where the next line starts.
   */
  private int scan(long most) {
    byte[] bytes = in.bytes;
    int to = in.end;
    boolean ended = in.ended();
    int from = in.start;
    int found = 0;
    lastIsUnended = false;
    while (found < most && from < to) {
      int at = lineEnds.find(bytes, from, to);
      int length = at < 0 ? LineEnds.UNDECIDED : lineEnds.lengthAt(bytes, at, to, ended);
      if (length == LineEnds.UNDECIDED && !ended) {
        break;
      }
      int lineEnd = at;
      if (at < 0) {
        int textEnd = withoutEndMarks(from, to);
        if (textEnd == from) {
          break;
        }
        lineEnd = framing.skipsBlankLines ? textEnd : to;
        lastIsUnended = true;
      }
      if (found + 1 == starts.length) {
        starts = Arrays.copyOf(starts, 2 * starts.length);
        ends = Arrays.copyOf(ends, starts.length);
      }
      starts[found] = from;
      ends[found++] = lineEnd;
      from = at < 0 ? to : at + length;
    }
    starts[found] = from;
    return found;
  }

  private int withoutEndMarks(int from, int to) {
    int textEnd = to;
    while (textEnd > from && framing.isEndOfFileMark(in.bytes[textEnd - 1])) {
      textEnd--;
    }
    return textEnd;
  }

  private void fill(int found) throws IOException {
    long slack = lineEnds.lookBehind() + 1L;
    if (in.end - starts[found] > framing.recordLimit + slack) {
      throw overLimit(starts[found]);
    }
    long most =
        Math.min(
            Words.LARGEST_ARRAY,
            framing.recordLimit
                + slack
                + 1
                + (framing.footerLines > 0 ? ReadOptions.DEFAULT_RECORD_LIMIT : 0));
    if (in.available() >= most) {
      throw overLimit(in.start);
    }
    in.fill((int) most);
  }

  private void emit(RecordBlock block, int records) {
    int perRecord = framing.linesPerRecord;
    offsets = offsets.length < records ? new long[starts.length] : offsets;
    for (int record = 0, line = 0; record < records; record++, line += perRecord) {
      if (ends[line + perRecord - 1] - starts[line] > framing.recordLimit) {
        throw overLimit(starts[line]);
      }
      offsets[record] = offsetOf(starts[line]);
    }
    requireCountedLines(records * perRecord);
    if (storedPosition != null) {
      Arrays.fill(offsets, 0, records, storedPosition.getAsLong());
    }
    block.hold(in.bytes, starts, ends, records, perRecord);
    block.locate(in.offsetOf(0), offsets);
    block.numberFrom(lineNumber / perRecord);
    lineNumber += (long) records * perRecord;
    in.start = starts[records * perRecord];
  }

  private void finish(int found, int spare) {
    String path = slice.file().path();
    if (spare > 0) {
      throw new CorruptFileException(
          path,
          "the last record, at offset %s, has %s of its %s lines. The file is cut or ends in blank lines, or linesPerRecord or footerLines is wrong."
              .formatted(offset(), spare, framing.linesPerRecord));
    }
    if (framing.skipsBlankLines && found > 0 && found == framing.footerLines && areBlank(found)) {
      throw blankEdge("footer", "footerLines");
    }
  }

  private boolean areBlank(int lines) {
    return IntStream.range(0, lines)
        .flatMap(line -> IntStream.range(starts[line], ends[line]))
        .allMatch(at -> framing.isBlank(in.bytes[at]));
  }

  /**
   * The error for a header or footer that is only blank lines. Those are probably stray, and the
   * real header or footer would be read as a row.
   */
  private InputException blankEdge(String edge, String option) {
    return new InputException(
        "%s: the %s that would be skipped is only blank lines, which a layout skips anyway. %s counts blank lines too: raise it, or if the file has no %s leave it out."
            .formatted(slice.file().path(), edge, option, edge));
  }

  private InputException overLimit(int position) {
    return new InputException(
        Messages.overRecordLimit(
                    slice.file().path(),
                    "the "
                        + (framing.linesPerRecord > 1 ? "record" : "line")
                        + " at offset "
                        + offsetOf(position),
                    framing.recordLimit)
                .getMessage()
            + " If not, check lineSep, encoding and compression.");
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
