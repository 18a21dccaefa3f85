package io.github.inputformats.internal.format.lines;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.column.charset.Encodings;
import io.github.inputformats.internal.layout.FieldBounds;
import io.github.inputformats.internal.scan.RecordBlock;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Lines under a layout whose widths count characters of several bytes. Each character is laid out
 * as one byte. Outside ASCII that byte is a stand-in, and text is taken from the line itself.
 */
final class CharacterLines extends PaddedLines {
  private static final byte NOT_ASCII = (byte) 0x80;

  private final Charset charset;

  /** Whether the options leave it open if the widths count characters or bytes. */
  private final boolean widthsAreAssumed;

  private @Nullable FieldBounds fields;
  private boolean allAscii;

  /** Where each laid-out character starts in its line's UTF-8; padding is at the line's end. */
  private int[] positions = {};

  /** The lines as padded UTF-8, when some are not ASCII. */
  private byte[] utf8 = {};

  private int written;

  /** Where the rest of the line just laid starts, past the layout. */
  private int rest;

  CharacterLines(LineSettings settings) {
    super(settings);
    LineSettings.FixedWidth fixedWidth = requireNonNull(settings.fixedWidth());

    charset = settings.encoding().charset();
    widthsAreAssumed =
        fixedWidth.widths() == null && charset.canEncode() && Encodings.unitBytes(charset) == 1;
  }

  @Override
  void prepare(RecordBlock block) {
    allAscii =
        IntStream.range(0, block.count)
            .allMatch(line -> Words.isAscii(lines.bytes, lines.starts[line], lines.ends[line]));
    if (!allAscii) {
      positions = Words.scratch(positions, bytes.length);
    }
    written = 0;
  }

  @Override
  int layLine(RecordBlock block, int line, int start) {
    int from = lines.starts[line];
    int to = lines.ends[line];
    if (allAscii) {
      int used = Math.min(width, to - from);
      System.arraycopy(lines.bytes, from, bytes, start, used);
      Arrays.fill(bytes, start + used, start + width, (byte) ' ');
      rest = from + used;
      return to - from;
    }
    int characters = layCharacters(from, to, start);
    if (widthsAreAssumed && characters < Math.min(width, to - from)) {
      refuseIfItFitsInBytes(block, line, characters);
    }
    return characters;
  }

  private int layCharacters(int from, int to, int start) {
    utf8 = Words.grown(utf8, written + 4L * width);
    int at = from;
    int characters = 0;
    for (int i = start; i < start + width; i++) {
      characters += at < to ? 1 : 0;
      byte lead = at < to ? lines.bytes[at++] : (byte) ' ';
      positions[i] = written;
      bytes[i] = lead < 0 ? NOT_ASCII : lead;
      utf8[written++] = lead;
      while (at < to && isContinuation(lines.bytes[at])) {
        utf8[written++] = lines.bytes[at++];
      }
    }
    positions[start + width] = written;
    rest = at;
    for (; at < to; at++) {
      characters += isContinuation(lines.bytes[at]) ? 0 : 1;
    }
    return characters;
  }

  /**
   * Many programs pad by bytes. Read by characters, the fields after an accent would be shifted.
   */
  private void refuseIfItFitsInBytes(RecordBlock block, int line, int characters) {
    int from = lines.starts[line];
    int to = lines.ends[line];
    int stored =
        charset.equals(UTF_8)
            ? to - from
            : new String(lines.bytes, from, to - from, UTF_8).getBytes(charset).length;
    if (stored == characters) {
      return;
    }
    fields = fields == null ? new FieldBounds(layout, layout.width()) : fields;
    // A line without its trailing blanks fits if its last number ends where a number field does.
    boolean endsNumber =
        fields.isInsideNumber(characters)
            || (fields.isInsideNumber(stored - 1) && Character.isDigit(lines.bytes[to - 1]));
    boolean fits = stored == width || (fields.isEdge(stored) && endsNumber);
    int firstWide = 0;
    while (lines.bytes[from + firstWide] >= 0) {
      firstWide++;
    }
    while (lines.bytes[to - 1] == ' ') {
      to--;
    }
    int blanks = lines.ends[line] - to;
    if (fits && fields.hasEdgeBetween(firstWide, stored - blanks)) {
      throw new InputException(
          block.path()
              + ": the line at offset "
              + block.offset(line)
              + " has "
              + characters
              + " characters in "
              + stored
              + " bytes, and fits the layout only in bytes. Set widths=bytes if the file is padded by bytes, or widths=characters if the line is just short.");
    }
  }

  @Override
  int firstExtraUnit(int length) {
    int extra = width;
    while (extra < length && lines.bytes[rest + extra - width] == ' ') {
      extra++;
    }
    return extra;
  }

  private static boolean isContinuation(byte value) {
    return (value & 0xC0) == 0x80;
  }

  @Override
  protected byte[] locateText(Column column, int slots) {
    for (int slot = 0; slot < slots && !allAscii; slot++) {
      column.starts[slot] = positions[column.starts[slot]];
      column.ends[slot] = positions[column.ends[slot]];
    }
    return allAscii ? bytes : utf8;
  }

  @Override
  int advance(RecordBlock block, int line, int from, int characters) {
    int at = from;
    for (int i = 0; i < characters && at < block.ends[line]; i++) {
      do {
        at++;
      } while (at < block.ends[line] && isContinuation(block.bytes[at]));
    }
    return at;
  }
}
