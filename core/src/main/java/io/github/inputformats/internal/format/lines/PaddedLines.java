package io.github.inputformats.internal.format.lines;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.column.charset.Encodings;
import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.decode.LayoutDecoding;
import io.github.inputformats.internal.layout.decode.locate.FieldLocator;
import io.github.inputformats.internal.layout.decode.slot.PreparedRecords;
import io.github.inputformats.internal.layout.decode.slot.Slots;
import io.github.inputformats.internal.message.Heap;
import io.github.inputformats.internal.scan.Decoding;
import io.github.inputformats.internal.scan.RecordBlock;
import java.nio.charset.Charset;
import java.util.BitSet;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** Lines laid out for a layout: blank ones are skipped, and the others padded to its width. */
abstract class PaddedLines extends PreparedRecords {
  private final LineText text;
  final Layout layout;

  /**
   * The width to which the current line is padded, in the layout's units (bytes or characters). It
   * differs between lines only if the layout is unbounded.
   */
  int width;

  private final boolean unbounded;

  /**
   * Whether extra text starts where each line's own fields end, rather than at the layout's width.
   */
  private final boolean measured;

  private int[] lineEnds = {};

  /** The character that each byte value stands for by itself. */
  private final int[] characters;

  /** The copy of the lines that holds their padding. */
  private byte[] padded = {};

  private final boolean allowsExtraText;
  private final Charset blockCharset;
  private int[] records = {};

  /** The block's lines that are not valid text, under a mode that goes on after them. */
  private final BitSet invalid = new BitSet();

  private final boolean keepsInvalid;
  private final String invalidProblem;

  /** Whether the rows point straight at the block's lines, with no padded copy. */
  private boolean areTheBlocksOwn;

  PaddedLines(LineSettings settings) {
    LineSettings.FixedWidth fields = requireNonNull(settings.fixedWidth());
    text = new LineText(settings);
    blockCharset = settings.blockCharset();
    characters = Encodings.characters(blockCharset);
    layout = fields.schema().layout();
    width = layout.width();
    unbounded = layout.isUnbounded();
    measured = unbounded || layout.hasMovingFields();
    keepsInvalid = settings.keepsInvalidLines();
    invalidProblem =
        "are a line that is not valid %s; check the option encoding"
            .formatted(settings.encoding().charset());
    allowsExtraText = fields.allowsExtraText();
  }

  static Decoding decoding(LineSettings settings, RecordSchema schema) {
    return new LayoutDecoding(schema, paddedCharset(settings), () -> of(settings));
  }

  static Charset paddedCharset(LineSettings settings) {
    return countsBytes(settings) ? Encodings.unmarked(settings.encoding().charset()) : UTF_8;
  }

  static PaddedLines of(LineSettings settings) {
    return countsBytes(settings) ? new ByteLines(settings) : new CharacterLines(settings);
  }

  static boolean countsBytes(LineSettings settings) {
    return requireNonNull(settings.fixedWidth()).widths() == LineOptions.Widths.BYTES
        || Encodings.isSingleByte(settings.encoding().charset());
  }

  /** Checks a block's lines, and tells whether each of their bytes is one of the layout's units. */
  abstract boolean check(RecordBlock block);

  final void findInvalid(RecordBlock block) {
    text.check(
        block,
        (line, position) -> {
          if (!keepsInvalid) {
            throw text.invalid(block, line, position);
          }
          invalid.set(line);
        });
  }

  /** Makes room for a block's lines, which are about to be padded. */
  void prepare(RecordBlock block) {}

  /** Called after a block's lines are padded, with the position at which they end. */
  void complete(int end) {}

  /**
   * Copies a line to {@code start} with its padding, and returns its length in the layout's units.
   */
  abstract int pad(RecordBlock block, int line, int start);

  /** The position in the block {@code units} after {@code from}, or the line's end if sooner. */
  abstract int advance(RecordBlock block, int line, int from, int units);

  /**
   * Finds the first non-space unit past the layout in the line just padded, or returns its length.
   */
  abstract int firstExtraUnit(int length);

  /** The length in the layout's units of a block's only line; 0 if it is blank or invalid. */
  final int lengthOf(RecordBlock block) {
    invalid.clear();
    check(block);
    padAll(block);
    prepare(block);
    return count == 0 || !invalid.isEmpty() ? 0 : pad(block, 0, 0);
  }

  @Override
  public final boolean inspectsRecords() {
    return true;
  }

  @Override
  public final void lay(RecordBlock block) {
    invalid.clear();
    if (check(block) && invalid.isEmpty() && !layout.root().varies() && areAllFull(block)) {
      takeAsTheyLie(block);
    } else {
      padAll(block);
    }
  }

  /** Whether every line has exactly the layout's width, and is not blank. */
  private boolean areAllFull(RecordBlock block) {
    int[] from = block.starts();
    int[] to = block.ends();
    for (int line = 0; line < block.count(); line++) {
      if (to[line] - from[line] != width || isBlank(block, line)) {
        return false;
      }
    }
    return true;
  }

  private void takeAsTheyLie(RecordBlock block) {
    bytes = block.bytes();
    count = block.count();
    starts = Words.scratch(starts, count);
    System.arraycopy(block.starts(), 0, starts, 0, count);
    areTheBlocksOwn = true;
  }

  private void padAll(RecordBlock block) {
    areTheBlocksOwn = false;
    long room = 0;
    for (int line = 0; line < block.count(); line++) {
      room += widthFor(block, line) + 1;
    }
    requireMemory(block, room);
    padded = Words.grown(padded, room);
    bytes = padded;
    lineEnds = Words.scratch(lineEnds, block.count());
    ends = measured ? lineEnds : null;
    starts = Words.scratch(starts, block.count());
    records = Words.scratch(records, block.count());
    prepare(block);
    count = 0;
    int start = 0;
    for (int line = 0; line < block.count(); line++) {
      if (isBlank(block, line)) {
        continue;
      }
      if (invalid.get(line)) {
        addInvalid(block, line);
        continue;
      }
      width = (int) widthFor(block, line);
      int length = pad(block, line, start);
      int extra = length <= width || allowsExtraText ? length : firstExtraUnit(length);
      if (extra < length) {
        rejectExtraText(count, start + extra, length - extra, width);
      }
      starts[count] = start;
      lineEnds[count] = start + Math.min(length, width);
      records[count++] = line;
      // One spare unit follows each row, so that the end of its last field is not also the start of
      // the next row.
      start += width + 1;
    }
    complete(start);
  }

  /** Adds a row that is bad as a whole, since the characters of its line cannot be counted. */
  private void addInvalid(RecordBlock block, int line) {
    int units =
        (int) Math.min(Words.LARGEST_ARRAY, mostUnits(block.ends()[line] - block.starts()[line]));
    reject(count, Slots.ABSENT, units, invalidProblem);
    leaveOut(count);
    lineEnds[count] = 0;
    records[count++] = line;
  }

  /** Refuses a line if {@code more} bytes for it, with those held already, would fill the heap. */
  final void requireMemory(RecordBlock block, long more) {
    Heap.require(
        more + block.bytes().length,
        () -> block.path() + ": laying out the line at offset " + block.offset(block.count() - 1),
        "read such lines with no layout");
  }

  private long widthFor(RecordBlock block, int line) {
    return layout.width()
        + (unbounded ? mostUnits(block.ends()[line] - block.starts()[line]) + 1 : 0);
  }

  /** The most layout units that a line of {@code lineBytes} bytes in a block can have. */
  long mostUnits(int lineBytes) {
    return lineBytes;
  }

  private void rejectExtraText(int row, int position, int units, long layoutWidth) {
    reject(
        row,
        position,
        units,
        "are past the layout's width of " + layoutWidth + ", so it may lack a field");
  }

  @Override
  public final boolean isPadded() {
    return true;
  }

  /** Lines that are taken as they lie all have the layout's width. */
  @Override
  public final int @Nullable [] ownEnds() {
    return areTheBlocksOwn ? null : lineEnds;
  }

  @Override
  public final boolean refusesExtra() {
    return !allowsExtraText;
  }

  @Override
  public final void rejectExtra(IntToLongFunction layoutEnd) {
    for (int row = 0; measured && !allowsExtraText && row < count; row++) {
      long end = starts[row] == Slots.ABSENT ? FieldLocator.UNKNOWN : layoutEnd.applyAsLong(row);
      int extra =
          end == FieldLocator.UNKNOWN ? lineEnds[row] : firstNonSpace((int) end, lineEnds[row]);
      if (extra < lineEnds[row]) {
        rejectExtraText(row, extra, lineEnds[row] - extra, end - starts[row]);
      }
    }
  }

  /** The position of the first padded unit in the range that is not a space, or {@code to}. */
  int firstNonSpace(int from, int to) {
    int at = from;
    while (at < to && bytes[at] == ' ') {
      at++;
    }
    return at;
  }

  /** Points a locator at the first line, which must be short, so that its padded copy is at 0. */
  final void align(FieldLocator locator) {
    locator.cursor.lay(this, unbounded ? lineEnds[0] : width);
  }

  private boolean isBlank(RecordBlock block, int line) {
    byte[] stored = block.bytes();
    int at = block.starts()[line];
    int end = block.ends()[line];
    while (at < end && characters[stored[at] & 0xFF] >= 0 && characters[stored[at] & 0xFF] <= ' ') {
      at++;
    }
    return at == end;
  }

  @Override
  public final int recordOf(int row) {
    return areTheBlocksOwn ? row : records[row];
  }

  @Override
  public final Excerpt excerpt(RecordBlock block, int row, int position, int units) {
    int record = recordOf(row);
    int from = advance(block, record, block.starts()[record], position - starts[row]);
    return new Excerpt(
        LineText.offsetOf(block, record, from),
        block.bytes(),
        from,
        advance(block, record, from, units));
  }

  @Override
  public final Charset excerptCharset(Charset prepared) {
    return blockCharset;
  }
}
